// A command's input and output, with failures put in words.
import { readFileSync, readSync } from "node:fs";
import { cannot, wrongCall } from "./failure.js";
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

function readStandardInput() {
  const pieces = [];
  for (const piece = Buffer.allocUnsafe(PIECE_SIZE); ; ) {
    const length = whenReady(() => readSync(STDIN, piece));
    if (length === 0) return Buffer.concat(pieces);
    pieces.push(Buffer.copyBytesFrom(piece, 0, length));
  }
}

/** @param {string} path */
export function displayName(path) {
  return path === "-" ? "<stdin>" : path;
}

/** @param {string} path "-" for standard input. */
export function readInput(path) {
  try {
    return path === "-" ? readStandardInput() : readFileSync(path);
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
