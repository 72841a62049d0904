import { css, html, nothing } from "lit";
import { bankName, distanceMeaning, distanceText, plural } from "./format.js";
import { Grid } from "./grid.js";
import { clamp, define } from "./view.js";

/** @import { Spill, SpillPlan } from "../../wasm/api/types/budget.js" */
/** @import { LiveRegister, Row } from "../../wasm/api/types/queries.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

const LEAST_WIDTH = 560;
/** About what a register and its distance take, which tells how many to ask for. */
const ITEM_WIDTH = 44;
const CHARACTER_WIDTH = 7.3;

/** The distances by instruction. */
export class Table extends Grid {
  static styles = [
    ...Grid.styles,
    css`
      [role="row"] > .depth { width: 34px; padding: 0; color: var(--loop-line); text-align: center; }
      .depth.in { background: var(--loop); }
      [role="row"] > .text { flex: 6 1 0; min-width: 0; }
      @container (width < 1000px) { .detail { font-size: 0; line-height: 0; } }
      /* What does not fit wraps out of sight whole, since a number cut short would be misread. */
      [role="row"] > .others { position: relative; flex: 4 1 0; min-width: 0; display: flex; flex-wrap: wrap; column-gap: 4px; }
      .pressure { width: 42px; text-align: right; }
      [role="gridcell"].pressure {
        background: linear-gradient(color-mix(in srgb, currentColor 11%, transparent) 0 0) 100% 0 / calc(var(--share) * 38px) 100% no-repeat;
      }
      .peak { font-weight: 700; }
      .furthest { min-width: calc(var(--furthest-length) * ${CHARACTER_WIDTH}px + 20px); }
      .more { margin-left: auto; color: var(--muted); }
      [role="gridcell"].furthest { font-weight: 700; }
      .furthest.unfolded { max-width: 45%; }
      .item { display: inline-block; padding: 0 3px; line-height: 18px; margin: 2px 0; vertical-align: top; }
      .item.chosen { outline-width: 1px; }
      .lanes { font-weight: 400; }
      .spills { width: 112px; color: var(--error); }
      /* On a phone the furthest register stays in sight, and the inspector has the others. */
      @container (width < ${LEAST_WIDTH}px) {
        [role="row"] > :is(.depth, .others) { display: none; }
        [role="row"] > :is(.pressure, .furthest) { padding: 0 3px; }
        .pressure { width: 34px; }
        .furthest { min-width: calc(var(--furthest-length) * ${CHARACTER_WIDTH}px + 12px); }
        .spills { width: 64px; }
      }
    `,
  ];

  /** @type {{ plan: SpillPlan | null, byRow: Map<number | null, Spill[]> }} */
  #spills = { plan: null, byRow: new Map() };

  #othersWidth = 0;

