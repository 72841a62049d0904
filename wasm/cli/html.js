// nextuse --format html FILE
import { existsSync, readFileSync } from "node:fs";
import { standaloneHtml } from "../api/standalone.js";
import { printResult } from "./files.js";
import { openForSharing } from "./shared-state.js";

const SITE = new URL("../../dist/", import.meta.url);

/**
 * Gives the exit status.
 * @param {string} path
 * @param {import("./shared-state.js").Given} options
 */
export async function printHtml(path, options) {
  const script = new URL("standalone.js", SITE);
  if (!existsSync(script)) throw new Error("the site is not built; run 'npm run build'");
  const { status, shown } = await openForSharing(path, options);
  const parts = { script: readFileSync(script, "utf8"), wasm: readFileSync(new URL("nextuse.wasm", SITE)) };
  if (shown) printResult(standaloneHtml(shown.state, parts));
  return status;
}
