// Which files of a folder to read, and in what order. Paths have "/" between their parts.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/**
 * @typedef {object} ChosenFile
 * @property {string} path
 * @property {number} rank Lower tells more. Of the files in a folder that hold one build, the best is listed.
 * @property {boolean} expected Whether it is an error if the file holds no kernel.
 * @property {boolean} [ifCode] Its name tells nothing, so it is read only if its first bytes are a binary's or a listing's.
 */

/** The best first: what the compiler really made, with its comments on spills, and then what tells less. */
const FORMS = [
  { ending: /\.amdgcn$/, expected: true },
  { ending: /\.(s|asm|isa)$/i, expected: true },
  { ending: /\.(hsaco|co|cubin)$/, expected: true, binary: true },
  { ending: /\.(out|o|obj|a|hipfb|fatbin|so(\.\d+)*)$/, expected: false, binary: true },
  { ending: null, expected: false, binary: true, ifCode: true },
  { ending: /\.(sass|mir|kpack)$/, expected: true },
  // These are not read, and reading them says so.
  { ending: /\.(amdgcn|s|sass|hsaco|co|cubin)\.(zst|xz|bz2|lz4)$/, expected: true },
  { ending: /\.(txt|log|opt\.yaml)$/, expected: false },
  { ending: /\.ptx$/, expected: false },
];
const ANY_NAME = FORMS.findIndex(({ ending }) => !ending);

/** What else Triton keeps, a linker's and CMake's notes, and macOS's notes on a file. */
const NO_MACHINE_CODE =
  /\.(json|ttir|ttgir|llir|source)$|\.resolution\.txt$|(^|\/)(CMakeLists\.txt|CMakeCache\.txt|\._[^/]*)$/;

/**
 * Triton writes each file under such a name, and renames it when it is whole.
 * @param {string} path
 */
export const isBeingWritten = (path) => /(^|[./])tmp\.pid_[^/]*(\/[^/]*)?$/.test(path);

/** @param {string} path */
const withoutGzip = (path) => path.replace(/\.gz$/, "");

/** @param {string} path */
function rankOf(path) {
  const found = FORMS.findIndex(({ ending }) => ending?.test(withoutGzip(path)));
  return found < 0 ? ANY_NAME : found;
}

/**
 * By its name alone.
 * @param {string} path
 */
export const mayBeBinary = (path) => FORMS[rankOf(path)].binary && !NO_MACHINE_CODE.test(withoutGzip(path));

/** How much of a file with a name that tells nothing is looked at. */
export const SNIFFED_BYTES = 1024;

/** How the vendors' tools begin assembly and a disassembly. */
const LISTING_START =
  /^\s*\.amdgcn_target\s+"|\sfile format elf64-amdgpu\s*$|^\s*(code for sm_\d+|\.headerflags\s+@|\.target\s+sm_\w+\s+\.elftype)/m;

/** @param {Uint8Array} head */
export const startsAsListing = (head) => LISTING_START.test(legacyHookDecode(head));

/** @param {string} path */
export const stemOf = (path) => withoutGzip(path).replace(/\.[^./]*$/, "");

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const isPtx = (path) => withoutGzip(path).endsWith(".ptx");

/**
 * A file that the user named. It is always read, and no other takes its place.
 * @param {string} path
 * @returns {ChosenFile}
 */
export const namedFile = (path) => ({ path, rank: -1, expected: true });

/**
 * Every file that may hold a kernel, the best first. No name shows that two are one build.
 * @param {string[]} paths All the files in a folder and in those below it.
 * @returns {ChosenFile[]}
 */
export function chooseFiles(paths) {
  const all = new Set(paths);
  const chosen = paths.flatMap((path) => {
    const name = withoutGzip(path);
    const rank = rankOf(path);
    const { expected, ifCode } = FORMS[rank];
    if (NO_MACHINE_CODE.test(name) || isBeingWritten(path)) return [];
    // Beside its original, a gzipped file is as a lesser form: listed only if it differs.
    const isCopy = name !== path && all.has(name);
    return { path, rank: isCopy ? rank + 0.5 : rank, expected, ...(ifCode && { ifCode }) };
  });
  return chosen.sort((a, b) => a.rank - b.rank || (a.path < b.path ? -1 : 1));
}
