// The texts inside a <next-use>, from among what documentation tools wrap round them.

/** @import { State } from "../state/store.js" */

/** A <pre> with one of these attributes holds the file that it names, for this key of the state. */
const BY_NAME = /** @type {const} */ ([
  ["data-source", "sources"],
  ["data-file", "files"],
  ["data-other-file", "otherFiles"],
]);
const OTHER = "data-other";
const ATTACHED = [OTHER, ...BY_NAME.map(([attribute]) => attribute)].map((name) => `pre[${name}]`).join();

/** Line numbers and copy buttons, as Pygments, highlight.js and themes add them. */
const FURNITURE = ".linenos, .lineno, .linenodiv, .hljs-ln-numbers, button";
/** What a highlighter may put inside a <pre>. */
const MARKUP = "span, code, a, b, i, em, strong, mark, div, br, table, tbody, tr, td";

/** @param {string} text */
function dedent(text) {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [];
  const least = indents.reduce((width, indent) => Math.min(width, indent.length), indents[0]?.length ?? 0);
  return text.replace(new RegExp(`^[ \\t]{0,${least}}`, "gm"), "");
}

/** @param {HTMLElement} host */
export function inlineText(host) {
  const holder =
    [...host.querySelectorAll("pre")].find((pre) => !pre.closest(FURNITURE) && !pre.matches(ATTACHED)) ??
    host;
  const copy = document.createElement("div");
  for (const node of holder.childNodes) copy.appendChild(node.cloneNode(true));
  for (const part of copy.querySelectorAll(`${FURNITURE}, ${ATTACHED}`)) part.remove();
  // The parser has taken something like <def> for a tag, and the text is no longer what was written.
  const tag = copy.querySelector(`:not(${MARKUP})`);
  if (tag)
    throw new Error(`The code here holds <${tag.localName}>, which was read as HTML. Write each < as &lt;.`);
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  // HTML drops a line break just after <pre>, but not one after <code> or <next-use>.
  const isBarePre = holder !== host && holder.firstChild instanceof Text;
  const text = copy.textContent ?? "";
  return dedent(isBarePre ? text : text.replace(/^[ \t]*\n/, ""));
}

/**
 * @param {HTMLElement} host
 * @returns {Partial<State>}
 */
export function readAttached(host) {
  const byName = BY_NAME.map(([attribute, key]) => {
    const holders = [...host.querySelectorAll(`pre[${attribute}]`)];
    return [key, Object.fromEntries(holders.map((pre) => [pre.getAttribute(attribute), pre.textContent]))];
  });
  return { ...Object.fromEntries(byName), other: host.querySelector(`pre[${OTHER}]`)?.textContent ?? null };
}

/**
 * The reverse of `readAttached`.
 * @param {State} state
 */
export const attachedTexts = (state) => [
  ...(state.other === null ? [] : [{ attribute: OTHER, name: "", text: state.other }]),
  ...BY_NAME.flatMap(([attribute, key]) =>
    Object.entries(state[key]).map(([name, text]) => ({ attribute, name, text })),
  ),
];
