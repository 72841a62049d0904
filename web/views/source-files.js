// The user's source files. A browser tells only a file's name, so that is what a location is matched by.
import { baseName } from "./format.js";

/** @type {WeakMap<Record<string, string>, Map<string, string[]>>} */
const split = new WeakMap();

/**
 * @param {Record<string, string>} sources By name.
 * @param {string} path As the compiler gives it.
 */
export function linesOfFile(sources, path) {
  if (!split.has(sources)) {
    const files = Object.entries(sources).map(([name, text]) => [
      baseName(name),
      text.replace(/\r?\n$/, "").split(/\r?\n/),
    ]);
    split.set(sources, new Map(/** @type {[string, string[]][]} */ (files)));
  }
  return split.get(sources)?.get(baseName(path));
}

/**
 * @param {Record<string, string>} sources
 * @param {{ file?: string | null, line?: number | null }} location
 */
export const sourceLine = (sources, { file, line }) =>
  file && line ? linesOfFile(sources, file)?.[line - 1]?.trim() : undefined;

/** A line from which no compiler makes an instruction: empty, a comment, or an import. */
const NO_CODE = /^\s*($|\/\/|\/\*(?!.*\*\/\s*\S)|#(?!\s*(pragma|define))|import\s)/;

/**
 * Whether a file cannot be the one that was compiled.
 * @param {string[]} lines
 * @param {(number | null)[]} named The lines that instructions come from.
 */
export const isAnotherVersion = (lines, named) =>
  named.some((line) => line && NO_CODE.test(lines[line - 1] ?? ""));
