// What a search of a binary finds.
import { MOST_MEGABYTES } from "../text.js";

/** @import { Range } from "./range.js" */

/**
 * A code object; or what is damaged; or GPU code in a form that has no registers to count.
 * @typedef {object} Place
 * @property {number} at Its offset in the file, or that of what it is packed in.
 * @property {string} [member] Of an archive.
 * @property {string} [target] Where that is known without reading it.
 * @property {() => Uint8Array} [read] May throw a `Damage`.
 * @property {string} [damage]
 * @property {string} [unread]
 */

/**
 * @typedef {object} Contents Of a container.
 * @property {Place[]} places
 * @property {number} size How many bytes the search may pass over.
 * @property {boolean} [goesOn] It is longer than that, and does not say how long.
 */

export class Damage extends Error {}

/** @param {number} size Of what is to be held in memory at once. */
export function checkSize(size) {
  if (size > MOST_MEGABYTES * 1e6)
    throw new Damage(
      `it comes to ${Math.ceil(size / 1e6)} MB, which is over the limit of ${MOST_MEGABYTES} MB`,
    );
}

/**
 * @param {Range} range
 * @param {string} [target]
 * @returns {Place}
 */
export const codeObjectAt = (range, target) => ({
  at: range.start,
  target,
  read() {
    checkSize(range.size);
    return range.bytes();
  },
});

export const NOT_LINKED =
  "GPU code that is not compiled yet, as from -fgpu-rdc or -flto; give the linked program or library";
