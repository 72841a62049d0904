// What `nextuse link` and `--format html` have in common: from a path and options to the page's state.

import { basename } from "node:path";
import { wrongCall } from "../api/error.js";
import { VIEWS } from "../api/permalink.js";
import { decodeText } from "../api/text.js";
import { SUCCESS } from "./failure.js";
import { readInput } from "./files.js";
import { isFolder } from "./inputs.js";
import { onlyFile } from "./overview.js";
import { folderState, namedTexts, partsByTarget } from "./shared-folder.js";

/** @import { Analysis, Options } from "../api/index.js" */
/** @import { Job } from "./job.js" */
/** @import { LinkState } from "../api/permalink.js" */
/** @import { FunctionEntry } from "../api/types/queries.js" */

/** @typedef {Partial<Record<string, string>>} Given Options as they were typed. */

/**
 * @typedef {object} Opened
 * @property {number} status
 * @property {LinkState} [state] With its texts whole. Absent when there is no result.
 * @property {FunctionEntry} [entry] The function on show, unless that is one of a table.
 */

const NUMBERS = ["line", "wave", "workgroup", "wavesPerEu", "lds"];

/** @param {string} list Such as "vgpr=96,sgpr=80", which the core has accepted. */
const budgetOf = (list) =>
  Object.fromEntries(list.split(",").map((item) => [item.split("=")[0], Number(item.split("=")[1])]));

/** @param {Given} options */
function checkViewOptions({ line, view }) {
  if (line !== undefined && !/^[1-9]\d{0,8}$/.test(line))
    throw wrongCall(`--line takes a line's number, not '${line}'`);
  if (view !== undefined && !VIEWS.includes(view))
    throw wrongCall(`there is no view '${view}'; choose one of ${VIEWS.join(", ")}`);
}

/** @param {string} list Files, with commas between them. */
function readSources(list) {
  const paths = list.split(",");
  const folder = paths.find(isFolder);
  if (folder) throw wrongCall(`name each source file that is to go along, and not the folder '${folder}'`);
  return Object.fromEntries(paths.map((path) => [basename(path), decodeText(readInput(path))]));
}

/**
 * The functions that the options name. The core also takes a name as the source spells it.
 * @param {Analysis} analysis
 * @param {Given} options
 */
function namedEntries(analysis, { function: name, pass }) {
  const exact = analysis.functions.filter(
    (entry) => (name === undefined || entry.name === name) && (pass === undefined || entry.pass === pass),
  );
  if (exact.length > 0 || analysis.functions.length === 0) return exact;
  const found = new Set(analysis.overview({ function: name, pass }).functions.map(({ index }) => index));
  return analysis.functions.filter(({ index }) => found.has(index));
}

/**
 * The function that the page will show.
 * @param {Analysis} analysis
 * @param {Given} options
 */
function shownEntry(analysis, options) {
  const { function: name, line } = options;
  const named = namedEntries(analysis, options);
  if (line === undefined || named.length === 0) return named.at(0);
  const entry = named.find((other) => other.line <= Number(line) && Number(line) <= other.lastLine);
  if (!entry) throw new Error(`line ${line} is not in ${name === undefined ? "any function" : `'${name}'`}`);
  return entry;
}

/**
 * Analyses what the page will show and prints the diagnostics, so that a mistake is found by the sender.
 * @param {Job} job
 * @param {string} path
 * @param {Given} given
 * @returns {Promise<Opened>}
 */
async function openFile(job, path, given) {
  const groups = partsByTarget(job.nextuse, path, given);
  const input = await job.open(path, groups[0]);
  // Where it chose among a binary's targets, it is no what-if.
  const isChoice = groups[0][0].cpu?.split(":")[0] === given.cpu?.split(":")[0];
  /** @type {Given} */
  const options = { ...given, ...(isChoice && { cpu: undefined }) };
  checkViewOptions(options);
  const { line, register, view, ...analysisOptions } = options;
  const { analysis } = input;
  const entry = shownEntry(analysis, options);

  let answered = false;
  // A limit is for every function, as under the other formats.
  const index = options.max || options.minWaves || options.baseline ? undefined : entry?.index;
  const diagnostics = job.ask(() =>
    analysis.write("summary", /** @type {Options} */ ({ ...input.whatIf, ...analysisOptions, index }), () => {
      answered = true;
    }),
  );
  const status = job.tell(input, diagnostics);
  if (!entry || (!answered && status !== SUCCESS)) return { status };
  if (register !== undefined) {
    const { registers } = analysis.function(entry.index, { model: "exact" }).outline();
    if (!registers.some(({ name }) => name === register))
      throw new Error(`'${entry.name}' has no register '${register}'`);
  }

  const earlier = analysis.functions.slice(0, entry.index);
  const state = /** @type {LinkState} */ ({
    ...options,
    mir: new TextDecoder("utf-8", { ignoreBOM: true }).decode(analysis.bytes()),
    name: path === "-" ? null : basename(path).replace(/\.gz$/, ""),
    launch: input.whatIf?.built,
    // The page names the function whenever it names a pass.
    function: options.pass === undefined && options.function === undefined ? null : entry.name,
    pass: options.pass === undefined ? null : entry.pass,
    occurrence: earlier.filter(
      ({ name, pass }) => name === entry.name && pass === (options.pass && entry.pass),
    ).length,
    ...Object.fromEntries(
      NUMBERS.flatMap((key) => (options[key] === undefined ? [] : [[key, Number(options[key])]])),
    ),
    budget: options.budget && budgetOf(options.budget),
  });
  if (groups.length === 1) return { status, state, entry };
  const texts = namedTexts(state.name ?? "input", groups);
  const [[file, mir]] = texts;
  const maximized = state.function || line ? null : "kernels";
  return { status, state: { ...state, mir, name: file, file, files: Object.fromEntries(texts), maximized } };
}

/**
 * @param {Job} job
 * @param {string} path A file or a folder.
 * @param {Given} given But for `source`, any of them is about one kernel's file.
 * @returns {Promise<Opened>}
 */
export async function openForSharing(job, path, { source, ...given }) {
  const sources = source === undefined ? undefined : readSources(source);
  const isTable = isFolder(path) && Object.values(given).every((value) => value === undefined);
  const opened =
    (isTable && (await folderState(job, path))) ||
    (await openFile(job, await onlyFile(job, path, given), given));
  return { ...opened, state: opened.state && { ...opened.state, sources } };
}
