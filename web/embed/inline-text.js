// The MIR inside a <next-use>, from among what documentation tools wrap round it.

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
  const holder = [...host.querySelectorAll("pre")].find((pre) => !pre.closest(FURNITURE)) ?? host;
  const copy = document.createElement("div");
  for (const node of holder.childNodes) copy.appendChild(node.cloneNode(true));
  for (const part of copy.querySelectorAll(FURNITURE)) part.remove();
  // The parser has taken something like <def> for a tag, and the text is no longer what was written.
  const tag = copy.querySelector(`:not(${MARKUP})`);
  if (tag)
    throw new Error(`The MIR here holds <${tag.localName}>, which was read as HTML. Write each < as &lt;.`);
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  // HTML drops a line break just after <pre>, but not one after <code> or <next-use>.
  const isBarePre = holder !== host && holder.firstChild instanceof Text;
  const text = copy.textContent ?? "";
  return dedent(isBarePre ? text : text.replace(/^[ \t]*\n/, ""));
}
