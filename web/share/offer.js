// What a link, a snippet or a one-file HTML holds, and the words that tell the user so.
import { ATTACHED_KEYS, DEFAULT_STATE, isSet, pick } from "../state/store.js";
import { plural } from "../views/format.js";

/** @import { Key, State } from "../state/store.js" */
/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */

const MOST_NAMED = 4;
/** @type {Partial<Record<Key, Key[]>>} What means nothing without an attached text, and so stays at home with it. */
const DEPENDENTS = { other: ["before", "after", "otherLaunch", "otherName", "side"], files: ["file"] };

/** @param {string} text */
export function lengthOf(text) {
  let count = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return plural(count, "line");
}

/** @param {Record<string, string>} files */
function listOf(files) {
  const paths = Object.keys(files);
  const tops = [...new Set(paths.map((path) => path.replace(/\/.*/s, "/")))];
  return `${plural(paths.length, "file")} (${tops.slice(0, MOST_NAMED).join(", ")}${tops.length > MOST_NAMED ? ", …" : ""})`;
}

/**
 * The texts that are attached to the main one. Each goes along unasked only while it is on show, and source never.
 * @param {State} state
 * @returns {{ key: Key, name: string, isUsual: boolean }[]}
 */
export function attachments(state) {
  const showsKernels = state.maximized === "kernels";
  /** @type {Record<string, () => { name: string, isUsual: boolean }>} */
  const describe = {
    other: () => ({
      name: `The second input${state.otherName ? `, ${state.otherName}` : ""}, ${lengthOf(state.other ?? "")}`,
      isUsual: showsKernels ? !isSet(state, "files") : ["passes", "compare"].includes(state.panel ?? ""),
    }),
    files: () => ({
      name: `The kernels that were opened with it: ${listOf(state.files)}`,
      isUsual: showsKernels,
    }),
    otherFiles: () => ({ name: `The second folder: ${listOf(state.otherFiles)}`, isUsual: showsKernels }),
    sources: () => ({ name: `Your source: ${Object.keys(state.sources).join(", ")}`, isUsual: false }),
  };
  return ATTACHED_KEYS.filter((key) => isSet(state, key)).map((key) => ({ key, ...describe[key]() }));
}

/**
 * What Share leaves out until the user says otherwise.
 * @param {State} state
 */
export const usuallyWithheld = (state) =>
  attachments(state).flatMap(({ key, isUsual }) => (isUsual ? [] : [key]));

/**
 * @param {State} state
 * @param {Key[]} withheld
 * @returns {State}
 */
export function withhold(state, withheld) {
  const keys = withheld.flatMap((key) => (isSet(state, key) ? [key, ...(DEPENDENTS[key] ?? [])] : []));
  return { ...state, ...pick(DEFAULT_STATE, keys) };
}

/**
 * The state less what it names in vain, such as a function since renamed, or a line that holds a comment.
 * @param {State} state
 * @param {FunctionEntry} entry The function on show.
 * @returns {State}
 */
export function asShown(state, entry) {
  const { line } = state;
  return {
    ...state,
    ...(state.function === entry.name ? {} : { function: null }),
    ...(state.pass === entry.pass ? {} : { pass: null, occurrence: 0 }),
    ...(line !== null && entry.line <= line && line <= entry.lastLine ? {} : { line: null, offset: 0 }),
  };
}
