// Where an ELF file and its sections lie, from its headers alone. The core reads what a code object says.
import { Fields } from "./range.js";

/** @import { Range } from "./range.js" */

export const ELF = "\x7fELF";
/** 64 bits, little-endian, version 1. */
export const ELF_64 = `${ELF}\x02\x01\x01`;

const HEADER_SIZE = 64;
const SECTION_SIZE = 64;
const GPU_MACHINES = [190, 224];
const [STRTAB, NOBITS] = [3, 8];
const EXTENDED_INDEX = 0xffff;
/** A smaller section cannot hold a GPU's code. */
const SMALLEST_OF_USE = 64;
const LONGEST_NAME = 64;
/** A table of sections or of their names that is larger is damaged. */
const LARGEST_TABLE = 256e6;

/** @param {Range} range */
export function isCodeObject(range) {
  const header = range.fields(0, HEADER_SIZE);
  return header.startWith(ELF_64) && GPU_MACHINES.includes(header.number(18, 2));
}

/**
 * @typedef {object} ElfLayout
 * @property {number} size
 * @property {() => { name: string, range: Range, flags: number }[]} sections Those that may hold code.
 */

/**
 * Null when it is cut off or damaged.
 * @param {Range} range It starts with the ELF header, and may go on beyond the file.
 * @returns {ElfLayout | null}
 */
export function elfLayout(range) {
  const header = range.fields(0, HEADER_SIZE);
  const segmentsEnd = header.number(32, 8) + header.number(54, 2) * header.number(56, 2);
  const tableAt = header.number(40, 8);
  if (!range.has(0, Math.max(HEADER_SIZE, segmentsEnd))) return null;
  if (tableAt === 0) return { size: segmentsEnd, sections: () => [] };

  // Figures too large for the file's header are in that of the first section.
  const first = range.fields(tableAt, SECTION_SIZE);
  const count = header.number(60, 2) || first.number(32, 8);
  const namesIndex = header.number(62, 2) === EXTENDED_INDEX ? first.number(40, 4) : header.number(62, 2);
  const tableSize = count * SECTION_SIZE;
  if (!range.has(tableAt, tableSize) || tableSize > LARGEST_TABLE) return null;
  if (range.fields(tableAt + namesIndex * SECTION_SIZE, 8).number(4, 4) !== STRTAB || namesIndex >= count)
    return null;

  const table = range.fields(tableAt, tableSize);
  const sectionAt = (/** @type {number} */ index) => {
    const at = index * SECTION_SIZE;
    const size = index === 0 || table.number(at + 4, 4) === NOBITS ? 0 : table.number(at + 32, 8);
    return {
      nameAt: table.number(at, 4),
      flags: table.number(at + 8, 4),
      range: range.part(table.number(at + 24, 8), size),
    };
  };
  const names = sectionAt(namesIndex).range;
  return {
    size: Math.max(segmentsEnd, tableAt + tableSize, names.start + names.size - range.start),
    sections() {
      const allNames = new Fields(names.bytes(0, LARGEST_TABLE));
      return Array.from({ length: count }, (_, index) => sectionAt(index))
        .filter((section) => section.range.size >= SMALLEST_OF_USE)
        .map(({ nameAt, ...section }) => ({
          ...section,
          name: allNames.string(nameAt, LONGEST_NAME).split("\0")[0],
        }));
    },
  };
}
