// nextuse --format html PATH
import { existsSync, readFileSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import { isError } from "../api/error.js";
import { stemOf } from "../api/kernels/files.js";
import { standaloneHtml } from "../api/standalone.js";
import { decodeText } from "../api/text.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { printResult } from "./files.js";
import { isFolder, readParts, textOf, wholeText } from "./inputs.js";
import { printByFile, surveyPaths } from "./overview.js";
import { openForSharing } from "./shared-state.js";

/** @import { Job } from "./job.js" */

const SITE = new URL("../../dist/", import.meta.url);

/**
 * The page's state for a folder whose kernels are in several files, or else null. It opens at their table.
 * @param {Job} job
 * @param {string} folder
 */
async function folderState(job, folder) {
  const { files: surveyed, overview } = await surveyPaths(job, [folder], {}, { quiet: true });
  const [worst] = overview.functions;
  const found = surveyed.filter(({ functions }) => functions.length > 0);
  if (found.length < 2) return null;
  printByFile(overview.diagnostics);
  const nameOf = (/** @type {string} */ path) =>
    [basename(resolve(folder)), ...relative(folder, path).split(sep)].join("/");
  /** @type {Record<string, string>} One that has no kernel stays empty, and the page lists it as not read. */
  const files = Object.fromEntries(
    surveyed.filter((file) => !found.includes(file)).map(({ path }) => [nameOf(path), ""]),
  );
  const shown = { mir: "", file: "", launch: {} };
  for (const { path, whatIf } of found) {
    const parts = readParts(job.nextuse, path);
    // The page knows a folder's files by their endings, and a binary has become assembly.
    const file = nameOf("cpu" in parts[0] ? `${stemOf(path)}.s` : path);
    files[file] = decodeText(wholeText(path, parts));
    for (const beside of whatIf.language ? [".json", ".ttir"].map((ending) => stemOf(path) + ending) : [])
      files[nameOf(beside)] = textOf(beside) ?? "";
    if (path === worst.file) Object.assign(shown, { mir: files[file], file, launch: whatIf });
  }
  const state = { ...shown, files, function: worst.name, pass: worst.pass, maximized: "kernels" };
  return { status: overview.diagnostics.some(isError) ? BAD_INPUT : SUCCESS, shown: { state } };
}

/**
 * Gives the exit status.
 * @param {Job} job
 * @param {string} path
 * @param {{}} options Any of them is about one kernel's file.
 */
export async function printHtml(job, path, options) {
  const script = new URL("standalone.js", SITE);
  if (!existsSync(script)) throw new Error("the site is not built; run 'npm run build'");
  const isWhole = isFolder(path) && Object.values(options).every((value) => value === undefined);
  const { status, shown } =
    (isWhole && (await folderState(job, path))) || (await openForSharing(job, path, options));
  const parts = { script: readFileSync(script, "utf8"), wasm: readFileSync(new URL("nextuse.wasm", SITE)) };
  if (shown) printResult(standaloneHtml(shown.state, parts));
  return status;
}
