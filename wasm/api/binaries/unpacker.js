// Decompression, by the libraries themselves. zstd and LZ4 are a module of their own, which lies in a section of
// ours and is compiled at its first use, so a run on text pays nothing for it. Unlike the core's, its memory can be
// given back after a large bundle.
import { Unzlib } from "fflate";
import { joinBytes } from "../text.js";
import { checkSize, Damage } from "./place.js";

/** @import { Range } from "./range.js" */

/** @typedef {(packed: number, size: number, out: number, room: number) => number} Decoder */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(address: number) => void} free
 * @property {Decoder} zstd
 * @property {Decoder} lz4
 */

const MOST_MEMORY_KEPT = 32e6;
/** DEFLATE expands at most about 1,000 times, so the stated size is passed by at most 16 MB. */
const ZLIB_STEP = 16 * 1024;
const IMPORTS = { env: { emscripten_notify_memory_growth() {} } };

const damaged = () => new Damage("its compressed bytes are damaged or cut off");

/** @type {(packed: Uint8Array, size: number) => Uint8Array} */
function unzlib(packed, size) {
  /** @type {Uint8Array[]} */
  const pieces = [];
  let length = 0;
  const stream = new Unzlib((piece) => {
    length += piece.length;
    pieces.push(piece);
  });
  try {
    for (let at = 0; at < packed.length && length <= size; at += ZLIB_STEP)
      stream.push(packed.subarray(at, at + ZLIB_STEP), at + ZLIB_STEP >= packed.length);
  } catch {
    throw damaged();
  }
  if (length !== size) throw damaged();
  return joinBytes(pieces);
}

export class Unpacker {
  #outer;
  /** @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {Exports | undefined} */
  #exports;

  /** @param {WebAssembly.Module} outer */
  constructor(outer) {
    this.#outer = outer;
  }

  /**
   * @param {"zlib" | "zstd" | "lz4"} method
   * @param {Range} packed
   * @param {number} size What it is said to unpack to. No more is ever made.
   * @throws {Damage}
   */
  unpack(method, packed, size) {
    checkSize(Math.max(size, packed.size));
    if (method === "zlib") return unzlib(packed.bytes(), size);
    const { memory, malloc, free, [method]: decode } = this.#start();
    const address = malloc(packed.size + size);
    if (!address) throw new Damage("there is too little memory to unpack it");
    try {
      new Uint8Array(memory.buffer).set(packed.bytes(), address);
      if (decode(address, packed.size, address + packed.size, size) !== size) throw damaged();
      const bytes = new Uint8Array(memory.buffer, address + packed.size, size);
      if (memory.buffer.byteLength <= MOST_MEMORY_KEPT) return bytes.slice();
      // The bytes now own that memory.
      this.#exports = undefined;
      return bytes;
    } finally {
      if (this.#exports) free(address);
    }
  }

  #start() {
    if (this.#exports) return this.#exports;
    this.#module ??= new WebAssembly.Module(WebAssembly.Module.customSections(this.#outer, "unpacker")[0]);
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(this.#module, IMPORTS).exports);
    this.#exports._initialize();
    return this.#exports;
  }
}
