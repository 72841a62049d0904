import { css, html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { bankName } from "./format.js";
import { common } from "./theme.js";
import { clamp, define, drag, runKey, View } from "./view.js";

/** @import { Result } from "../state/result.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/**
 * A bank's strip of the chart, which has a scale of its own.
 * @typedef {{ bank: Bank, top: number, bottom: number, peak: number, most: number, y: (need: number) => number }} Strip
 */

const LEFT = 48;
const AXIS_HEIGHT = 18;
/** Narrower steps than this many pixels would draw a long function as a comb. */
const STEP_WIDTH = 3;
/** Above each strip, for the peak's label. */
const HEADROOM = 17;

/**
 * The greatest value in each of at most `columns` runs, so that no peak falls between pixels.
 * @param {ArrayLike<number>} values
 * @param {number} columns
 */
function greatestByColumn(values, columns) {
  const count = Math.min(values.length, Math.max(1, Math.floor(columns)));
  const greatest = new Array(count).fill(0);
  for (let i = 0; i < values.length; i++) {
    const column = Math.floor((i * count) / values.length);
    greatest[column] = Math.max(greatest[column], values[i]);
  }
  return greatest;
}

/** Each bank's need along the function. With the attribute `adjustable`, each has a budget line to drag. */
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

  get #width() {
    return Math.max(1, this.size.width - LEFT - (this.hasAttribute("adjustable") ? 78 : 12));
  }

  /** @param {number} row */
  #x(row) {
    return LEFT + (row / (this.session.result?.outline.rowCount || 1)) * this.#width;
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
    const { result, busy, row, plan, occupancy, bank } = this.session;
    const strips = result?.outline.rowCount && this.size.width ? this.#strips(result) : [];
    const needs = strips.map(
      (strip) => `${bankName(strip.bank)} ${result?.profile.need[strip.bank]?.[row ?? 0]}`,
    );
    const drawn = [result, this.size, plan.value, occupancy.value, bank];
    return html`<figure aria-label="Register pressure" aria-busy=${busy || plan.pending} class=${this.session.stale ? "stale" : ""}>
      <div class="plot" role="slider" tabindex="0" aria-label="Selected instruction" aria-valuemin="0"
        aria-valuemax=${Math.max(0, (result?.outline.rowCount ?? 0) - 1)} aria-valuenow=${row ?? 0}
        aria-valuetext=${strips.length ? `Line ${result?.profile.lines[row ?? 0]}: ${needs.join(", ")}` : "None"}
        @pointerdown=${this.#scrub} @keydown=${this.#onKey}>
        <svg aria-hidden="true">
          ${guard(drawn, () => (result && strips.length > 0 ? [this.#axis(result), strips.map((strip) => this.#strip(result, strip))] : nothing))}
          ${result && row !== null && strips.length ? this.#cursor(result, strips, row) : nothing}
        </svg>
      </div>
      ${this.hasAttribute("adjustable") ? strips.map((strip) => this.#budget(strip)) : nothing}
    </figure>`;
  }

  /**
   * @param {ArrayLike<number>} values By row.
   * @param {(value: number) => number} y
   */
  #steps(values, y) {
    const columns = greatestByColumn(values, this.#width / STEP_WIDTH);
    const step = this.#width / columns.length;
    const path = columns.map((value, i) =>
      value === columns[i + 1] ? "" : `V${y(value).toFixed(1)}H${(LEFT + (i + 1) * step).toFixed(1)}`,
    );
    return `M${LEFT} ${y(0)}${path.join("")}V${y(0)}`;
  }

  /**
   * Loops, darker as they nest, and the names of some blocks.
   * @param {Result} result
   */
  #axis({ outline, blockOfRow }) {
    const floor = this.size.height - AXIS_HEIGHT;
    const depths = blockOfRow.map((block) => outline.blocks[block].loopDepth);
    const loops = [1, 2, 3, 4].map(
      (level) => svg`<path class="loops" d=${this.#steps(depths, (depth) => (depth >= level ? 0 : floor))}/>`,
    );
    let free = 0;
    const names = outline.blocks.flatMap(({ name, firstRow, rowCount, loopDepth }) => {
      const x = this.#x(firstRow);
      if (!rowCount || x < free || x > this.size.width - 50) return [];
      free = x + 72;
      return svg`<path class="rule" d="M${x} ${floor}v14"/><text class="muted" x=${x + 3} y=${floor + 14}>${name}${loopDepth ? " ↻" : ""}</text>`;
    });
    return [
      loops,
      svg`<path class="loop-bar" d=${this.#steps(depths, (depth) => floor + 1 + (depth ? 2 : 0))}/>`,
      names,
    ];
  }

  /**
   * @param {Result} result
   * @param {Strip} strip
   */
  #strip({ outline, profile }, strip) {
    const { bank, top, bottom, peak, y } = strip;
    const planned = this.session.plan.value?.need[bank];
    const x = this.#x((outline.peaks[bank]?.row ?? 0) + 0.5);
    const flipped = x > LEFT + this.#width - 70;
    return svg`<g class=${bank}>
      <text class="strong" x="8" y=${(top + bottom) / 2 + 4}>${bank.toUpperCase()}</text>
      <path class="rule" d="M${LEFT} ${bottom}h${this.#width}"/>
      <path class="area" d=${this.#steps(profile.need[bank] ?? [], y)}/>
      ${planned?.length ? svg`<path class="planned" d=${this.#steps(planned, y)}/>${this.#moves(strip)}` : nothing}
      ${bank === "vgpr" ? this.#thresholds(strip) : nothing}
      <path fill="currentColor" d="M${x} ${top - 2}l-4 -7h8z"/>
      <text class="label strong" x=${x + (flipped ? -8 : 8)} y=${top - 4} text-anchor=${flipped ? "end" : "start"}>peak ${peak}</text>
    </g>`;
  }

  /**
   * A tick under the baseline for each spill, and one over it for each reload.
   * @param {Strip} strip
   */
  #moves({ bank, bottom }) {
    const ticks = (this.session.plan.value?.spills ?? [])
      .filter((spill) => spill.bank === bank && spill.row !== null)
      .map(({ row, kind }) => `M${Math.round(this.#x(Number(row)))} ${bottom}v${kind === "spill" ? 4 : -6}`);
    return svg`<path class="moves" d=${[...new Set(ticks)].join("")}/>`;
  }

  /** @param {Strip} strip */
  #thresholds({ peak, y }) {
    let free = -Infinity;
    const below = this.session.occupancy.value?.thresholds.filter(({ vgprs }) => vgprs <= peak) ?? [];
    return below.reverse().map(({ vgprs, waves }) => {
      const labelled = y(vgprs) >= free;
      if (labelled) free = y(vgprs) + 12;
      return svg`<path class="threshold" d="M${LEFT} ${y(vgprs)}h${this.#width}"/>
        ${labelled ? svg`<text class="label muted" x=${LEFT + 4} y=${y(vgprs) + 11}>≤ ${vgprs}: ${waves} waves</text>` : nothing}`;
    });
  }

  /**
   * @param {Result} result
   * @param {Strip[]} strips
   * @param {number} row
   */
  #cursor({ profile }, strips, row) {
    const x = this.#x(row + 0.5);
    return svg`<path class="cursor" d="M${x} ${HEADROOM}V${this.size.height - AXIS_HEIGHT}"/>${strips.map(
      ({ bank, bottom, y }) => {
        const need = profile.need[bank]?.[row] ?? 0;
        return svg`<circle class=${bank} fill="currentColor" cx=${x} cy=${y(need)} r="3"/>
        <text class="label" x=${x + 5} y=${bottom - 3}>${need}</text>`;
      },
    )}`;
  }

  /** @param {Strip} strip */
  #budget({ bank, top, bottom, peak, most, y }) {
    const budget = this.state.budget[bank];
    const value = budget ?? peak;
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
    const { result } = this.session;
    if (!result?.outline.rowCount) return;
    const { left, top } = this.getBoundingClientRect();
    const strip = this.#strips(result).find(({ bottom }) => down.clientY - top <= bottom);
    const need = result.profile.need[strip?.bank ?? this.session.bank] ?? [];
    const rowAt = (/** @type {number} */ x) =>
      clamp(Math.floor(((x - left - LEFT) / this.#width) * need.length), 0, need.length - 1);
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
    const move = (/** @type {number} */ by) => () => session.select((session.row ?? 0) + by);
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
