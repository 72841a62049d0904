// The page's state for a table of kernels: a folder's, or that of a binary with code for several targets.
import { statSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import { isFor } from "../api/binaries/targets.js";
import { isError } from "../api/error.js";
import { stemOf } from "../api/kernels/files.js";
import { launchOf } from "../api/kernels/triton.js";
import { decodeText } from "../api/text.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { readParts, textOf, wholeText } from "./inputs.js";
import { printByFile, surveyPaths } from "./overview.js";

/** @import { NextUse } from "../api/index.js" */
/** @import { LinkState } from "../api/permalink.js" */
/** @import { Part } from "./inputs.js" */
/** @import { Job } from "./job.js" */

/** Of a larger binary, only the kernels that spill are disassembled. The others go as their figures. */
const MOST_DISASSEMBLED_BYTES = 8 * 2 ** 20;

/**
 * A file's parts, in one group for each target that it has code for.
 * @param {NextUse} nextuse
 * @param {string} path
 * @param {{ cpu?: string, function?: string }} [chosen]
 */
export function partsByTarget(nextuse, path, { cpu, function: name } = {}) {
  const size = path === "-" ? 0 : (statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  const all = name !== undefined || size <= MOST_DISASSEMBLED_BYTES;
  /** @type {Part[][]} */
  const groups = [];
  for (const part of readParts(nextuse, path, { cpu, function: name, all })) {
    const target = String(part.cpu);
    const goesWith = (/** @type {Part} */ other) =>
      isFor(target, String(other.cpu)) || isFor(String(other.cpu), target);
    const group = groups.find((others) => others.every(goesWith));
    if (group) group.push(part);
    else groups.push([part]);
  }
  return groups;
}

/**
 * The texts of a file by their names in the page, which knows them by their endings. A binary has become assembly.
 * @param {string} name The file's.
 * @param {Part[][]} groups
 * @returns {[name: string, text: string][]}
 */
export const namedTexts = (name, groups) =>
  groups.map((parts) => [
    groups.length > 1 ? `${name}/${parts[0].cpu}.s` : parts[0].cpu ? `${stemOf(name)}.s` : name,
    decodeText(wholeText(name, parts)),
  ]);

/**
 * Null unless the folder's kernels are in several files.
 * @param {Job} job
 * @param {string} folder
 */
export async function folderState(job, folder) {
  const { files: surveyed, overview } = await surveyPaths(job, [folder], {}, { quiet: true });
  const [worst] = overview.functions;
  const found = surveyed.filter(({ functions }) => functions.length > 0);
  if (found.length < 2) return null;
  printByFile(overview.diagnostics);
  const nameOf = (/** @type {string} */ path) =>
    [basename(resolve(folder)), ...relative(folder, path).split(sep)].join("/");
  /** @type {Record<string, string>} One that has no kernel stays empty, and the page lists it as not read. */
  const files = Object.fromEntries(
    surveyed.filter(({ functions }) => functions.length === 0).map(({ path }) => [nameOf(path), ""]),
  );
  /** @type {LinkState} */
  const state = { mir: "", files, function: worst.name, pass: worst.pass, maximized: "kernels" };
  for (const { path } of found) {
    const launch = await launchOf(path, (beside) => {
      const text = textOf(beside);
      if (text !== null) files[nameOf(beside)] = text;
      return text;
    });
    for (const [wanted, text] of namedTexts(nameOf(path), partsByTarget(job.nextuse, path))) {
      // An object may lie beside assembly of another build.
      const file = wanted in files ? `${nameOf(path)}.s` : wanted;
      files[file] = text;
      if (path === worst.file && !state.mir)
        Object.assign(state, { mir: text, file, name: file, launch: launch?.whatIf.built });
    }
  }
  return { status: overview.diagnostics.some(isError) ? BAD_INPUT : SUCCESS, state };
}
