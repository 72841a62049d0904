// What `nextuse link` and `--format html` have in common: from a file and options to the page's state.

import { wrongCall } from "../api/error.js";
import { VIEWS } from "../api/permalink.js";
import { SUCCESS } from "./failure.js";
import { readParts } from "./inputs.js";
import { onlyFile } from "./overview.js";

/** @import { Analysis, Options } from "../api/index.js" */
/** @import { Job } from "./job.js" */
/** @import { LinkState } from "../api/permalink.js" */

/** @typedef {Partial<Record<string, string>>} Given Options as they were typed. */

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

/**
 * The function that the page will show.
 * @param {Analysis} analysis
 * @param {Given} options
 */
function shownEntry({ functions }, { function: name, pass, line }) {
  const named = functions.filter(
    (entry) => (name === undefined || entry.name === name) && (pass === undefined || entry.pass === pass),
  );
  if (line === undefined || named.length === 0) return named.at(0);
  const entry = named.find((other) => other.line <= Number(line) && Number(line) <= other.lastLine);
  if (!entry) throw new Error(`line ${line} is not in ${name === undefined ? "any function" : `'${name}'`}`);
  return entry;
}

/**
 * Analyses what the page will show and prints the diagnostics, so that a mistake is found by the sender.
 * `shown` is null when there is no result.
 * @param {Job} job
 * @param {string} named A file, or a folder that has one.
 * @param {Given} given
 */
export async function openForSharing(job, named, given) {
  const path = await onlyFile(job, named, given);
  const input = await job.open(
    path,
    readParts(job.nextuse, path, { cpu: given.cpu, function: given.function }),
  );
  const options = /** @type {Given} */ ({ ...input.whatIf, ...given });
  checkViewOptions(options);
  const { line, register, view, ...analysisOptions } = options;
  const { analysis } = input;
  const entry = shownEntry(analysis, options);

  let answered = false;
  // A limit is for every function, as under the other formats.
  const index = options.max || options.minWaves || options.baseline ? undefined : entry?.index;
  const diagnostics = job.ask(() =>
    analysis.write("summary", /** @type {Options} */ ({ ...analysisOptions, index }), () => {
      answered = true;
    }),
  );
  const status = job.tell(input, diagnostics);
  if (!entry || (!answered && status !== SUCCESS)) return { status, shown: null };
  if (register !== undefined) {
    const { registers } = analysis.function(entry.index, { model: "exact" }).outline();
    if (!registers.some(({ name }) => name === register))
      throw new Error(`'${entry.name}' has no register '${register}'`);
  }

  const earlier = analysis.functions.slice(0, entry.index);
  const state = /** @type {LinkState} */ ({
    ...options,
    mir: new TextDecoder("utf-8", { ignoreBOM: true }).decode(analysis.bytes()),
    // The page names the function whenever it names a pass.
    function: options.pass === undefined ? options.function : entry.name,
    occurrence: earlier.filter(({ name, pass }) => name === entry.name && pass === options.pass).length,
    ...Object.fromEntries(
      NUMBERS.flatMap((key) => (options[key] === undefined ? [] : [[key, Number(options[key])]])),
    ),
    budget: options.budget && budgetOf(options.budget),
  });
  return { status, shown: { state, analysis, index: entry.index, nextuse: job.nextuse } };
}
