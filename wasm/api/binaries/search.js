// Finds the code objects of a file, in order. Each container is known by its signature, wherever it lies, so code
// that a program keeps among its data is found too, and so is all that follows a damaged part.
import { ARCHIVE, membersOf, THIN_ARCHIVE } from "./archives.js";
import { BUNDLE, bundleContents, COMPRESSED_BUNDLE, compressedBundleContents } from "./bundles.js";
import { ELF, ELF_64, elfLayout, isCodeObject } from "./elf-layout.js";
import { FAT_BINARY, fatBinaryContents } from "./fat-binaries.js";
import { codeObjectAt, NOT_LINKED } from "./place.js";
import { Fields } from "./range.js";

/** @import { Contents, Place } from "./place.js" */
/** @import { Range } from "./range.js" */
/** @import { Unpacker } from "./unpacker.js" */

/**
 * @typedef {object} Searcher
 * @property {Unpacker} unpacker
 * @property {(path: string) => Range | undefined} openMember Of a thin archive.
 */

/**
 * @param {Range} range
 * @returns {Contents | null}
 */
function looseCodeObject(range) {
  if (!isCodeObject(range)) return null;
  const size = elfLayout(range)?.size;
  return size
    ? { places: [codeObjectAt(range.part(0, size))], size }
    : { places: [{ at: range.start, damage: "it is cut off or damaged" }], size: ELF_64.length };
}

/** @type {[signature: string, open: (range: Range, unpacker: Unpacker) => Contents | null][]} */
const CONTAINERS = [
  [ELF_64, looseCodeObject],
  [BUNDLE, bundleContents],
  [COMPRESSED_BUNDLE, compressedBundleContents],
  [FAT_BINARY, fatBinaryContents],
];
const LONGEST_SIGNATURE = BUNDLE.length;
const FIRST_WORDS = CONTAINERS.map(([signature]) =>
  [0, 1, 2, 3].reduce((word, i) => word | (signature.charCodeAt(i) << (8 * i)), 0),
);

/** How many bytes `isBinary` needs. */
export const HEAD_SIZE = 64;
const BITCODE = "BC\xc0\xde";
/** What Clang's newer driver wraps a device's code in. */
const OFFLOAD_BINARY = "\x10\xff\x10\xad";
const WINDOWS_PROGRAMS = ["MZ\x90\0", "MZx\0"];
const FILE_SIGNATURES = [ELF, ARCHIVE, THIN_ARCHIVE, ...WINDOWS_PROGRAMS, OFFLOAD_BINARY, BUNDLE, FAT_BINARY];

/**
 * Whether a file is of a kind in which a compiler leaves a GPU's code.
 * @param {Uint8Array} head Its first bytes, or all.
 */
export function isBinary(head) {
  const fields = new Fields(head);
  const isCompressed = fields.startWith(COMPRESSED_BUNDLE) && head[5] === 0;
  return isCompressed || FILE_SIGNATURES.some((signature) => fields.startWith(signature));
}

/** The next container is mostly near, so the search reads little at first. */
const [FIRST_WINDOW, LARGEST_WINDOW] = [8 * 1024, 1024 * 1024];

/**
 * The offset of the next four bytes with which a container starts, or the length.
 * @type {(bytes: Uint8Array, from: number) => number}
 */
function nextCandidate(bytes, from) {
  const [a, b, c, d] = FIRST_WORDS;
  for (let at = from, word = 0; at < bytes.length; at++) {
    word = (word >>> 8) | (bytes[at] << 24);
    if (word === a || word === b || word === c || word === d) return at - 3;
  }
  return bytes.length;
}

/**
 * The first container at or after `from`, and whether only zeros lie before it.
 * @param {Range} range
 * @param {number} from
 * @param {Unpacker} unpacker
 * @returns {{ at: number, contents?: Contents, isBlank: boolean }}
 */
function nextContainer(range, from, unpacker) {
  let isBlank = true;
  for (let start = from, size = FIRST_WINDOW; start < range.size; size = Math.min(2 * size, LARGEST_WINDOW)) {
    const bytes = range.bytes(start, size + LONGEST_SIGNATURE);
    for (
      let at = nextCandidate(bytes, 0);
      at < Math.min(size, bytes.length);
      at = nextCandidate(bytes, at + 1)
    ) {
      const fields = new Fields(bytes.subarray(at));
      const open = CONTAINERS.find(([signature]) => fields.startWith(signature))?.[1];
      const contents = open?.(range.part(start + at), unpacker);
      if (contents)
        return { at: start + at, contents, isBlank: isBlank && !bytes.subarray(0, at).some(Boolean) };
    }
    isBlank &&= !bytes.subarray(0, size).some(Boolean);
    start += size;
  }
  return { at: range.size, isBlank };
}

