// What users paste into a docs page or a comment.
import { encodeFragment, LONGEST_ADDRESS } from "../../wasm/api/permalink.js";
import { attributesOf } from "../embed/attributes.js";
import { attachedTexts } from "../embed/inline-text.js";

/** @import { State } from "../state/store.js" */
/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/**
 * For HTML, also where it stands in Markdown. That ends a block of HTML at a blank line, and some of its
 * readers first expand tabs, change line ends and look for fences.
 * @param {string} text
 */
const escapeHtml = (text) =>
  text.replace(
    /[&<>"\t\r`~]|\n(?= *\n)/g,
    (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`,
  );

/** @param {string} name A file of the site. */
export const siteAddress = (name) => new URL(name, location.href).href;

/** @param {State} state */
export function elementSnippet(state) {
  const attributes = attributesOf(state).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
  const attached = attachedTexts(state).map(
    ({ attribute, name, text }) =>
      `<pre hidden ${attribute}="${escapeHtml(name)}">${escapeHtml(`\n${text}`)}</pre>`,
  );
  // HTML drops the line break after <pre>, so lines keep their numbers. Markdown leaves alone what is in a <div>.
  return `<script type="module" src="${escapeHtml(siteAddress("embed.js"))}"></script>
<div><next-use${attributes.join("")}><pre>${escapeHtml(`\n${state.mir}`)}</pre>${attached.join("")}</next-use></div>`;
}

/**
 * Null when not every browser would load it.
 * @param {State} state
 */
export function iframeSnippet(state) {
  const address = siteAddress("embed.html") + encodeFragment(state);
  if (address.length > LONGEST_ADDRESS) return null;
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
