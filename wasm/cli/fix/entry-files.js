// The files of an entry in Triton's cache. A stem is their path without an ending.
import { existsSync } from "node:fs";
import { elfLayout } from "../../api/binaries/elf-layout.js";
import { rangeOf } from "../../api/binaries/sources.js";
import { unzipped } from "../../api/text.js";
import { readInput } from "../files.js";

/**
 * Null when there is no such file, plain or gzipped.
 * @param {string} path
 */
export function bytesOf(path) {
  const found = [path, `${path}.gz`].find((name) => existsSync(name));
  return found === undefined ? null : Buffer.from(unzipped(readInput(found)));
}

/**
 * Only its instructions count: the rest of a binary has such things as the date of its source.
 * @param {string} path
 */
function machineCodeOf(path) {
  const binary = bytesOf(path);
  const code = (binary && elfLayout(rangeOf(binary)))
    ?.sections()
    .filter(({ name }) => name.startsWith(".text"));
  return code?.length ? Buffer.concat(code.map(({ range }) => range.bytes(0, range.size))) : null;
}

/**
 * @param {string} stem
 * @param {string} other
 */
export function hasSameCode(stem, other) {
  /** @type {(read: typeof bytesOf, ending: string) => boolean} */
  const isSame = (read, ending) => {
    const [first, second] = [read(stem + ending), read(other + ending)];
    return first !== null && second !== null && first.equals(second);
  };
  return isSame(bytesOf, ".amdgcn") || isSame(machineCodeOf, ".hsaco") || isSame(machineCodeOf, ".cubin");
}
