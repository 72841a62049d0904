// What a comparison leads with: the two verdicts, and the change by source line, which holds where values cannot be matched.
import { css, html, nothing } from "lit";
import { signed } from "../views/format.js";
import { sourceLine } from "../views/source-files.js";

/** @import { Panel } from "../views/panel.js" */
/** @import { Comparison, Sizes } from "../../wasm/api/types/comparison.js" */

export const changeStyles = css`
  .verdicts { display: grid; grid-template-columns: 48px minmax(0, 1fr); gap: 6px 0; margin: 0; align-items: baseline; }
  .verdicts dd { margin: 0; }
  .verdicts b { font-size: 13px; }
  .verdicts :is(.spills, .cannot-launch) { color: var(--error); }
  .verdicts .tight { color: var(--warning); }
  .verdicts .fits { color: var(--green); }
  tfoot { border-top: 1px solid var(--line); }
  tfoot :is(th, td) { font-weight: 600; }
  th.clip { max-width: 0; width: 100%; }
  th.clip code { display: block; padding-bottom: 3px; font-size: 11px; overflow: hidden; text-overflow: ellipsis; }
`;

/**
 * A summary that starts with its headline has that picked out.
 * @param {string} outcome
 * @param {string} headline
 * @param {string} summary
 */
const lead = (outcome, headline, summary) =>
  html`<b class=${outcome}>${headline}</b>${summary.startsWith(headline) ? summary.slice(headline.length) : `. ${summary}`}`;

/** @param {Comparison} comparison */
export function twoVerdicts({ verdicts: { before, after } }) {
  const shared = before.assumed.filter((sentence) => after.assumed.includes(sentence));
  const side = (
    /** @type {string} */ label,
    /** @type {typeof before} */ { outcome, headline, summary, assumed },
  ) =>
    html`<dt class="muted">${label}</dt><dd>${lead(outcome, headline, summary)}
      <span class="muted">${assumed.filter((sentence) => !shared.includes(sentence)).join(" ")}</span></dd>`;
  return html`<section role="group" aria-label="Verdicts">
    <dl class="verdicts">${side("Before", before)}${side("After", after)}</dl>
    ${shared.length ? html`<p class="muted">${shared.join(" ")}</p>` : nothing}
  </section>`;
}

/**
 * By kind of value, where a side has no source lines.
 * @param {Panel} panel
 * @param {Comparison} comparison
 */
export function changeOfFill(panel, { fill }) {
  if (!fill) return nothing;
  const title = `Change by ${fill.lines.length ? "source line" : "kind of value"}`;
  /** @type {(Sizes & { label: string, file?: string | null, lineBefore?: number | null, lineAfter?: number | null })[]} */
  const parts = fill.lines.length ? fill.lines : fill.kinds;
  const figures = (/** @type {Sizes} */ { before, after, change }) =>
    [before, after, signed(change)].map((figure) => html`<td class="number">${figure}</td>`);
  return html`<section><h2>${title}</h2>
    <table aria-label=${title}>
      <thead><tr><th>Pressure at the peak</th>${["Before", "After", "Change"].map((name) => html`<th class="number">${name}</th>`)}</tr></thead>
      <tbody>${parts.slice(0, panel.limit("fill")).map((part) => {
        // The attached source goes with the side on show.
        const line = panel.state.side === "after" ? part.lineAfter : part.lineBefore;
        const code = sourceLine(panel.state.sources, { file: part.file, line });
        return html`<tr><th scope="row" class="clip" title=${code ?? part.label}>${part.label}${code ? html`<code class="muted">${code}</code>` : nothing}</th>${figures(part)}</tr>`;
      })}</tbody>
      <tfoot><tr><th scope="row">All</th>${figures(fill)}</tr></tfoot>
    </table>${panel.more("fill", parts.length)}</section>`;
}
