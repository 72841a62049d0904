// A command's input and output, with failures put in words.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { wrongCall } from "../api/error.js";
import { MOST_MEGABYTES } from "../api/text.js";
import { cannot } from "./failure.js";
import { isTerminal, STDIN, STDOUT, whenReady, writeAll } from "./terminal.js";

const PIECE_SIZE = 64 * 1024;

/**
 * The one input of a command that also takes a pipe.
 * @param {string[]} paths
 */
export function onlyPath(paths) {
  if (paths.length > 1) throw wrongCall(`expected one input file, but got '${paths.join("', '")}'`);
  if (paths.length === 0 && isTerminal(STDIN)) throw wrongCall("no input file; see 'nextuse --help'");
  return paths[0] ?? "-";
}

/** @param {number} size */
function checkSize(size) {
  if (size > MOST_MEGABYTES * 1e6) throw new Error(`it is over the limit of ${MOST_MEGABYTES} MB`);
}

/**
 * A pipe or a device has no size, and may have no end.
 * @param {number} descriptor
 */
function readAll(descriptor) {
  const status = fstatSync(descriptor);
  checkSize(status.size);
  if (status.isFile()) return readFileSync(descriptor);
  const pieces = [];
  for (let size = 0, piece = Buffer.allocUnsafe(PIECE_SIZE); ; checkSize(size)) {
    const length = whenReady(() => readSync(descriptor, piece));
    if (length === 0) return Buffer.concat(pieces);
    pieces.push(Buffer.copyBytesFrom(piece, 0, length));
    size += length;
  }
}

/** @param {string} path */
export function displayName(path) {
  return path === "-" ? "<stdin>" : path;
}

/** @param {string} path "-" for standard input. */
export function readInput(path) {
  try {
    if (path === "-") return readAll(STDIN);
    const descriptor = openSync(path, "r");
    try {
      return readAll(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw cannot(`read '${displayName(path)}'`, error);
  }
}

/**
 * @param {Uint8Array | string} content
 * @param {number} [descriptor]
 */
export function printResult(content, descriptor = STDOUT) {
  try {
    writeAll(descriptor, content);
  } catch (error) {
    throw cannot("write the result", error);
  }
}
