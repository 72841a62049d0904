// The forms in which a caller may give a binary.
import { wrongCall } from "../error.js";
import { describe } from "../options.js";
import { unzipped } from "../text.js";
import { Range } from "./range.js";

/** @import { ByteSource } from "../types/binaries.js" */

/** @typedef {Uint8Array | ArrayBuffer | Blob | ByteSource} BinarySource Bytes may be gzipped. */

/** @param {Blob} blob */
function rangeOfBlob(blob) {
  const { FileReaderSync } = /** @type {any} */ (globalThis);
  if (!FileReaderSync) throw wrongCall("only a worker can read a Blob piece by piece; give its bytes");
  const reader = new FileReaderSync();
  return Range.ofFile({
    size: blob.size,
    read: (at, length) => new Uint8Array(reader.readAsArrayBuffer(blob.slice(at, at + length))),
  });
}

/** @param {BinarySource} source */
export function rangeOf(source) {
  if (source instanceof ArrayBuffer) return Range.of(unzipped(new Uint8Array(source)));
  if (source instanceof Uint8Array) return Range.of(unzipped(source));
  if (source instanceof Blob) return rangeOfBlob(source);
  if (typeof source?.read === "function" && Number.isInteger(source.size)) return Range.ofFile(source);
  throw wrongCall(`a binary must be bytes, a Blob, or have size and read(), not ${describe(source)}`);
}
