// What users paste into a docs page or a comment.
import { encodeFragment } from "../../wasm/api/permalink.js";

/** @import { LinkState } from "../../wasm/api/permalink.js" */
/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** @param {unknown} text */
const escapeHtml = (text) => String(text).replace(/[&<>"]/g, (character) => ENTITIES[character]);

/** @param {string} name A file of the site. */
export const siteAddress = (name) => new URL(name, location.href).href;

/**
 * @param {LinkState} state
 * @param {FunctionEntry | undefined} entry The function on show.
 */
export function elementSnippet(state, entry) {
  // The element tells apart two dumps from one pass by the line.
  const isRepeat = Boolean(state.occurrence);
  const attributes = Object.entries({
    function: state.function,
    pass: isRepeat ? null : state.pass,
    model: state.model === "auto" ? null : state.model,
    view: state.view === "table" ? null : state.view,
    line: state.line ?? (isRepeat ? entry?.line : null),
    register: state.register,
  }).flatMap(([name, value]) => (value ? [` ${name}="${escapeHtml(value)}"`] : []));
  // HTML drops the line break after <pre>, so lines keep their numbers.
  return `<script type="module" src="${escapeHtml(siteAddress("embed.js"))}"></script>
<next-use${attributes.join("")}><pre>
${escapeHtml(state.mir)}</pre></next-use>`;
}

/** @param {LinkState} state */
export function iframeSnippet(state) {
  const address = siteAddress("embed.html") + encodeFragment(state);
  return `<iframe src="${escapeHtml(address)}" title="Next-use distances" width="100%" height="420" style="border:1px solid #8886" loading="lazy"></iframe>`;
}

/**
 * @param {string} link
 * @param {FunctionEntry | undefined} entry
 */
export function markdownLink(link, entry) {
  const name = entry?.name.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~|$!]/g, "\\$&");
  const target = link.replaceAll("(", "%28").replaceAll(")", "%29");
  return `[Next-use distances${name ? ` of ${name}` : ""}](${target})`;
}
