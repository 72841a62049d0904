import { css, html, nothing, svg } from "lit";
import { Query } from "../state/query.js";
import { bankName, signed } from "../views/format.js";
import { failure, Panel } from "../views/panel.js";
import { define } from "../views/view.js";
import "./comparison.js";

/** @import { PassHistory } from "../../wasm/api/types/comparison.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

const PLOT = { width: 320, height: 54, top: 16 };

/** Each bank's peak after each pass of a log, above a comparison of two of them. */
export class Passes extends Panel {
  static styles = [
    ...Panel.styles,
    css`
      svg { display: block; width: 100%; cursor: pointer; overflow: visible; }
      text { font-size: 10px; fill: currentColor; }
      .area { fill: currentColor; fill-opacity: 0.16; stroke: currentColor; stroke-width: 1.25; }
      .shown { fill: var(--accent); opacity: 0.25; }
      td.clip .link { max-width: 100%; overflow: hidden; text-overflow: ellipsis; }
    `,
  ];

  /** @type {Query<PassHistory>} */
  #history = new Query(this);

  render() {
    const { contents, engine, result, busy } = this.session;
    const name = result?.entry.name;
    const isLog = contents && result && this.session.isLog;
    const history = this.#history.want(
      [contents, name],
      isLog ? () => engine.call("analysis", contents.handle, "passes", name) : null,
    );
    const banks = history?.shownBanks ?? [];
    return html`<section aria-label="Pass to pass" aria-busy=${busy || this.#history.pending}>
      <h2>Peak after each pass</h2>
      ${failure(this.#history)}
      ${this.#history.pending ? html`<progress aria-label="Measuring every pass"></progress>` : nothing}
      <p class="muted" ?hidden=${isLog}>Paste the log of <code>llc -print-after-all</code> to see which pass raised the peak.</p>
      ${history && this.#biggestJump(history)}
      ${history ? [banks.map((bank) => this.#chart(history, bank)), this.#changes(history, banks)] : nothing}
      ${this.warnings("left out", history?.diagnostics ?? [])}
    </section>
    <nextuse-comparison .session=${this.session}></nextuse-comparison>`;
  }

  /** @param {PassHistory} history */
  #biggestJump(history) {
    const jump = history.biggestJump;
    if (!jump) return html`<p>No pass raises a peak.</p>`;
    const at = history.passes.findIndex(({ index }) => index === jump.after);
    return html`<p><b>${jump.message}</b> <button class="link" @click=${() => this.#pick(history, at)}>See it</button></p>`;
  }

  /**
   * Shows a dump, and compares it with the one before, or with the same dump of a second text.
   * @param {PassHistory} history
   * @param {number} at
   */
  #pick({ passes }, at) {
    const entry = this.session.contents?.functions[passes[at]?.index];
    if (!entry) return;
    const alone = this.state.other === null;
    this.session.show(
      entry,
      alone ? { before: null, after: entry.index } : { before: entry.index, after: null },
    );
  }

  /**
   * @param {PassHistory} history
   * @param {Bank} bank
   */
  #chart(history, bank) {
    const { passes } = history;
    const needs = passes.map((pass) => pass.peaks[bank]?.need ?? 0);
    const most = needs.reduce((a, b) => Math.max(a, b), 1);
    const step = PLOT.width / passes.length;
    const y = (/** @type {number} */ need) => PLOT.height - ((PLOT.height - PLOT.top) * need) / most;
    const shown = passes.findIndex((pass) => pass.index === this.session.result?.entry.index);
    const onClick = (/** @type {MouseEvent} */ event) => {
      const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      const marked = /** @type {Element} */ (event.target).closest("[data-at]")?.getAttribute("data-at");
      this.#pick(history, Number(marked ?? Math.floor(((event.clientX - left) / width) * passes.length)));
    };
    let free = 0;
    const jumps = passes.map(({ jumps, change }, i) => {
      if (!jumps.includes(bank)) return nothing;
      const labelled = i * step >= free;
      if (labelled) free = i * step + 28;
      const x = (i + 0.5) * step;
      return svg`<g data-at=${i}><circle cx=${x} cy=${y(needs[i])} r="3" fill="currentColor"/>
        <text x=${x} y=${y(needs[i]) - 5} text-anchor="middle">${labelled ? signed(change[bank] ?? 0) : ""}</text></g>`;
    });
    return html`<h3 class=${this.tint(bank)}>${bankName(bank)} <span class="muted">up to ${most}</span></h3>
      <svg class=${this.tint(bank)} role="img" aria-label="${bankName(bank)} peak by pass" viewBox="0 0 ${PLOT.width} ${PLOT.height}" @click=${onClick}>
        <path class="area" d="M0 ${PLOT.height}${needs.map((need) => `V${y(need)}h${step}`).join("")}V${PLOT.height}"/>
        <rect class="shown" x=${shown * step} width=${shown < 0 ? 0 : step} height=${PLOT.height}/>${jumps}
      </svg>`;
  }

  /**
   * Only the passes that changed a peak: most change none.
   * @param {PassHistory} history
   * @param {Bank[]} banks
   */
  #changes(history, banks) {
    const changed = [...history.passes.entries()].filter(
      ([i, { change }]) => i === 0 || Object.keys(change).length,
    );
    return html`<table aria-label="Passes that changed a peak">
      <thead><tr><th>Pass (▲▼ jumps)</th>${banks.map((bank) => html`<th class="number">${bankName(bank)}</th>`)}</tr></thead>
      <tbody>${changed.slice(0, this.limit("passes")).map(
        ([
          i,
          { index, number, pass, changedBy, peaks, change, jumps, recounted },
        ]) => html`<tr aria-current=${index === this.session.result?.entry.index}>
          <td class="clip"><button class="link" title=${changedBy ?? pass ?? nothing} @click=${() => this.#pick(history, i)}>${number}. ${changedBy ?? pass ?? "dump"}</button></td>
          ${banks.map((bank) => {
            const by = change[bank] ?? 0;
            const need = peaks[bank]?.need ?? 0;
            if (jumps.includes(bank))
              return html`<td class="number ${this.tint(bank)}"><b>${by > 0 ? "▲" : "▼"}${signed(by)} ${need}</b></td>`;
            const title = recounted.includes(bank)
              ? "Another kind of register is counted from here on"
              : nothing;
            return html`<td class="number" title=${title}><span class="muted">${by ? signed(by) : ""}</span> ${need}</td>`;
          })}
        </tr>`,
      )}</tbody>
    </table>${this.more("passes", changed.length)}`;
  }
}

define("nextuse-passes", Passes);
