// A select's options for functions or passes, a page at a time, so that the page's size does not follow the input's.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";

/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */

export const MOST_LISTED = 200;

/**
 * The page of the list that holds `chosen`, and where it starts.
 * @param {FunctionEntry[]} entries
 * @param {FunctionEntry | undefined} chosen
 */
export function pageOf(entries, chosen) {
  const at = chosen ? Math.max(0, entries.indexOf(chosen)) : 0;
  const first = at - (at % MOST_LISTED);
  return { first, listed: entries.slice(first, first + MOST_LISTED) };
}

/**
 * Each option's value is an entry's index. The two at the ends lead to the pages on either side.
 * @param {FunctionEntry[]} entries
 * @param {FunctionEntry | undefined} chosen
 * @param {(entry: FunctionEntry, place: number) => string} textOf `place` counts from 1.
 */
export function entryOptions(entries, chosen, textOf) {
  const { first, listed } = pageOf(entries, chosen);
  const end = first + listed.length;
  const option = (/** @type {FunctionEntry | undefined} */ entry, /** @type {string} */ text) =>
    entry ? html`<option value=${entry.index} .selected=${live(entry === chosen)}>${text}</option>` : nothing;
  return [
    option(entries[first - 1], `… ${first} earlier`),
    listed.map((entry, i) => option(entry, textOf(entry, first + i + 1))),
    option(entries[end], `… ${entries.length - end} more`),
  ];
}
