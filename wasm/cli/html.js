// nextuse --format html PATH
import { existsSync, readFileSync } from "node:fs";
import { standaloneHtml } from "../api/standalone.js";
import { printResult } from "./files.js";
import { shareableState } from "./shared-contents.js";
import { openForSharing } from "./shared-state.js";

const SITE = new URL("../../dist/", import.meta.url);

/**
 * Gives the exit status.
 * @param {import("./job.js").Job} job
 * @param {string} path
 * @param {{}} options
 */
export async function printHtml(job, path, options) {
  const script = new URL("standalone.js", SITE);
  if (!existsSync(script)) throw new Error("the site is not built; run 'npm run build'");
  const { status, state } = await openForSharing(job, path, options);
  if (!state) return status;
  const shared = await shareableState(job.nextuse, state);
  const parts = { script: readFileSync(script, "utf8"), wasm: readFileSync(new URL("nextuse.wasm", SITE)) };
  printResult(standaloneHtml(shared.state, parts));
  shared.tell("the file");
  return status;
}
