// The flags of `llc` that a test of the next-use analysis has, read as LLVM reads them.
import { wrongCall } from "./error.js";
import { spell } from "./options.js";

/**
 * @typedef {object} LlcCall
 * @property {Record<string, string | boolean>} options The arguments of the query `llc`.
 * @property {string} input A path, or "-".
 * @property {string | null} json Where it goes: a path, "-", or null for standard error.
 * @property {string | null} output The file of `-o`.
 */

const ANALYSIS = "amdgpu-next-use-analysis";
const JSON_FLAG = `${ANALYSIS}-dump-distance-as-json`;
const PRINTERS = ["amdgpu-next-use-printer", `print<${ANALYSIS}>`];
const SILENT_PASSES = [ANALYSIS, `require<${ANALYSIS}>`, `invalidate<${ANALYSIS}>`];

/** Each switch of the analysis, and the argument that it sets. */
const SWITCHES = new Map(
  [
    "count-phis",
    "forward-only",
    "precise-use-modeling",
    "use-preheader-model",
    "distance-cache",
    "dump-distance-verbose",
    "dump-distance-def-to-use",
  ].map((name) => [`${ANALYSIS}-${name}`, name.replace("dump-distance-", "")]),
);
const IGNORED_SWITCHES = ["verify-machineinstrs", "verify-each", "simplify-mir"];
const VALUE_FLAGS = [
  ...["run-pass", "passes", "mtriple", "march", "mcpu", "mattr", "o", "filetype", "x"],
  ...[`${ANALYSIS}-config`, JSON_FLAG],
];

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw wrongCall(message);
}

/**
 * @param {string} name
 * @param {string} [value]
 */
function parseSwitch(name, value = "") {
  if (["", "1", "true", "True", "TRUE"].includes(value)) return true;
  if (["0", "false", "False", "FALSE"].includes(value)) return false;
  return refuse(`-${name} takes 0 or 1, not '${value}'`);
}

/** @param {string[]} words */
function splitFlags(words) {
  /** @type {Record<string, string>} */
  const values = {};
  /** @type {Record<string, boolean>} */
  const switches = {};
  const passes = [];
  const files = [];
  for (const rest = [...words]; rest.length > 0; ) {
    const word = spell(rest.shift());
    const [, name, attached] = /^--?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const argument = SWITCHES.get(name);
    if (word === "--") files.push(...rest.splice(0));
    else if (!name) files.push(word);
    else if (argument) switches[argument] = parseSwitch(name, attached);
    else if (IGNORED_SWITCHES.includes(name)) parseSwitch(name, attached);
    else if (VALUE_FLAGS.includes(name)) {
      values[name] = attached ?? rest.shift() ?? refuse(`-${name} needs a value`);
      // A pipeline may wrap its passes, as in function(machine-function(...)).
      if (name === "run-pass" || name === "passes")
        passes.push(...values[name].replace(/(module|(machine-)?function)\(|\)/g, "").split(","));
    } else if (!/^O[0-3]$/.test(name))
      refuse(`unknown option '${word}'; 'nextuse llc --help' lists those of llc that it takes`);
  }
  return { values, switches, passes, files };
}

/**
 * @param {string[]} flags
 * @returns {LlcCall}
 */
export function parseLlcFlags(flags) {
  if (!Array.isArray(flags)) refuse("the flags must be an array of strings");
  const { values, switches, passes, files } = splitFlags(flags);
  const triple = values.mtriple || values.march;
  const otherPass = passes.find((pass) => !PRINTERS.includes(pass) && !SILENT_PASSES.includes(pass));
  if (otherPass !== undefined)
    refuse(`cannot run the pass '${otherPass}': only ${PRINTERS.join(" and ")} are here; use llc for it`);
  if (triple && !/^amd(gcn|gpu)/.test(triple))
    refuse(`LLVM's next-use pass is for amdgcn, not '${triple}'; 'nextuse FILE' takes any target`);
  if (!["asm", "obj", "null"].includes(values.filetype ?? "null"))
    refuse(`-filetype takes asm, obj or null, not '${values.filetype}'`);
  if (files.length > 1) refuse(`expected one input file, but got '${files.join("', '")}'`);

  const json = JSON_FLAG in values ? values[JSON_FLAG] || "-" : null;
  const prints = passes.length === 0 || passes.some((pass) => PRINTERS.includes(pass));
  const config = values[`${ANALYSIS}-config`];
  return {
    options: { ...switches, ...(triple && { triple }), ...(config && { config }), quiet: !prints },
    input: files[0] ?? "-",
    json,
    output: values.o ?? null,
  };
}
