// From a file's bytes to its text, for the API, the command line and the page alike.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Gunzip, gzipSync } from "fflate";
import { diagnostic, NextUseError } from "./error.js";

/** A longer text might not fit in a JavaScript string. */
export const MOST_MEGABYTES = 500;

/** DEFLATE expands at most about 1,000 times, so the limit is passed by at most 64 MB. */
const GUNZIP_STEP = 64 * 1024;
/** A gzip member ends in the checksum and the length of what it holds. */
const GZIP_TRAILER = 8;

/**
 * Packed forms that are not read: where each has its signature, and the command that unpacks it.
 * @type {[at: number, signature: string, name: string, command: string][]}
 */
const ARCHIVES = [
  [0, "PK\x03\x04", "a zip archive", "unzip FILE"],
  [257, "ustar\0", "a tar archive", "tar -xf FILE"],
  [257, "ustar  \0", "a tar archive", "tar -xf FILE"],
  [0, "7z\xbc\xaf\x27\x1c", "a 7-Zip archive", "7z x FILE"],
  [0, "Rar!\x1a\x07", "a RAR archive", "unrar x FILE"],
  [0, "\xfd7zXZ\0", "compressed with xz", "xz -dk FILE"],
  [0, "\x28\xb5\x2f\xfd", "compressed with zstd", "zstd -d FILE"],
  [4, "1AY&SY", "compressed with bzip2", "bzip2 -dk FILE"],
  [0, "\x04\x22\x4d\x18", "compressed with LZ4", "lz4 -d FILE"],
];

/**
 * @param {Uint8Array} bytes
 * @param {string} signature A character for each byte.
 */
export const hasSignature = (bytes, signature, at = 0) =>
  String.fromCharCode(...bytes.subarray(at, at + signature.length)) === signature;

/** @param {Uint8Array[]} pieces */
export function joinBytes(pieces) {
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/**
 * A file has several members when it was appended to, as by `gzip -c >> log.gz`.
 * @param {Uint8Array} packed
 */
function gunzip(packed) {
  /** @type {Uint8Array[]} */
  const members = [];
  /** @type {Uint8Array[]} */
  const pieces = [];
  let length = 0;
  const stream = new Gunzip((piece) => {
    length += piece.length;
    pieces.push(piece);
  });
  // fflate checks no checksum when it reads, but it writes one.
  const endMember = (/** @type {number} */ end) => {
    const member = joinBytes(pieces.splice(0));
    const trailer = String.fromCharCode(...gzipSync(member, { level: 0 }).subarray(-GZIP_TRAILER));
    if (!hasSignature(packed, trailer, end - GZIP_TRAILER)) throw new Error("wrong checksum");
    members.push(member);
  };
  stream.onmember = endMember;
  try {
    for (let at = 0; at < packed.length && length <= MOST_MEGABYTES * 1e6; at += GUNZIP_STEP)
      stream.push(packed.subarray(at, at + GUNZIP_STEP), at + GUNZIP_STEP >= packed.length);
    if (length <= MOST_MEGABYTES * 1e6) endMember(packed.length);
  } catch {
    throw new NextUseError("input", "this gzip file is cut off or damaged; fetch or make it again");
  }
  if (length > MOST_MEGABYTES * 1e6)
    throw new NextUseError("input", `unpacked, this gzip file is over the limit of ${MOST_MEGABYTES} MB`);
  return members.length === 1 ? members[0] : joinBytes(members);
}

/**
 * What a gzip file holds, and other bytes as they are.
 * @param {Uint8Array} bytes
 * @throws {NextUseError} For a damaged gzip file.
 */
export const unzipped = (bytes) => (hasSignature(bytes, "\x1f\x8b\x08") ? gunzip(bytes) : bytes);

/**
 * Only Node can tell without decoding. An import of node:buffer would trouble bundlers; this does not.
 * @param {Uint8Array} bytes
 */
const isPlainUtf8 = (bytes) =>
  bytes.length <= MOST_MEGABYTES * 1e6 &&
  !hasSignature(bytes, "\xef\xbb\xbf") &&
  globalThis.process?.getBuiltinModule?.("node:buffer").isUtf8(bytes);

/**
 * As `decodeText`, but bytes that the core can take as they are stay bytes.
 * @param {ArrayBufferView | ArrayBuffer} source
 */
export function textOrUtf8(source) {
  const bytes = unzipped(
    ArrayBuffer.isView(source)
      ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
      : new Uint8Array(source),
  );
  const archive = ARCHIVES.find(([at, signature]) => hasSignature(bytes, signature, at));
  if (!archive) return isPlainUtf8(bytes) ? bytes : legacyHookDecode(bytes);
  const [, , name, command] = archive;
  const message = `this is ${name}; unpack it first, since only gzip is read as it is`;
  throw new NextUseError("input", [{ ...diagnostic("error", message), command }]);
}

/**
 * The bytes may be gzipped. They are UTF-8, or what a byte-order mark says.
 * @param {ArrayBufferView | ArrayBuffer} source
 * @throws {NextUseError} For another archive or a damaged gzip file. Its diagnostic may have a command.
 */
export function decodeText(source) {
  const text = textOrUtf8(source);
  return typeof text === "string" ? text : new TextDecoder().decode(text);
}
