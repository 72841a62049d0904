// Finds on disk the source files that the core asks for.
import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { endingsOf, matchesChecksum } from "../api/attachments.js";
import { diagnostic } from "../api/error.js";
import { readInput } from "./files.js";
import { isFolder } from "./inputs.js";

/** @import { WantedSource } from "../api/attachments.js" */
/** @import { Diagnostic } from "../api/index.js" */

/** Only source code is ever opened, whatever an input names. */
const SOURCE_CODE = /\.(py|hip|cl|cu|cuh|[ch]|[ch]pp|[ch]xx|cc|hh|inc|inl|rs|f90|jl|mlir)$/i;
/** A build's folder is seldom further below the sources. */
const FOLDERS_UP = ["", "..", "../.."];
/** A checkout writes its files in any order, but within moments. */
const CHECKOUT_MS = 2000;

/** @param {string} path */
function statusOf(path) {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** @param {string} path */
const timeOf = (path) => statusOf(path)?.mtimeMs ?? Infinity;

export class SourceFinder {
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  /** @type {string | undefined} */
  #firstWanted;
  #hasFound = false;
  #told;
  #input;

  /**
   * @param {string} input The path of what was compiled.
   * @param {string} [told] The files and folders of --source.
   */
  constructor(input, told) {
    this.#told = told === undefined ? [] : statusOf(told) ? [told] : told.split(",");
    const missing = this.#told.find((path) => !statusOf(path));
    if (missing !== undefined)
      throw new Error(`cannot read '${missing}', the --source: no such file or folder`);
    this.#input = input;
  }

  /** @param {WantedSource} wanted */
  find = (wanted) => {
    this.#firstWanted ??= wanted.path;
    if (!SOURCE_CODE.test(wanted.path)) return null;
    const told = this.#toldPaths(wanted.path);
    const paths = [...new Set([...told, ...this.#likelyPaths(wanted.path)])].filter((path) =>
      statusOf(path)?.isFile(),
    );
    if (paths.length === 0) return null;
    this.#hasFound = true;
    try {
      if (wanted.md5)
        return readInput(paths.find((path) => matchesChecksum(wanted, readInput(path))) ?? paths[0]);
      return this.#isTrusted(paths[0], told.includes(paths[0])) ? readInput(paths[0]) : null;
    } catch (/** @type {any} */ error) {
      this.#diagnostics.push(diagnostic("warning", error.message));
      return null;
    }
  };

  /** What the reader has not yet been told about the quotes. */
  diagnostics() {
    if (this.#told.length === 0 || this.#hasFound) return this.#diagnostics.splice(0);
    const why = this.#firstWanted
      ? `the code comes from '${this.#firstWanted}'`
      : "the answer names no source line; compile with line information";
    return [diagnostic("warning", `nothing is quoted from --source: ${why}`)];
  }

  /**
   * Without a checksum, only the times of the files tell. The user's word counts for more.
   * @param {string} path
   * @param {boolean} isTold
   */
  #isTrusted(path, isTold) {
    if (timeOf(path) <= timeOf(this.#input) + CHECKOUT_MS) return true;
    const outcome = isTold
      ? "a quote may be of another line"
      : "it is not quoted; --source quotes it all the same";
    this.#diagnostics.push(diagnostic("note", `'${path}' changed after this was compiled, so ${outcome}`));
    return isTold;
  }

  /** @param {string} path As the compiler recorded it. */
  #toldPaths(path) {
    return this.#told.flatMap((told) => {
      if (isFolder(told)) return endingsOf(path).map((ending) => join(told, ending));
      return basename(told) === endingsOf(path).at(-1) ? told : [];
    });
  }

  /** @param {string} path As the compiler recorded it. */
  #likelyPaths(path) {
    const beside = dirname(this.#input);
    const starts = [...FOLDERS_UP.map((up) => join(beside, up)), "."];
    return [...starts.map((start) => resolve(start, path)), join(beside, basename(path))];
  }
}