/**
 * @param {Range} range
 * @param {Unpacker} unpacker
 * @param {boolean} isPacked It holds only containers, with zeros between them. Other bytes are then one that is lost.
 * @returns {Generator<Place>}
 */
function* scan(range, unpacker, isPacked) {
  for (let from = 0, mayBeLost = isPacked; from < range.size; ) {
    const { at, contents, isBlank } = nextContainer(range, from, unpacker);
    if (mayBeLost && !isBlank)
      yield { at: range.start + from, damage: "it is damaged, or of a newer kind than we know" };
    if (!contents) return;
    yield* contents.places;
    mayBeLost = isPacked && !contents.goesOn && !contents.places.some(({ damage }) => damage);
    from = at + contents.size;
  }
}

const PACKED_SECTIONS = /^(\.hip_fatbin|\.nv_fatbin|__nv_relfatbin)$/;
/** Before linking these hold bitcode, or more rarely a code object. */
const UNLINKED_SECTIONS = /^(\.llvm\.offloading$|__CLANG_OFFLOAD_BUNDLE__(?!host-))/;
const SECTION_IS_CODE = 4;

/**
 * @param {Range} range
 * @param {Unpacker} unpacker
 * @returns {Generator<Place>}
 */
function* scanUnlinked(range, unpacker) {
  let isEmpty = true;
  for (const place of scan(range, unpacker, false)) {
    isEmpty = false;
    yield place;
  }
  if (isEmpty) yield { at: range.start, unread: NOT_LINKED };
}

/**
 * @param {Range} file
 * @param {Unpacker} unpacker
 * @returns {Generator<Place>}
 */
function* searchHostElf(file, unpacker) {
  const sections = elfLayout(file)?.sections();
  if (!sections?.length) yield* scan(file, unpacker, false);
  if (!sections)
    yield { at: file.start, damage: "the file is cut off or damaged, so GPU code of it may be lost" };
  let end = 0;
  for (const { name, range, flags } of sections?.sort((a, b) => a.range.start - b.range.start) ?? []) {
    const isForGpu = PACKED_SECTIONS.test(name) || UNLINKED_SECTIONS.test(name);
    if (!isForGpu && (flags & SECTION_IS_CODE || /^\.(debug_|rela?\.|(dyn|sym|str))/.test(name))) continue;
    // Sections that overlap are searched once.
    const rest = range.part(Math.max(0, end - range.start));
    end = Math.max(end, range.start + range.size);
    if (UNLINKED_SECTIONS.test(name)) yield* scanUnlinked(rest, unpacker);
    else yield* scan(rest, unpacker, PACKED_SECTIONS.test(name));
  }
}

/**
 * @param {Range} file No archive.
 * @param {Unpacker} unpacker
 * @returns {Iterable<Place>}
 */
function searchFile(file, unpacker) {
  const head = file.fields(0, HEAD_SIZE);
  if (isCodeObject(file)) return [codeObjectAt(file)];
  if (head.startWith(ELF_64)) return searchHostElf(file, unpacker);
  if (head.startWith(OFFLOAD_BINARY)) return scanUnlinked(file, unpacker);
  if (head.startWith(BITCODE)) return isGpuBitcode(file) ? [{ at: file.start, unread: NOT_LINKED }] : [];
  const isPacked = [BUNDLE, COMPRESSED_BUNDLE, FAT_BINARY].some((signature) => head.startWith(signature));
  return scan(file, unpacker, isPacked);
}

/**
 * Bitcode ends in a table of strings, which has its triple and the names of a host's symbols for GPU code.
 * @param {Range} file
 */
function isGpuBitcode(file) {
  const end = new TextDecoder("latin1").decode(file.bytes(Math.max(0, file.size - LARGEST_WINDOW)));
  return /amdgcn-amd-|nvptx64-nvidia-|__(hip|cuda)RegisterFatBinary/.test(end);
}

/**
 * @param {Range} file
 * @param {Searcher} searcher
 * @returns {Generator<Place>}
 */
export function* placesIn(file, { unpacker, openMember }) {
  const head = file.fields(0, HEAD_SIZE);
  if (!head.startWith(ARCHIVE) && !head.startWith(THIN_ARCHIVE)) return yield* searchFile(file, unpacker);
  for (const member of membersOf(file)) {
    if ("damage" in member) return yield member;
    const { at, name, range = openMember(name) } = member;
    if (!range)
      yield { at, member: name, unread: "the path of this object, which is not at hand; give the object" };
    else for (const place of searchFile(range, unpacker)) yield { ...place, at, member: name };
  }
}