  get #banks() {
    const { filter, result } = this.session;
    return filter.bank ? [filter.bank] : (result?.banks ?? []);
  }

  windowStyle() {
    const lengthOf = (/** @type {LiveRegister} */ live) =>
      `${live.register} ${distanceText(live, this.state.raw)}`.length;
    const lengths = this.rows.value?.flatMap((row) => row.distances.slice(0, 1).map(lengthOf)) ?? [];
    return `${super.windowStyle()};--furthest-length:${Math.max(10, ...lengths)}`;
  }

  render() {
    const { live, filter, plan } = this.session;
    const { first, count } = this.page;
    const limit = Math.ceil((this.viewport.width * 0.3) / ITEM_WIDTH) + 2;
    const ask = live?.outline.rowCount && this.viewport.height;
    this.rows.want(
      [live, first, count, filter, limit],
      ask ? () => live.rows(first, count, { ...filter, limit }) : null,
    );
    this.#indexSpills(plan.value);
    const heading = (/** @type {string} */ classes, /** @type {string} */ text, title = "") =>
      html`<div role="columnheader" class=${classes} title=${title || nothing}>${text}</div>`;
    return this.renderGrid({
      width: this.size.width < LEAST_WIDTH ? 0 : LEAST_WIDTH - 20,
      columnCount: 5 + this.#banks.length + (plan.value ? 1 : 0),
      header: [
        heading("block", "Block"),
        heading("depth", "Loop", "Loop depth"),
        heading("text", "Instruction"),
        plan.value
          ? heading("spills", "↓spill ↑reload", "What runs before the instruction to fit the budget")
          : nothing,
        this.#banks.map((bank) =>
          heading(`pressure ${bank}`, bank.toUpperCase(), "Pressure: what is live before the instruction"),
        ),
        heading("furthest", "Furthest", "The register whose next use is furthest"),
        heading("others", "Others", "↻ loop-weighted, ↗ loops left on the way, – left out by LLVM"),
      ],
      cells: (row) => this.#cells(row),
      step: (by) => this.#step(by),
    });
  }

  /** @param {SpillPlan | null} plan */
  #indexSpills(plan) {
    if (plan === this.#spills.plan) return;
    const byRow = new Map();
    for (const spill of plan?.spills ?? []) {
      if (!byRow.has(spill.row)) byRow.set(spill.row, []);
      byRow.get(spill.row).push(spill);
    }
    this.#spills = { plan, byRow };
  }

  /** @param {Row} row */
  #cells(row) {
    const depth = this.session.result?.outline.blocks[row.block].loopDepth;
    const hasFurthest = row.distances.length > 0 && row.distances[0].distance !== null;
    const others = row.distances.slice(hasFurthest ? 1 : 0);
    const unfolded =
      hasFurthest && row.distances[0].lanes && this.state.unfolded.includes(row.distances[0].register);
    const fitting = this.#countFitting(others);
    const more = row.liveCount - row.distances.length + others.length - fitting;
    return html`
      <div role="gridcell" class="depth ${depth ? "in" : ""}">${depth || nothing}</div>
      ${this.instructionCell(row)}
      ${this.#spills.plan ? this.#spillCell(this.#spills.byRow.get(row.row) ?? []) : nothing}
      ${this.#banks.map((bank) => this.#pressureCell(row, bank))}
      <div role="gridcell" class="furthest ${unfolded ? "unfolded" : ""}">
        ${hasFurthest ? this.#item(row.distances[0]) : nothing}
      </div>
      <div role="gridcell" class="others" title=${plural(row.liveCount, "live register")}>
        ${others.slice(0, fitting).map((live) => this.#item(live))}
        ${more ? html`<span class="more">+${more}</span>` : nothing}
        <span class="unseen">${others.slice(fitting).map((live) => `${live.register} ${distanceText(live, this.state.raw)} `)}</span>
      </div>
    `;
  }

  /**
   * How many of them there is room for beside the count of the rest.
   * @param {LiveRegister[]} others
   */
  #countFitting(others) {
    let room = this.#othersWidth - 4 * CHARACTER_WIDTH - 12;
    const tooMany = others.findIndex((live) => {
      room -= (live.register.length + distanceText(live, this.state.raw).length + 1) * CHARACTER_WIDTH + 10;
      return room < 0;
    });
    return tooMany < 0 ? others.length : tooMany;
  }

  updated() {
    super.updated();
    const width = this.find(".head .others").clientWidth;
    if (width !== this.#othersWidth) this.requestUpdate();
    this.#othersWidth = width;
  }

  /**
   * @param {Row} row
   * @param {Bank} bank
   */
  #pressureCell({ pressure, need }, bank) {
    const peak = this.session.result?.outline.peaks[bank]?.need || 1;
    return html`<div role="gridcell" class="pressure ${bank} ${need[bank] === peak ? "peak" : ""}"
      title="${bankName(bank)}: ${pressure[bank]} live before it, ${need[bank]} needed while it runs"
      .style=${`--share:${(pressure[bank] ?? 0) / peak}`}>${pressure[bank]}</div>`;
  }

  /** @param {Spill[]} spills */
  #spillCell(spills) {
    const listed = spills.slice(0, 20);
    const title = listed.map(({ kind, register, loopDepth, edge }) => {
      return `${kind} ${register} at loop depth ${loopDepth}${edge ? `, on the edge to ${edge.to}` : ""}`;
    });
    return html`<div role="gridcell" class="spills" title=${title.join("\n")}>
      ${listed.map(({ kind, register }) => html`<span data-register=${register}>${kind === "spill" ? "↓" : "↑"}${register}</span> `)}
    </div>`;
  }

  /** @param {LiveRegister} live */
  #item(live) {
    const { raw, register, unfolded } = this.state;
    const bank = this.session.result?.outline.registers[live.id].bank;
    const lanes = unfolded.includes(live.register) && live.lanes;
    return html`<span class="item ${live.register === register ? "chosen" : ""}" data-register=${live.register}
      title=${distanceMeaning(live)} @dblclick=${() => this.session.toggleLanes(live.register)}
      ><span class=${bank ?? ""}>${live.register}</span> ${distanceText(live, raw)}${
        lanes
          ? html` <span class="lanes muted">[${lanes.map((lane) => `${lane.subregister} ${distanceText(lane, raw)}`).join(", ")}]</span>`
          : nothing
      }</span> `;
  }

  /** @param {number} by */
  #step(by) {
    const row = this.rows.value?.find((other) => other.row === this.session.row);
    if (!row?.distances.length) return;
    const at = row.distances.findIndex((live) => live.register === this.state.register);
    const { register } = row.distances[clamp(at + by, 0, row.distances.length - 1)];
    this.session.store.set({ register, subregister: null });
  }
}

define("nextuse-table", Table);
