// Which files of a folder to read. A compiler leaves each kernel in several forms, and one is enough.
// Paths have "/" between their parts.

/**
 * @typedef {object} ChosenFile
 * @property {string} path
 * @property {number} rank Lower is better. Within a folder, a kernel is taken from the best files that have it.
 * @property {boolean} expected Whether it is an error if the file holds no kernel.
 */

/** The best first: what the compiler really made, with its comments on spills, and then what tells less. */
const FORMS = [
  { ending: /\.amdgcn$/, expected: true },
  { ending: /\.(s|asm|isa)$/i, expected: true },
  { ending: /\.(hsaco|co)$/, expected: true, binary: true },
  { ending: /\.(out|o|a|hipfb|so(\.\d+)*)$/, expected: false, binary: true },
  { ending: /\.mir$/, expected: true },
  { ending: /\.(txt|log)$/, expected: false },
];

/** The host's half of what -save-temps leaves, its linker's notes, and what is never a compiler's output. */
const NEVER = /-host-[^/]*$|\.resolution\.txt$|(^|\/)(CMakeLists\.txt|CMakeCache\.txt|\._[^/]*)$/;

/** @param {string} path */
const withoutGzip = (path) => path.replace(/\.gz$/, "");

/** @param {string} path */
export const stemOf = (path) => withoutGzip(path).replace(/\.[^./]*$/, "");

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * A file that the user named. It is always read, and no other takes its place.
 * @param {string} path
 * @returns {ChosenFile}
 */
export const namedFile = (path) => ({ path, rank: -1, expected: true });

/**
 * The files worth reading, the best first. Of those with one stem, such as attn.amdgcn and attn.hsaco, only the
 * best form is.
 * @param {string[]} paths All the files in a folder and in those below it.
 * @returns {ChosenFile[]}
 */
export function chooseFiles(paths, { binaries = true } = {}) {
  const all = new Set(paths);
  const candidates = paths.flatMap((path) => {
    const rank = FORMS.findIndex(({ ending }) => ending.test(withoutGzip(path)));
    const isCopy = path.endsWith(".gz") && all.has(withoutGzip(path));
    const isWanted = rank >= 0 && !NEVER.test(path) && !isCopy && (binaries || !FORMS[rank].binary);
    return isWanted ? [{ path, rank, expected: FORMS[rank].expected }] : [];
  });
  candidates.sort((a, b) => a.rank - b.rank || (a.path < b.path ? -1 : 1));
  /** @type {Map<string, number>} */
  const bestRanks = new Map();
  return candidates.filter(({ path, rank, expected }) => {
    if (expected && !bestRanks.has(stemOf(path))) bestRanks.set(stemOf(path), rank);
    return rank === (bestRanks.get(stemOf(path)) ?? rank);
  });
}
