import { css, html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { AXIS_HEIGHT, Axis, STEP_WIDTH } from "./chart-axis.js";
import { paintLife, paintStrip, stripStyles } from "./chart-painter.js";
import { HEADROOM, stripsOf } from "./chart-strips.js";
import { bankName, curveName } from "./format.js";
import { common } from "./theme.js";
import { define, drag, runKey, View } from "./view.js";

/** @import { Strip } from "./chart-strips.js" */
/** @import { Bands } from "../../wasm/api/types/fill.js" */

/** Beside the strips, for the names of curves and of lines. */
const LEFT = 88;

/** The chart without its legend: the strips, the cursor, and the peaks and budgets to take hold of. */
export class Plot extends View {
  static properties = {
    adjustable: { type: Boolean },
    stack: { attribute: false },
    pointed: { attribute: false },
  };
  static styles = [
    common,
    stripStyles,
    css`
      :host { display: block; position: relative; }
      .plot, svg { position: absolute; inset: 0; width: 100%; height: 100%; overflow: clip; }
      .plot { cursor: crosshair; touch-action: pan-y; user-select: none; }
      .label { paint-order: stroke; stroke: var(--surface); stroke-width: 3px; stroke-linejoin: round; }
      .cursor { stroke: var(--accent); stroke-width: 1.5; }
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
    this.adjustable = false;
    /** @type {Bands | null} Those of the leading strip. */
    this.stack = null;
    /** @type {string | null} The band to bring out. */
    this.pointed = null;
  }

  focus() {
    this.find(".plot").focus();
  }

  /** Null when there is nothing to draw, or nowhere yet. */
  #layOut() {
    const { result, plan } = this.session;
    // On a phone the budgets' handles lie over the curves, which could not spare the room.
    const hasHandles = (this.adjustable || plan.value) && this.size.width > 480;
    const width = this.size.width - LEFT - (hasHandles ? 78 : 12);
    if (!result?.outline.rowCount || width <= 0) return null;
    return {
      axis: new Axis(result, LEFT, width),
      strips: stripsOf(result, this.session, this.size.height - AXIS_HEIGHT),
    };
  }

  render() {
    const { session, stack, pointed } = this;
    const { result, focusRow, plan, verdict, forecast, bank } = session;
    const { axis, strips = [] } = this.#layOut() ?? {};
    const row = focusRow ?? 0;
    const figures = strips.map((strip) => `${curveName(strip)} ${strip.values[row]}`);
    // Curves take a pass over all rows, so a cursor or a budget line moves without them.
    const frame = [result, this.size, axis?.width];
    const curves = [...frame, plan.value, verdict, forecast, bank, stack, pointed];
    return html`<div class="plot" role="slider" tabindex="0" aria-label="Selected instruction" aria-valuemin="0"
        aria-valuemax=${Math.max(0, (result?.outline.rowCount ?? 0) - 1)} aria-valuenow=${row}
        aria-valuetext=${axis ? `Line ${result?.profile.lines[row]}: ${figures.join(", ")}` : "None"}
        @pointerdown=${this.#scrub} @keydown=${this.#onKey}>
        <svg aria-hidden="true">
          ${guard(frame, () => axis?.render(this.size.height - AXIS_HEIGHT))}
          ${guard(curves, () => axis && strips.map((strip) => paintStrip(axis, strip, session, { stack, pointed })))}
          ${axis ? this.#cursor(axis, strips, row) : nothing}
        </svg>
      </div>
      ${axis && strips.map((strip) => this.#peak(axis, strip))}
      ${strips.map((strip) => this.#budget(strip))}`;
  }

  /**
   * @param {Axis} axis
   * @param {Strip} strip
   */
  #peak(axis, strip) {
    const { bank, summed, peak, peakRow, y } = strip;
    const x = axis.x(peakRow + 0.5);
    return html`<button class="peak ${this.tint(bank)} ${x > LEFT + axis.width - 70 ? "flipped" : ""}"
      aria-label="${curveName(strip)} peak ${peak}" title="Show what is live at the peak"
      .style=${`left:${x}px;top:${y(peak) - HEADROOM}px`} @click=${() => this.goToPeak(summed && strip.bank === axis.result.curveOf().bank ? null : bank)}>peak ${peak}</button>`;
  }

  /**
   * @param {Axis} axis
   * @param {Strip[]} strips
   * @param {number} row
   */
  #cursor(axis, strips, row) {
    const x = axis.x(row + 0.5);
    const [move] = axis.result.movesAt(row);
    const moved = move && (strips.find(({ banks }) => banks.includes(move.bank)) ?? strips[0]);
    return svg`<path class="cursor" d="M${x} ${HEADROOM}V${this.size.height - AXIS_HEIGHT}"/>
      ${moved ? paintLife(axis, moved, axis.result.spills.values[move.value]) : nothing}
      ${strips.map(
        ({
          bank,
          values,
          peakRow,
          bottom,
          y,
        }) => svg`<circle class=${this.tint(bank)} fill="currentColor" cx=${x} cy=${y(values[row])} r="3"/>
          <text class="label" x=${x + 6} y=${Math.min(y(values[row]) + 11, bottom - 2)}>${row === peakRow ? "" : values[row]}</text>`,
      )}`;
  }

  /** @param {Strip} strip */
  #budget({ bank, top, bottom, peak: curvePeak, most, y }) {
    const budget = this.state.budget[bank];
    const peak = this.session.result?.budgetPeak(bank) ?? 0;
    // What the curve holds at its peak that the budget does not cover.
    const aside = curvePeak - peak;
    const value = budget ?? peak;
    if (!peak || (!budget && !this.adjustable)) return nothing;
    const set = (/** @type {number} */ wanted) => {
      const { [bank]: _, ...others } = this.state.budget;
      const next = wanted > peak ? undefined : Math.max(1, wanted);
      if (next === this.state.budget[bank]) return;
      this.session.store.set({ budget: next ? { ...others, [bank]: next } : others, panel: "budget" });
    };
    const onMove = (/** @type {PointerEvent} */ event) =>
      set(
        Math.round(((bottom - event.clientY + this.getBoundingClientRect().top) / (bottom - top)) * most) -
          aside,
      );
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
      aria-label="${bankName(bank)} budget" aria-valuemin="1" aria-valuemax=${Math.max(Math.floor(most), value)} aria-valuenow=${value}
      aria-valuetext=${budget ?? "None"} title="Drag down to see what would be spilled" .style=${`top:${y(value + aside)}px`}
      @pointerdown=${(/** @type {PointerEvent} */ event) => drag(event, onMove)}
      @keydown=${(/** @type {KeyboardEvent} */ event) => runKey(event, keys)}><span>↕ ${budget ?? "budget"}</span></div>`;
  }

  /**
   * A pixel may stand for many rows, and then the one meant is the highest: the one that was drawn.
   * @param {PointerEvent} down
   */
  #scrub(down) {
    const { axis, strips = [] } = this.#layOut() ?? {};
    if (!axis) return;
    const { left, top } = this.getBoundingClientRect();
    const { values } = strips.find(({ bottom }) => down.clientY - top <= bottom) ?? strips[0];
    const pick = (/** @type {PointerEvent} */ { clientX }) => {
      const x = clientX - left;
      let best = axis.rowAt(x);
      for (let row = axis.rowAt(x - STEP_WIDTH); row <= axis.rowAt(x + STEP_WIDTH); row++)
        if (values[row] > values[best]) best = row;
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

define("nextuse-plot", Plot);
