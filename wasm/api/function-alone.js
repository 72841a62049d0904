// Cuts a text down to one function, for a shorter link.

/** @import { LinkState } from "./permalink.js" */
/** @import { FunctionEntry, Outline, Profile } from "./types/queries.js" */

/**
 * An open text, in this thread or another.
 * @typedef {object} Reading
 * @property {FunctionEntry[]} functions
 * @property {(index: number, method: "outline" | "profile" | "occupancy", options?: object) => any} ask
 *   Calls a method of a function's view, and may give a promise.
 * @property {() => unknown} close
 */

/** FileCheck's prefixes start with a capital. The comments that LLVM prints in a dump do not. */
const DIRECTIVE = /^[\s+>]*[;#]+\s*[A-Z][\w-]*(\{LITERAL\})?:/;
const BANNER = /\*\*\* IR Dump |^\W*(After|Before) /;
/** It takes either size of wave, so its occupancy shows which one a text without a CPU names. */
const EITHER_WAVE = "gfx1100";

/**
 * The numbers of the lines that make up a function.
 * @param {string[]} lines
 * @param {FunctionEntry} entry
 */
function ownLines(lines, { line, lastLine, pass }) {
  const numbers = Array.from({ length: lastLine - line + 1 }, (_, i) => line + i);
  const code = numbers.filter((number) => !DIRECTIVE.test(lines[number - 1] ?? ""));
  const before = lines.slice(0, line - 1).findLastIndex((text) => text.trim());
  return pass !== null && BANNER.test(lines[before] ?? "") ? [before + 1, ...code] : code;
}

/**
 * What the text says of the machine that a function is for.
 * @param {Reading} reading
 * @param {number} index
 * @param {Outline} outline The function's.
 * @returns {Promise<{ target: string | null, cpu: string | null, wave: number | false }>}
 */
export async function machineOf({ ask }, index, { target, cpu, banks }) {
  const wave =
    banks.includes("vgpr") && (await ask(index, "occupancy", { cpu: cpu ?? EITHER_WAVE })).waveSize;
  return { target, cpu, wave };
}

/**
 * All that the results depend on, apart from the instructions' text.
 * @param {Reading} reading
 * @param {number} index
 */
async function traitsOf(reading, index) {
  /** @type {Outline} */
  const outline = await reading.ask(index, "outline");
  const { model, ssa, registers, blocks } = outline;
  /** @type {Profile} */
  const { lines, pressure, need } = await reading.ask(index, "profile");
  const { target, cpu, wave } = await machineOf(reading, index, outline);
  const graph = blocks.map(({ name, rowCount, successors }) => [name, rowCount, successors]);
  const digest = JSON.stringify([target, cpu, wave, model, ssa, registers, graph, pressure, need]);
  return { target, cpu, wave, lines, digest };
}

/**
 * The state with only that function's text, and a comment for what the rest said about the target.
 * Null when that is no shorter, or would not give the same results.
 * @param {LinkState} state
 * @param {Reading} whole Of `state.mir`.
 * @param {number} index
 * @param {(text: string) => Reading | Promise<Reading>} open
 * @returns {Promise<LinkState | null>}
 */
export async function functionAlone(state, whole, index, open) {
  const lines = state.mir.split("\n");
  const code = ownLines(lines, whole.functions[index]).map((number) => `${lines[number - 1] ?? ""}\n`);
  const { target, cpu, wave, ...wanted } = await traitsOf(whole, index);
  const flags = [target && `-mtriple=${target}`, cpu && `-mcpu=${cpu}`].filter(Boolean);

  // The size of a wave is stated only if it must be, since a default would stick when another CPU is chosen.
  for (const words of wave ? [flags, [...flags, `-mattr=+wavefrontsize${wave}`]] : [flags]) {
    const mir = (words.length ? `# llc ${words.join(" ")}\n` : "") + code.join("");
    if (mir.length >= state.mir.length) return null;
    const part = await open(mir);
    try {
      const found = part.functions.length === 1 ? await traitsOf(part, 0).catch(() => null) : null;
      if (found?.digest !== wanted.digest) continue;
      const row = state.line ? wanted.lines.findIndex((line) => line >= Number(state.line)) : -1;
      const choice = { function: null, pass: null, occurrence: 0, before: null, after: null, other: null };
      return { ...state, ...choice, mir, line: found.lines[row] ?? null };
    } finally {
      await part.close();
    }
  }
  return null;
}
