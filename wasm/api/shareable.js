// What leaves in a link, a snippet or a one-file HTML: of each text, only what is analysed.
import { stemOf } from "./kernels/files.js";
import { launchOf } from "./kernels/triton.js";

/** @import { LinkState } from "./permalink.js" */
/** @import { FunctionEntry } from "./types/queries.js" */

/**
 * The lines of a text that its results depend on, without folders' names and embedded source.
 * @typedef {object} Excerpt
 * @property {string} text
 * @property {[first: number, count: number][]} runs The lines that it has, as they were numbered.
 * @property {number} functionCount
 * @property {number} linesLeftOut
 * @property {boolean} isRedacted
 */

/**
 * Asks the core, in this thread or another. Gives null for a text without functions.
 * @typedef {(text: string, index?: number) => Promise<{ excerpt: Excerpt | null } | null>} Cutter
 */

/**
 * How to turn a state into the one that is shared. It holds until one of the state's texts changes.
 * @typedef {object} Packing
 * @property {Partial<LinkState>} replaced
 * @property {Excerpt["runs"]} runs Of `mir`.
 * @property {number} linesLeftOut Of all the texts.
 * @property {boolean} isRedacted
 */

/** Why what is analysed cannot be had on its own. */
export class Inseparable extends Error {}

/**
 * As few of the items as are enough, found by halving. All of them are.
 * @template T
 * @param {T[]} items
 * @param {(kept: T[]) => Promise<boolean>} isEnough
 */
async function fewest(items, isEnough) {
  let kept = items;
  for (let size = items.length; size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0)
    for (let at = 0; at < kept.length; ) {
      const rest = kept.toSpliced(at, size);
      if (await isEnough(rest)) kept = rest;
      else at += size;
    }
  return kept;
}

/**
 * The keys of a JSON object, or else the words of a text, that are enough.
 * @param {string} path
 * @param {string} text
 * @param {(text: string) => Promise<boolean>} isEnough
 */
async function leastOf(path, text, isEnough) {
  /** @type {<T>(items: T[], join: (items: T[]) => string) => Promise<string>} */
  const least = async (items, join) => join(await fewest(items, (kept) => isEnough(join(kept))));
  if (await isEnough("")) return "";
  if (/\.json(\.gz)?$/.test(path))
    return least(Object.entries(JSON.parse(text)), (entries) => JSON.stringify(Object.fromEntries(entries)));
  const lines = await least(text.split("\n"), (kept) => kept.join("\n"));
  return least(lines.match(/\S+\s*/g) ?? [], (words) => words.join(""));
}

/**
 * Cuts the files that were read beside a kernel down to what gives its settings.
 * @param {string} path The kernel's.
 * @param {Record<string, string>} beside By path.
 */
async function leastBeside(path, beside) {
  const settingsFrom = (/** @type {Record<string, string>} */ files) =>
    launchOf(path, (name) => files[name] ?? files[`${name}.gz`] ?? null).then(
      JSON.stringify,
      () => "damaged",
    );
  const wanted = await settingsFrom(beside);
  const kept = { ...beside };
  for (const [name, text] of Object.entries(beside))
    kept[name] = await leastOf(
      name,
      text,
      async (part) => (await settingsFrom({ ...kept, [name]: part })) === wanted,
    );
  return kept;
}

class Packer {
  linesLeftOut = 0;
  isRedacted = false;
  /** @type {Map<string, Excerpt | null>} The text on show is one of its folder's too. */
  #known = new Map();
  #cut;

  /** @param {Cutter} cut */
  constructor(cut) {
    this.#cut = cut;
  }

  /**
   * Null for a text without functions.
   * @param {string} text
   * @param {string} name For a message.
   * @param {number} [index]
   */
  async excerptOf(text, name, index) {
    if (this.#known.has(text)) return this.#known.get(text) ?? null;
    const found = await this.#cut(text, index);
    if (found && !found.excerpt)
      throw new Inseparable(`${name} cannot be parted from the text around it without changing its results`);
    const excerpt = found?.excerpt ?? null;
    this.#known.set(text, excerpt);
    this.linesLeftOut += excerpt?.linesLeftOut ?? 0;
    this.isRedacted ||= Boolean(excerpt?.isRedacted);
    return excerpt;
  }

  /**
   * A file without functions keeps its name, by which the table says that it was not read.
   * @param {Record<string, string>} files
   */
  async folderOf(files) {
    const kept = Object.fromEntries(Object.keys(files).map((path) => [path, ""]));
    /** @type {Map<string, string[]>} */
    const byStem = new Map();
    for (const path of Object.keys(files))
      byStem.set(stemOf(path), [...(byStem.get(stemOf(path)) ?? []), path]);
    for (const paths of byStem.values()) {
      for (const path of paths)
        kept[path] = (await this.excerptOf(files[path], `the code in '${path}'`))?.text ?? "";
      const [kernel, others] = [paths.find((path) => kept[path]), paths.filter((path) => !kept[path])];
      const beside = Object.fromEntries(others.map((path) => [path, files[path]]));
      if (kernel) Object.assign(kept, await leastBeside(kernel, beside));
    }
    return kept;
  }
}

/**
 * @param {LinkState} state With the texts that are to go along.
 * @param {Cutter} cut
 * @param {FunctionEntry} [only] Leaves out the other functions of `mir`, but for those that it calls.
 * @returns {Promise<Packing>}
 * @throws {Inseparable}
 */
export async function packingOf(state, cut, only) {
  const packer = new Packer(cut);
  const main = await packer.excerptOf(state.mir, only ? `'${only.name}'` : "the code", only?.index);
  if (!main) throw new Inseparable("nothing in the input is analysed");
  const isNamed = only && main.functionCount > 1;
  const replaced = {
    mir: main.text,
    ...(state.other && {
      other: (await packer.excerptOf(state.other, "the second input's code"))?.text ?? null,
    }),
    ...(state.files && { files: await packer.folderOf(state.files) }),
    ...(state.otherFiles && { otherFiles: await packer.folderOf(state.otherFiles) }),
    ...(only && {
      function: isNamed ? only.name : null,
      pass: null,
      occurrence: 0,
      before: null,
      after: null,
    }),
  };
  return { replaced, runs: main.runs, linesLeftOut: packer.linesLeftOut, isRedacted: packer.isRedacted };
}

/**
 * The number that a line has in an excerpt. One that was left out stands for the next.
 * @param {Excerpt["runs"]} runs
 * @param {number} line
 */
function lineIn(runs, line) {
  let before = 0;
  for (const [first, count] of runs) {
    if (line < first + count) return before + Math.max(0, line - first) + 1;
    before += count;
  }
  return null;
}

/**
 * @template {LinkState} State
 * @param {State} state
 * @param {Packing} packing
 * @returns {State}
 */
export const packed = (state, { replaced, runs }) => ({
  ...state,
  ...replaced,
  line: state.line ? lineIn(runs, state.line) : null,
});

/**
 * What a packing leaves out, as a phrase; empty if nothing.
 * @param {Packing} packing
 */
export function describeLeftOut({ linesLeftOut: count, isRedacted }) {
  const lines = count === 1 ? "1 line that is" : `${count.toLocaleString("en")} lines that are`;
  const parts = [count && `${lines} not analysed`, isRedacted && "folders' names and embedded source"];
  return parts.filter(Boolean).join("; ");
}
