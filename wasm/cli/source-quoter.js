// Quotes the user's own source under each line of an answer that names a place in it, as in "attn.py:41".
import { statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, resolve } from "node:path";
import { diagnostic } from "../api/error.js";
import { shown } from "../api/kernels/tables.js";
import { decodeText } from "../api/text.js";
import { readInput } from "./files.js";
import { isFolder } from "./inputs.js";

/** @import { Diagnostic } from "../api/index.js" */
/** @import { Input } from "./job.js" */

/** The end of a file's name, and a line. Only source code is ever opened, whatever an input names. */
const PLACE = /\.(?:py|hip|cl|cu|cuh|[ch]|[ch]pp|[ch]xx|cc|hh|inc|inl|rs|f90|jl|mlir)(?=:(\d+))/gi;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours start with one
const COLOR = /\x1b\[[\d;]*m/g;
const LONGEST_QUOTE = 110;
/** A build's folder is seldom further below the sources. */
const FOLDERS_UP = ["", "..", "../.."];

/** @param {string} path */
function statusOf(path) {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** An answer names a file by its last parts alone. Assembly, MIR and a disassembly have its whole path. */
const RECORDS = [
  /\.file\s+\d+\s+(?:"(?<folder>[^"\n]*)"\s+)?"(?<name>[^"\n]*)"/g,
  /!DIFile\(filename: "(?<name>[^"\n]*)", directory: "(?<folder>[^"\n]*)"/g,
  /^; (?<name>.*):\d+\r?$/gm,
];

/**
 * Each line that holds a word. Decoding all of a large input would take as long as its analysis.
 * @param {Uint8Array} input
 * @param {string} word
 */
function linesWith(input, word) {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  const lines = [];
  for (let at = bytes.indexOf(word); at >= 0; ) {
    const end = bytes.indexOf("\n", at) + 1 || bytes.length;
    lines.push(bytes.toString("utf8", bytes.lastIndexOf("\n", at) + 1, end));
    at = bytes.indexOf(word, end);
  }
  return lines.join("");
}

/**
 * The paths at which the compiler found its sources, of those that may have this word in them.
 * @param {Input} input
 * @param {string} word
 */
function recordedPaths({ analysis }, word) {
  const text = linesWith(analysis.bytes(), word);
  const paths = new Set();
  for (const record of RECORDS)
    for (const { groups: { folder = "", name } = {} } of text.matchAll(record))
      paths.add(isAbsolute(name) ? normalize(name) : join(folder, name));
  return [...paths];
}

/**
 * "a/b/k.py" may lie in another checkout as "b/k.py" or "k.py".
 * @param {string} name
 */
const endingsOf = (name) => name.split(/[\\/]/).map((_, i, parts) => parts.slice(i).join("/"));

export class SourceQuoter {
  /** @type {Map<string, string[] | null>} */
  #files = new Map();
  /** @type {Map<string, string[]>} By the last word of a file's name. Each takes a pass over the input. */
  #recorded = new Map();
  /** @type {Set<string>} Those of the paragraph that is being written. */
  #quoted = new Set();
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  #decoder = new TextDecoder();
  #unfinished = "";
  #told;
  #input;
  #print;

  /**
   * @param {string | undefined} told The files and folders of --source.
   * @param {Input} input
   * @param {(text: string) => void} print
   */
  constructor(told, input, print) {
    this.#told = told === undefined ? [] : statusOf(told) ? [told] : told.split(",");
    const missing = this.#told.find((path) => !statusOf(path));
    if (missing !== undefined)
      throw new Error(`cannot read '${missing}', the --source: no such file or folder`);
    this.#input = input;
    this.#print = print;
  }

  /** @param {Uint8Array} bytes */
  write = (bytes) => {
    const lines = (this.#unfinished + this.#decoder.decode(bytes, { stream: true })).split("\n");
    this.#unfinished = lines.pop() ?? "";
    this.#print(lines.map((line) => `${line}\n${this.#quotesFor(line.replace(COLOR, ""))}`).join(""));
  };

  /** Gives what the reader should know about the quotes. */
  finish() {
    this.#print(this.#unfinished);
    if (this.#told.length === 0 || [...this.#files.values()].some(Boolean)) return this.#diagnostics;
    const named = [...this.#files.keys()].at(-1);
    const why = named
      ? `the code comes from '${named}'`
      : "the answer names no source line; compile with -gline-tables-only";
    return [diagnostic("warning", `nothing is quoted from --source: ${why}`)];
  }

  /** @param {string} line */
  #quotesFor(line) {
    if (!line) this.#quoted.clear();
    let quotes = "";
    for (const { 0: ending, 1: number, index } of line.matchAll(PLACE)) {
      const start = line.slice(0, index + ending.length);
      // A place in brackets is part of a sentence, which a quote would cut in two.
      if (start.lastIndexOf("(") > start.lastIndexOf(")")) continue;
      // A path may have blanks in it, so the longest one that is a file counts.
      const words =
        start
          .split(/ {2,}|['"]/)
          .at(-1)
          ?.split(" ") ?? [];
      const name = words.map((_, i) => words.slice(i).join(" ")).find((path) => this.#linesOf(path));
      const code = name && this.#linesOf(name)?.[Number(number) - 1]?.trim().replaceAll("\t", " ");
      if (!code || this.#quoted.has(`${name}:${number}`)) continue;
      this.#quoted.add(`${name}:${number}`);
      const clipped = code.length > LONGEST_QUOTE ? `${code.slice(0, LONGEST_QUOTE - 3)}...` : code;
      quotes += `${number.padStart(12)} | ${shown(clipped)}\n`;
    }
    return quotes;
  }

  /** @param {string} name As the answer has it. */
  #linesOf(name) {
    if (!this.#files.has(name)) {
      const path = this.#placesOf(name).find((place) => statusOf(place)?.isFile());
      this.#files.set(name, path ? this.#read(path) : null);
    }
    return this.#files.get(name);
  }

  /** @param {string} name */
  #placesOf(name) {
    const word = basename(name).replace(/.* /, "");
    const recorded = this.#recorded.get(word) ?? recordedPaths(this.#input, word);
    this.#recorded.set(word, recorded);
    const matching = recorded.filter((path) => endingsOf(path).includes(normalize(name)));
    // The words before a recorded name belong to the sentence.
    if (word !== basename(name) && recorded.length > 0 && matching.length === 0) return [];
    // Which of two files with this name is meant cannot be told.
    if (matching.length > 1) return [];
    const path = matching[0] ?? name;
    const told = this.#told.flatMap((place) => {
      if (isFolder(place)) return endingsOf(path).map((ending) => join(place, ending));
      return basename(place) === endingsOf(path).at(-1) ? place : [];
    });
    const beside = dirname(this.#input.path);
    const starts = [...FOLDERS_UP.map((up) => join(beside, up)), "."];
    return [...told, ...starts.map((start) => resolve(start, path)), join(beside, basename(path))];
  }

  /** @param {string} path */
  #read(path) {
    const changed = (/** @type {string} */ file) => statusOf(file)?.mtimeMs ?? Infinity;
    // A checkout writes its files in any order, but within moments.
    if (changed(path) > changed(this.#input.path) + 2000)
      this.#diagnostics.push(
        diagnostic("note", `'${path}' changed after this was compiled, so a quote may be of another line`),
      );
    try {
      return decodeText(readInput(path)).split(/\r\n?|\n/);
    } catch (/** @type {any} */ error) {
      this.#diagnostics.push(diagnostic("warning", error.message));
      return null;
    }
  }
}
