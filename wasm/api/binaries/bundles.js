// Clang's offload bundles, in which HIP keeps a code object for each target.
import { elfLayout, isCodeObject } from "./elf-layout.js";
import { codeObjectAt, Damage, NOT_LINKED } from "./place.js";
import { Range } from "./range.js";

/** @import { Contents, Place } from "./place.js" */
/** @import { Unpacker } from "./unpacker.js" */

export const BUNDLE = "__CLANG_OFFLOAD_BUNDLE__";
export const COMPRESSED_BUNDLE = "CCOB";

const MOST_ENTRIES = 4096;
const LONGEST_ID = 256;
/** LLVM's bitcode, and SPIR-V. */
const INTERMEDIATE = ["BC\xc0\xde", "\x03\x02\x23\x07"];

/**
 * Null when the signature is only a string, as in a program that reads bundles itself.
 * @param {Range} range
 * @returns {Contents | null}
 */
export function bundleContents(range) {
  const count = range.fields(BUNDLE.length, 8).number(0, 8);
  if (count === 0 || count > MOST_ENTRIES) return null;
  /** @type {Place[]} */
  const places = [];
  let [at, size, hasIntermediate] = [BUNDLE.length + 8, 0, false];
  for (let index = 0; index < count; index++) {
    const entry = range.fields(at, 24 + LONGEST_ID);
    const [offset, length, idLength] = [0, 8, 16].map((field) => entry.number(field, 8));
    const id = entry.string(24, Math.min(idLength, LONGEST_ID));
    if (id.length !== idLength || !/^[a-z]\w*-[!-~]+$/.test(id)) {
      if (index === 0) return null;
      places.push({ at: range.start, damage: "its bundle's list of targets is damaged or cut off" });
      break;
    }
    at += 24 + idLength;
    const [part, target] = [range.part(offset, length), /gfx.*/.exec(id)?.[0]];
    const isWhole = range.has(offset, length);
    if (id.startsWith("host-") || length === 0) {
      size = Math.max(size, isWhole ? offset + length : 0);
    } else if (isWhole && INTERMEDIATE.includes(part.fields(0, 4).string(0, 4))) {
      hasIntermediate = true;
      size = Math.max(size, offset + length);
    } else if (isWhole && isCodeObject(part)) {
      // A wrong length must hide nothing that follows.
      const layout = elfLayout(part);
      places.push(codeObjectAt(part, target));
      size = Math.max(size, offset + (layout?.size ?? length));
    } else {
      places.push({ at: range.start + offset, target, damage: isWhole ? "it is damaged" : "it is cut off" });
    }
  }
  if (hasIntermediate && places.length === 0) places.push({ at: range.start, unread: NOT_LINKED });
  return { places, size: Math.max(at, size) };
}

/**
 * Where each version's header has its own size and that of the bundle inside, and where it ends.
 * @type {Record<number, { size?: [number, 4 | 8], unpacked: [number, 4 | 8], end: number }>}
 */
const HEADERS = {
  1: { unpacked: [8, 4], end: 20 },
  2: { size: [8, 4], unpacked: [12, 4], end: 24 },
  3: { size: [8, 8], unpacked: [16, 8], end: 32 },
};
const METHODS = /** @type {const} */ (["zlib", "zstd"]);

/**
 * What --offload-compress makes. Null when the signature is there by chance.
 * @param {Range} range
 * @param {Unpacker} unpacker
 * @returns {Contents | null}
 */
export function compressedBundleContents(range, unpacker) {
  const fields = range.fields(0, 32);
  const [header, method] = [HEADERS[fields.number(4, 2)], METHODS[fields.number(6, 2)]];
  if (!header || !method) return null;
  const unpackedSize = fields.number(...header.unpacked);
  // Version 1 does not say where it ends. Compression adds little even to bytes that it cannot shrink.
  const size = header.size
    ? fields.number(...header.size)
    : Math.min(range.size, unpackedSize * 1.125 + 1024);
  const at = range.start;
  try {
    if (size < header.end || !range.has(0, size)) throw new Damage("its compressed bundle is cut off");
    const bundle = Range.of(
      unpacker.unpack(method, range.part(header.end, Math.floor(size) - header.end), unpackedSize),
    );
    const contents = bundle.fields(0, BUNDLE.length).startWith(BUNDLE) && bundleContents(bundle);
    if (!contents) throw new Damage("its compressed bundle is damaged");
    const places = contents.places.map((place) => ({ ...place, at }));
    return header.size ? { places, size } : { places, size: header.end, goesOn: true };
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    return { places: [{ at, damage: error.message }], size: header.end };
  }
}
