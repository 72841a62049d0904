import { css, html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { AXIS_HEIGHT, Axis, STEP_WIDTH } from "./chart-axis.js";
import { bankName, plural } from "./format.js";
import { common } from "./theme.js";
import { define, drag, runKey, View } from "./view.js";

/** @import { Result } from "../state/result.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/**
 * A bank's strip of the chart, which has a scale of its own.
 * @typedef {{ bank: Bank, top: number, bottom: number, peak: number, most: number, y: (need: number) => number }} Strip
 */

/** Beside the strips, for the names of banks and of lines. */
const LEFT = 88;
/** Above each strip, for the peak's label. */
const HEADROOM = 18;
const LABEL_HEIGHT = 11;

/** Each bank's need along the function. With the attribute `adjustable`, each offers a budget line to drag, set or not. */
export class Chart extends View {
  static styles = [
    common,
    css`
      :host { display: block; position: relative; min-height: 0; background: var(--surface); }
      figure, .plot, svg { position: absolute; inset: 0; width: 100%; height: 100%; overflow: clip; }
      .plot { cursor: crosshair; touch-action: pan-y; user-select: none; }
      text { font-size: 11px; fill: currentColor; }
      .label { paint-order: stroke; stroke: var(--surface); stroke-width: 3px; stroke-linejoin: round; }
      .strong { font-weight: 600; }
      .area { fill: currentColor; fill-opacity: 0.16; stroke: currentColor; stroke-width: 1; }
      .planned { fill: currentColor; fill-opacity: 0.3; }
      .loops { fill: var(--loop); }
      .loop-bar { fill: var(--loop-line); }
      .rule { stroke: var(--line); }
      .threshold { stroke: var(--edge); stroke-dasharray: 1 3; }
      .cursor { stroke: var(--accent); stroke-width: 1.5; }
      .moves { stroke: var(--error); stroke-width: 1.5; }
      .threshold-label { font-size: 10px; }
      .peak { position: absolute; min-height: 0; height: ${HEADROOM}px; padding: 0 2px 0 14px; border: 0; background: none; font-size: 11px; font-weight: 600; }
      .peak { translate: -6px; }
      .peak:hover { text-decoration: underline; }
      .peak::before { content: ""; position: absolute; left: 2px; bottom: 2px; border: solid transparent; border-width: 7px 4px 0; border-top-color: currentColor; }
      .peak.flipped { translate: calc(6px - 100%); padding: 0 14px 0 2px; }
      .peak.flipped::before { left: auto; right: 2px; }
      .budget { position: absolute; right: 4px; height: 0; font-size: 11px; cursor: ns-resize; touch-action: none; outline: 0; }
      .budget.set { left: ${LEFT}px; border-top: 1.5px dashed var(--error); }
      .budget.set::before { content: ""; position: absolute; inset: -5px 0; }
      .budget span {
        position: absolute; right: 0; top: -10px; width: 68px; line-height: 17px; text-align: center; user-select: none;
        color: var(--muted); background: var(--surface); border: 1px solid var(--line); border-radius: 9px;
      }
      .budget.set span { color: var(--error); border-color: currentColor; }
      .budget:focus-visible span { outline: 2px solid var(--accent); }
    `,
  ];

  constructor() {
    super();
    this.watchSize();
  }

  /** Null when there is nothing to draw, or nowhere yet. */
  get #axis() {
    const { result } = this.session;
    const width =
      this.size.width - LEFT - (this.hasAttribute("adjustable") || this.session.plan.value ? 78 : 12);
    return result?.outline.rowCount && width > 0 ? new Axis(result, LEFT, width) : null;
  }

  focus() {
    this.find(".plot").focus();
  }

  /**
   * @param {Result} result
   * @returns {Strip[]}
   */
  #strips({ banks, outline }) {
    const unit = (this.size.height - AXIS_HEIGHT - banks.length * HEADROOM) / (banks.length + 1.5);
    let bottom = 0;
    return banks.map((bank) => {
      const top = bottom + HEADROOM;
      const height = Math.max(1, unit * (bank === this.session.bank ? 2.5 : 1));
      const peak = outline.peaks[bank]?.need ?? 0;
      const most = peak || 1;
      bottom = top + height;
      return { bank, top, bottom, peak, most, y: (need) => top + height * (1 - Math.min(need, most) / most) };
    });
  }

  render() {
    const { result, busy, focusRow, plan, occupancy, bank } = this.session;
    const axis = this.#axis;
    const strips = axis ? this.#strips(axis.result) : [];
    const row = focusRow ?? 0;
    const needs = strips.map((strip) => `${bankName(strip.bank)} ${result?.profile.need[strip.bank]?.[row]}`);
    const drawn = [result, this.size, plan.value, occupancy.value, bank];
    return html`<figure aria-label="Register pressure" aria-busy=${busy || plan.pending} class=${this.session.stale ? "stale" : ""}>
      <div class="plot" role="slider" tabindex="0" aria-label="Selected instruction" aria-valuemin="0"
        aria-valuemax=${Math.max(0, (result?.outline.rowCount ?? 0) - 1)} aria-valuenow=${row}
        aria-valuetext=${axis ? `Line ${result?.profile.lines[row]}: ${needs.join(", ")}` : "None"}
        @pointerdown=${this.#scrub} @keydown=${this.#onKey}>
        <svg aria-hidden="true">
          ${guard(drawn, () => (axis ? [axis.render(this.size.height - AXIS_HEIGHT), strips.map((strip) => this.#strip(axis, strip))] : nothing))}
          ${axis ? this.#cursor(axis, strips, row) : nothing}
        </svg>
      </div>
      ${axis && strips.map((strip) => this.#peak(axis, strip))}
      ${strips.map((strip) => this.#budget(strip))}
    </figure>`;
  }

  /**
   * @param {Axis} axis
   * @param {Strip} strip
   */
  #strip(axis, strip) {
    const { bank, bottom, y } = strip;
    const planned = this.session.plan.value?.need[bank];
    return svg`<g class=${this.tint(bank)}>
      <text class="strong" x=${LEFT - 6} y=${bottom} text-anchor="end">${bankName(bank)}</text>
      <path class="rule" d="M${LEFT} ${bottom}h${axis.width}"/>
      <path class="area" d=${axis.steps(axis.result.profile.need[bank] ?? [], y)}/>
      ${planned?.length ? svg`<path class="planned" d=${axis.steps(planned, y)}/>${this.#moves(axis, strip)}` : nothing}
      ${bank === "vgpr" ? this.#thresholds(axis, strip) : nothing}
    </g>`;
  }

  /**
   * @param {Axis} axis
   * @param {Strip} strip
   */
  #peak(axis, { bank, top, peak }) {
    const x = axis.x((axis.result.outline.peaks[bank]?.row ?? 0) + 0.5);
    return html`<button class="peak ${this.tint(bank)} ${x > LEFT + axis.width - 70 ? "flipped" : ""}"
      aria-label="${bankName(bank)} peak ${peak}" title="Show what is live at the peak"
      .style=${`left:${x}px;top:${top - HEADROOM}px`} @click=${() => this.goToPeak(bank)}>peak ${peak}</button>`;
  }

  /**
   * A tick under the baseline for each spill, and one over it for each reload.
   * @param {Axis} axis
   * @param {Strip} strip
   */
  #moves(axis, { bank, bottom }) {
    const ticks = (this.session.plan.value?.spills ?? [])
      .filter((spill) => spill.bank === bank && spill.row !== null)
      .map(({ row, kind }) => `M${Math.round(axis.x(Number(row)))} ${bottom}v${kind === "spill" ? 4 : -6}`);
    return svg`<path class="moves" d=${[...new Set(ticks)].join("")}/>`;
  }

  /**
   * Each line has its label level with it, beside the strip. One that has no room for a label is left out.
   * @param {Axis} axis
   * @param {Strip} strip
   */
  #thresholds(axis, { peak, bottom, y }) {
    let free = -Infinity;
    const below = this.session.occupancy.value?.thresholds.filter(({ vgprs }) => vgprs <= peak) ?? [];
    return below.reverse().map(({ vgprs, waves }) => {
      if (y(vgprs) < free || y(vgprs) > bottom - LABEL_HEIGHT - 4) return nothing;
      free = y(vgprs) + LABEL_HEIGHT;
      return svg`<path class="threshold" d="M${LEFT - 3} ${y(vgprs)}h${axis.width + 3}"/>
        <text class="threshold-label muted" x=${LEFT - 6} y=${y(vgprs) + 3.5} text-anchor="end">≤ ${vgprs}: ${plural(waves, "wave")}</text>`;
    });
  }

  /**
   * @param {Axis} axis
   * @param {Strip[]} strips
   * @param {number} row
   */
  #cursor(axis, strips, row) {
    const x = axis.x(row + 0.5);
    return svg`<path class="cursor" d="M${x} ${HEADROOM}V${this.size.height - AXIS_HEIGHT}"/>${strips.map(
      ({ bank, bottom, y }) => {
        const need = axis.result.profile.need[bank]?.[row] ?? 0;
        return svg`<circle class=${this.tint(bank)} fill="currentColor" cx=${x} cy=${y(need)} r="3"/>
        <text class="label" x=${x + 5} y=${bottom - 3}>${need}</text>`;
      },
    )}`;
  }

  /** @param {Strip} strip */
  #budget({ bank, top, bottom, peak, most, y }) {
    const budget = this.state.budget[bank];
    const value = budget ?? peak;
    if (!budget && !this.hasAttribute("adjustable")) return nothing;
    const set = (/** @type {number} */ wanted) => {
      const { [bank]: _, ...others } = this.state.budget;
      const next = wanted > peak ? undefined : Math.max(1, wanted);
      if (next === this.state.budget[bank]) return;
      this.session.store.set({ budget: next ? { ...others, [bank]: next } : others, panel: "budget" });
    };
    const onMove = (/** @type {PointerEvent} */ event) =>
      set(Math.round(((bottom - event.clientY + this.getBoundingClientRect().top) / (bottom - top)) * most));
    const step = (/** @type {number} */ by) => () => set(Math.min(value, peak) + by);
    const keys = {
      ArrowUp: step(1),
      ArrowRight: step(1),
      ArrowDown: step(-1),
      ArrowLeft: step(-1),
      PageUp: step(8),
      PageDown: step(-8),
      Delete: step(Infinity),
    };
    return html`<div class="budget ${budget ? "set" : ""}" role="slider" tabindex="0" aria-orientation="vertical"
      aria-label="${bankName(bank)} budget" aria-valuemin="1" aria-valuemax=${Math.max(most, value)} aria-valuenow=${value}
      aria-valuetext=${budget ?? "None"} title="Drag down to see what would be spilled" .style=${`top:${y(value)}px`}
      @pointerdown=${(/** @type {PointerEvent} */ event) => drag(event, onMove)}
      @keydown=${(/** @type {KeyboardEvent} */ event) => runKey(event, keys)}><span>↕ ${budget ?? "budget"}</span></div>`;
  }

  /**
   * A pixel may stand for many rows, and then the one meant is the highest: the one that was drawn.
   * @param {PointerEvent} down
   */
  #scrub(down) {
    const axis = this.#axis;
    if (!axis) return;
    const { result } = axis;
    const { left, top } = this.getBoundingClientRect();
    const strip = this.#strips(result).find(({ bottom }) => down.clientY - top <= bottom);
    const need = result.profile.need[strip?.bank ?? this.session.bank] ?? [];
    const rowAt = (/** @type {number} */ x) => axis.rowAt(x - left);
    const pick = (/** @type {PointerEvent} */ { clientX }) => {
      let best = rowAt(clientX);
      for (let row = rowAt(clientX - STEP_WIDTH); row <= rowAt(clientX + STEP_WIDTH); row++)
        if (need[row] > need[best]) best = row;
      this.session.select(best);
    };
    pick(down);
    drag(down, pick);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { session } = this;
    const leap = Math.ceil((session.result?.outline.rowCount ?? 0) / 20);
    const move = (/** @type {number} */ by) => () => session.select((session.focusRow ?? 0) + by);
    runKey(event, {
      ArrowRight: move(1),
      ArrowLeft: move(-1),
      PageDown: move(leap),
      PageUp: move(-leap),
      Home: move(-Infinity),
      End: move(Infinity),
    });
  }
}

define("nextuse-chart", Chart);
