// NVIDIA's fat binaries: cubins and PTX for several targets, each perhaps compressed.
import { codeObjectAt, NOT_LINKED } from "./place.js";

/** @import { Contents, Place } from "./place.js" */
/** @import { Range } from "./range.js" */
/** @import { Unpacker } from "./unpacker.js" */

/** With its version, and the size of its header. */
export const FAT_BINARY = "\x50\xed\x55\xba\x01\x00\x10\x00";

const HEADER_SIZE = 16;
const LEAST_ENTRY_HEADER = 64;
const [PTX, CUBIN] = [1, 2];
const [PACKED_BY_LZ4, PACKED_BY_ZSTD] = [0x2000, 0x8000];

/** Earlier GPUs have another encoding. */
const OLDEST_ARCHITECTURE = 70;

const ONLY_PTX =
  "PTX and no machine code, so its registers are chosen when it is loaded; build it with -arch=sm_NN";

/**
 * @param {Range} range
 * @param {Unpacker} unpacker
 * @returns {Contents}
 */
export function fatBinaryContents(range, unpacker) {
  const end = HEADER_SIZE + range.fields(8, 8).number(0, 8);
  /** @type {Place[]} */
  const places = [];
  const kinds = new Set();
  let at = HEADER_SIZE;
  while (at < end) {
    const entry = range.fields(at, LEAST_ENTRY_HEADER);
    const [kind, headerSize, size] = [entry.number(0, 2), entry.number(4, 4), entry.number(8, 8)];
    if (!kind || headerSize < LEAST_ENTRY_HEADER || at + headerSize + size > Math.min(end, range.size)) {
      const damage = `its fat binary is ${end > range.size ? "cut off" : "damaged"}`;
      return { places: [...places, { at: range.start + at, damage }], size: at };
    }
    const [payload, flags] = [range.part(at + headerSize, size), entry.number(40, 4)];
    const method = flags & PACKED_BY_ZSTD ? "zstd" : flags & PACKED_BY_LZ4 ? "lz4" : null;
    const architecture = entry.number(28, 4);
    const target = `sm_${architecture}`;
    const place = codeObjectAt(payload, target);
    if (method)
      place.read = () => unpacker.unpack(method, payload.part(0, entry.number(16, 4)), entry.number(56, 8));
    const unread = `code for ${target}, and only sm_${OLDEST_ARCHITECTURE} and later are read; --cpu chooses another`;
    if (kind === CUBIN)
      places.push(architecture < OLDEST_ARCHITECTURE ? { at: place.at, target, unread } : place);
    kinds.add(kind);
    at += headerSize + size;
  }
  if (places.length === 0 && kinds.size > 0)
    places.push({ at: range.start, unread: kinds.has(PTX) ? ONLY_PTX : NOT_LINKED });
  return { places, size: end };
}
