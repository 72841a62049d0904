import { css, html, nothing, svg } from "lit";
import { Query } from "../state/query.js";
import { bankName, signed } from "../views/format.js";
import { failure, Panel } from "../views/panel.js";
import { trafficSigns } from "../views/spilled.js";
import { define } from "../views/view.js";
import "./comparison.js";

/** @import { PassHistory } from "../../wasm/api/types/comparison.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

const PLOT = { width: 320, height: 54, top: 16 };

/**
 * Where there are spills, the register file that they are in leads, and not the one with the biggest jump.
 * @param {PassHistory} history
 */
function banksOf({ shownBanks, spilling, passes }) {
  const most = (/** @type {Bank} */ bank) =>
    passes.reduce((peak, { pressure }) => Math.max(peak, pressure[bank] ?? 0), 0);
  const spilled = (/** @type {Bank} */ bank) =>
    Number(passes.some(({ pressure, peaks }) => Number(pressure[bank]) > Number(peaks[bank]?.need)));
  const banks = shownBanks.filter(most);
  return spilling ? banks.sort((a, b) => spilled(b) * most(b) - spilled(a) * most(a)) : banks;
}

/**
 * A spill takes a value out of the registers and leaves the pressure as it is, so that drop is no jump.
 * @param {PassHistory["passes"]} passes
 * @param {number} at
 * @param {Bank} bank
 */
function stepOf(passes, at, bank) {
  const { pressure, change, jumps, stored, reloaded } = passes[at];
  const earlier = passes[at - 1] ?? passes[at];
  const by = (pressure[bank] ?? 0) - (earlier.pressure[bank] ?? 0);
  const spills = stored !== earlier.stored || reloaded !== earlier.reloaded;
  return { by, spills, isJump: jumps.includes(bank) && by === change[bank] };
}

/** Which pass of a log made the spills, and the peak pressure after each, above a comparison of two of them. */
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
    const banks = history ? banksOf(history) : [];
    return html`<section aria-label="Pass to pass" aria-busy=${busy || this.#history.pending}>
      <h2>Pass to pass</h2>
      ${failure(this.#history)}
      ${this.#history.pending ? html`<progress aria-label="Measuring every pass"></progress>` : nothing}
      <p class="muted" ?hidden=${isLog}>Paste the log of <code>llc -print-after-all</code> to see which pass raised the peak.</p>
      ${history && this.#finding(history)}
      ${history ? [banks.map((bank) => this.#chart(history, bank)), this.#changes(history, banks)] : nothing}
      ${this.warnings("left out", history?.diagnostics ?? [])}
    </section>
    <nextuse-comparison .session=${this.session}></nextuse-comparison>`;
  }

  /** @param {PassHistory} history */
  #finding(history) {
    const finding = history.spilling ?? history.biggestJump;
    if (!finding) return html`<p>No pass raises a peak.</p>`;
    const at = history.passes.findIndex(({ index }) => index === finding.after);
    return html`<p><b>${finding.message}</b> <button class="link" @click=${() => this.#pick(history, at)}>See it</button></p>`;
  }

  /**
   * Shows a dump, and compares it with the one before, or with the same dump of a second text.
   * @param {PassHistory} history
   * @param {number} at
   */
  #pick({ passes }, at) {
    const entry = this.session.contents?.functions[passes[at]?.index];
    if (!entry) return;
    const { other, side } = this.state;
    this.session.show(entry, { before: null, after: null, [other === null ? "after" : side]: entry.index });
  }

  /**
   * @param {PassHistory} history
   * @param {Bank} bank
   */
  #chart(history, bank) {
    const { passes } = history;
    const needs = passes.map((pass) => pass.pressure[bank] ?? 0);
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
    const jumps = passes.map((_, i) => {
      const { by, isJump } = stepOf(passes, i, bank);
      if (!isJump) return nothing;
      const labelled = i * step >= free;
      if (labelled) free = i * step + 28;
      const x = (i + 0.5) * step;
      return svg`<g data-at=${i}><circle cx=${x} cy=${y(needs[i])} r="3" fill="currentColor"/>
        <text x=${x} y=${y(needs[i]) - 5} text-anchor="middle">${labelled ? signed(by) : ""}</text></g>`;
    });
    return html`<h3 class=${this.tint(bank)}>${bankName(bank)} <span class="muted">up to ${most}</span></h3>
      <svg class=${this.tint(bank)} role="img" aria-label="${bankName(bank)} peak by pass" viewBox="0 0 ${PLOT.width} ${PLOT.height}" @click=${onClick}>
        <path class="area" d="M0 ${PLOT.height}${needs.map((need) => `V${y(need)}h${step}`).join("")}V${PLOT.height}"/>
        <rect class="shown" x=${shown * step} width=${shown < 0 ? 0 : step} height=${PLOT.height}/>${jumps}
      </svg>`;
  }

  /**
   * Only the passes that changed a peak or the spills: most change none.
   * @param {PassHistory} history
   * @param {Bank[]} banks
   */
  #changes(history, banks) {
    const { passes } = history;
    const steps = passes.map((_, i) => banks.map((bank) => stepOf(passes, i, bank)));
    const changed = [...passes.keys()].filter(
      (i) => i === 0 || steps[i].some(({ by, spills }) => by || spills),
    );
    const row = (/** @type {number} */ i) => {
      const { index, number, pass, changedBy, pressure, recounted } = passes[i];
      const cells = banks.map((bank, at) => {
        const { by, isJump } = steps[i][at];
        if (isJump)
          return html`<td class="number ${this.tint(bank)}"><b>${by > 0 ? "▲" : "▼"}${signed(by)} ${pressure[bank]}</b></td>`;
        const title = recounted.includes(bank) ? "Another kind of register is counted from here on" : nothing;
        return html`<td class="number" title=${title}><span class="muted">${by ? signed(by) : ""}</span> ${pressure[bank] ?? 0}</td>`;
      });
      return html`<tr aria-current=${index === this.session.result?.entry.index}>
        <td class="clip"><button class="link" title=${changedBy ?? pass ?? nothing} @click=${() => this.#pick(history, i)}>${number}. ${changedBy ?? pass ?? "dump"}</button></td>
        ${cells}${history.spilling ? html`<td class="number error">${trafficSigns(passes[i])}</td>` : nothing}
      </tr>`;
    };
    return html`<table aria-label="Passes that changed a peak">
      <thead><tr><th>Pass (▲▼ jumps)</th>${banks.map((bank) => html`<th class="number">${bankName(bank)}</th>`)}
        ${history.spilling ? html`<th class="number">Spills</th>` : nothing}</tr></thead>
      <tbody>${changed.slice(0, this.limit("passes")).map(row)}</tbody>
    </table>${this.more("passes", changed.length)}`;
  }
}

define("nextuse-passes", Passes);
