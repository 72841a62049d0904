// A command's input and output, with failures put in words.
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { wrongCall } from "../api/error.js";
import { MOST_MEGABYTES } from "../api/text.js";
import { cannot } from "./failure.js";
import { isTerminal, STDIN, STDOUT, whenReady, writeAll } from "./terminal.js";

/** @import { ByteSource } from "../api/index.js" */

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

/**
 * @template T
 * @param {string} path
 * @param {(descriptor: number) => T} use
 */
function withOpen(path, use) {
  try {
    if (path === "-") return use(STDIN);
    const descriptor = openSync(path, "r");
    try {
      return use(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw cannot(`read '${displayName(path)}'`, error);
  }
}

/** @param {string} path "-" for standard input. */
export const readInput = (path) => withOpen(path, readAll);

/** @type {Map<string, Buffer>} A pipe can be read only once. */
const piped = new Map();

/**
 * The size of a plain file, and null for all else.
 * @param {string} path
 */
function sizeOf(path) {
  try {
    const status = path === "-" ? null : statSync(path);
    return status?.isFile() ? status.size : null;
  } catch {
    // Reading it will say what is wrong.
    return null;
  }
}

/**
 * For reading any part of a file, or of a pipe, as often as need be.
 * @param {string} path "-" for standard input.
 * @returns {ByteSource}
 */
export function openInput(path) {
  const size = sizeOf(path);
  if (size)
    return { size, read: (at, length) => withOpen(path, (descriptor) => readPart(descriptor, at, length)) };
  const bytes = piped.get(path) ?? readInput(path);
  if (size === null) piped.set(path, bytes);
  return { size: bytes.length, read: (at, length) => bytes.subarray(at, at + length) };
}

/** @type {(descriptor: number, at: number, length: number) => Uint8Array} */
function readPart(descriptor, at, length) {
  checkSize(length);
  const bytes = Buffer.allocUnsafe(length);
  for (let done = 0; done < length; ) {
    const count = readSync(descriptor, bytes, done, length - done, at + done);
    if (count === 0) return bytes.subarray(0, done);
    done += count;
  }
  return bytes;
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
