// The two sides of a comparison. The input on show may be either one.

/** @import { State } from "./store.js" */

/** @typedef {{ text: string | null, name: string | null, launch: State["launch"] }} Side */

/** @type {Partial<State>} */
export const NO_COMPARISON = {
  other: null,
  otherName: null,
  otherLaunch: {},
  otherFiles: {},
  side: "before",
  before: null,
  after: null,
};

/**
 * @param {State} state
 * @returns {{ before: Side, after: Side }}
 */
export function sidesOf({ mir, name, launch, other, otherName, otherLaunch, side }) {
  const [shown, second] = [
    { text: mir, name, launch },
    { text: other, name: otherName, launch: otherLaunch },
  ];
  return side === "after" ? { before: second, after: shown } : { before: shown, after: second };
}

/** @param {Side} side */
export const asOther = ({ text, name, launch }) => ({ other: text, otherName: name, otherLaunch: launch });

/**
 * What a rebuilt kernel takes over from the comparison on show: it comes after, and the baseline stays.
 * @param {State} earlier
 * @returns {Partial<State>}
 */
export const asNextBuild = (earlier) =>
  earlier.other === null ? {} : { ...asOther(sidesOf(earlier).before), side: "after" };

/**
 * Before becomes after, and the input on show stays.
 * @param {State} state
 * @returns {Partial<State>}
 */
export const swapped = ({ side, before, after, files, otherFiles }) => ({
  side: side === "after" ? "before" : "after",
  before: after,
  after: before,
  ...(Object.keys(otherFiles).length > 0 && { files: otherFiles, otherFiles: files }),
});
