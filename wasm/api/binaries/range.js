// A stretch of a file that is read piece by piece, so that the file's size is no limit.

/** @import { ByteSource } from "../types/binaries.js" */

/** An archive has thousands of small headers and sections, and each read of a file has its cost. */
const BLOCK_SIZE = 16 * 1024;

export class Range {
  #source;

  /** @param {ByteSource} source */
  constructor(source, start = 0, size = source.size) {
    this.#source = source;
    this.start = start;
    this.size = size;
  }

  /** @param {ByteSource} file */
  static ofFile(file) {
    /** @type {{ at: number, bytes: Uint8Array }} */
    let block = { at: 0, bytes: new Uint8Array() };
    /** @type {ByteSource["read"]} */
    function read(at, length) {
      if (length >= BLOCK_SIZE) return file.read(at, length);
      if (at < block.at || at + length > block.at + block.bytes.length)
        block = { at, bytes: file.read(at, Math.min(BLOCK_SIZE, file.size - at)) };
      return block.bytes.subarray(at - block.at, at - block.at + length);
    }
    return new Range({ size: file.size, read });
  }

  /** @param {Uint8Array} bytes */
  static of(bytes) {
    return new Range({ size: bytes.length, read: (at, length) => bytes.subarray(at, at + length) });
  }

  /** @type {(offset: number, size: number) => boolean} */
  has(offset, size) {
    return offset + size <= this.size;
  }

  /** As much of that stretch as there is. */
  part(offset = 0, size = Infinity) {
    const from = Math.min(offset, this.size);
    return new Range(this.#source, this.start + from, Math.min(size, this.size - from));
  }

  /** Likewise. */
  bytes(offset = 0, size = Infinity) {
    const part = this.part(offset, size);
    return part.size > 0 ? this.#source.read(part.start, part.size) : new Uint8Array();
  }

  /** @type {(offset: number, size: number) => Fields} */
  fields(offset, size) {
    return new Fields(this.bytes(offset, size));
  }
}

/** The little-endian fields of a header. What lies beyond its bytes reads as 0. */
export class Fields {
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /**
   * One that is too large to be exact is still too large to be believed.
   * @type {(offset: number, size: 1 | 2 | 4 | 8) => number}
   */
  number(offset, size) {
    let value = 0;
    for (let at = offset + size - 1; at >= offset; at--) value = value * 256 + (this.#bytes[at] ?? 0);
    return value;
  }

  /**
   * A character for each byte.
   * @type {(offset: number, size: number) => string}
   */
  string(offset, size) {
    return Reflect.apply(String.fromCharCode, null, this.#bytes.subarray(offset, offset + size));
  }

  /** @param {string} signature */
  startWith(signature) {
    return this.string(0, signature.length) === signature;
  }
}
