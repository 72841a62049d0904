// All that can be asked about an input: every format, and every other query of the core.
import { spawnSync } from "node:child_process";
import { CLI } from "../../tests/support/nextuse.js";
import { QUERY_NAMES, queryWords } from "../../tests/support/queries.js";
import { Core } from "../../wasm/api/core.js";
import { FORMATS, NextUse, NextUseError, OVERVIEW_FORMATS } from "../../wasm/api/index.js";

/** @import { Format } from "../../wasm/api/index.js" */
/** @import { ModelChoice } from "../../wasm/api/types/report.js" */
/** @import { Input } from "./axes.js" */

/**
 * @typedef {object} Run
 * @property {number} milliseconds Of processor time, which a busy machine disturbs less than it does the clock.
 * @property {number} silence The longest time without a call of `onProgress`; 0 when that is not seen.
 * @property {number} input In bytes.
 * @property {number} output Likewise.
 * @property {boolean} refused
 */

/** @typedef {{ name: string, model: ModelChoice, run: (input: Input) => Run }} Work */

const ONLY_LLVM_MODELS = ["llvm-json", "lit", "llc", "disagreement"];
const ONLY_TWO_TEXTS = ["diff-text", "diff-json", "compare"];
/** @type {Run} */
const REFUSED = { milliseconds: 0, silence: 0, input: 0, output: 0, refused: true };

function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e3;
}

let lastHeard = 0;
let silence = 0;
function hear() {
  const now = processorTime();
  silence = Math.max(silence, now - lastHeard);
  lastHeard = now;
}

const core = await Core.load(undefined, hear);
const nextuse = new NextUse(core);

/**
 * @param {string} text
 * @param {(write: (bytes: Uint8Array) => void) => boolean} work Gives whether it was answered.
 * @returns {Run}
 */
function timed(text, work) {
  let output = 0;
  const start = processorTime();
  [lastHeard, silence] = [start, 0];
  const answered = work((bytes) => {
    output += bytes.length;
  });
  hear();
  return { milliseconds: lastHeard - start, silence, input: text.length, output, refused: !answered };
}

/** @type {(text: string, format: Format, model: ModelChoice) => Run} */
const writeFormat = (text, format, model) =>
  timed(text, (write) => {
    const analysis = nextuse.open(text);
    try {
      analysis.write(format, { model }, write);
      return true;
    } catch (error) {
      if (error instanceof NextUseError) return false;
      throw error;
    } finally {
      analysis.close();
    }
  });

/** @type {(text: string, query: string, model: ModelChoice) => Run} */
const askCore = (text, query, model) =>
  timed(text, (write) => {
    const { address, length } = core.store(text);
    const open = () => core.exports.open(address, length);
    const sessions = ONLY_TWO_TEXTS.includes(query) ? [open(), open()] : [open()];
    try {
      const words = queryWords(query, { model, cpu: "gfx942", budget: "vgpr=32,sgpr=16" });
      return core.ask(sessions[0], words, sessions[1] ?? 0, { write, diagnose() {} }) === 0;
    } finally {
      for (const session of sessions) core.exports.nu_close(session);
      core.exports.free(address);
    }
  });

/**
 * Only the command line reads folders, so this is a whole process, under GNU time.
 * @param {Extract<Input, { folder: string }>} input
 * @param {Format} format
 * @returns {Run}
 */
function writeForFolder({ folder, bytes, baseline }, format) {
  const limits = baseline ? ["--baseline", baseline] : [];
  const command = ["-f", "%U %S", process.execPath, CLI, "--format", format, ...limits, folder];
  const { error, status, stdout, stderr } = spawnSync("time", command, { maxBuffer: 2 ** 30 });
  if (error) throw new Error("the benchmark needs GNU time: apt-get install time", { cause: error });
  const [user, system] = String(stderr).trim().split(/\s/).slice(-2).map(Number);
  const milliseconds = 1e3 * (user + system);
  return { milliseconds, silence: 0, input: bytes, output: stdout.length, refused: status !== 0 };
}

/** @type {(name: string) => ModelChoice} */
const modelFor = (name) => (ONLY_LLVM_MODELS.includes(name) ? "graphics" : "exact");

/** @type {Format[]} */
const formats = [...FORMATS, ...OVERVIEW_FORMATS];
/** @type {string[]} */
const queries = QUERY_NAMES.filter(
  (/** @type {string} */ name) => name !== "queries" && !formats.some((format) => format === name),
);

/** @type {Work[]} */
export const WORKS = [
  ...formats.map((name) => ({
    name,
    model: modelFor(name),
    run: (/** @type {Input} */ input) =>
      "text" in input ? writeFormat(input.text, name, modelFor(name)) : writeForFolder(input, name),
  })),
  {
    name: "summary-auto",
    model: "auto",
    run: (input) => ("text" in input ? writeFormat(input.text, "summary", "auto") : REFUSED),
  },
  .../** @type {const} */ (["graphics", "compute"]).map((model) => ({
    name: `markdown-${model}`,
    model,
    run: (/** @type {Input} */ input) =>
      "text" in input ? writeFormat(input.text, "markdown", model) : REFUSED,
  })),
  ...queries.map((name) => ({
    name,
    model: modelFor(name),
    run: (/** @type {Input} */ input) =>
      "text" in input ? askCore(input.text, name, modelFor(name)) : REFUSED,
  })),
];
