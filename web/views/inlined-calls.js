import { html, nothing } from "lit";
import { sourceText } from "./format.js";

/** @import { Panel } from "./panel.js" */
/** @import { InlinedCall } from "../../wasm/api/types/fill.js" */

const DEEPEST_INDENT = 12;

/**
 * A source line, opened into the calls that were inlined below it.
 * @param {Panel} panel
 * @param {string} key The line's.
 * @param {InlinedCall[]} calls
 */
export function inlinedCalls(panel, key, calls) {
  if (!calls.length) return nothing;
  const list = `calls of ${key}`;
  const row = (/** @type {InlinedCall} */ { file, line, label, depth, size, spilled, text }) => html`<tr>
    <td class="number"><b>${size}</b></td><td class="number error">${spilled || nothing}</td>
    <td class="clip" title=${label} .style=${`padding-left:${Math.min(depth, DEEPEST_INDENT) + 1}ch`}>
      ${sourceText(file && line ? { file, line } : null)} <code class="muted">${text}</code></td></tr>`;
  return html`<table aria-label="Inlined calls">
    <thead><tr><th class="number">Size</th><th class="number">Spilled</th><th>Defined in the inlined code at</th></tr></thead>
    <tbody>${calls.slice(0, panel.limit(list)).map(row)}</tbody>
  </table>${panel.more(list, calls.length)}`;
}
