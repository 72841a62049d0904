import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import { bankName, curveName, distanceMeaning, distanceText, plural } from "./format.js";
import { Grid } from "./grid.js";
import { clamp, define } from "./view.js";

/** @import { Spill, SpillPlan } from "../../wasm/api/types/budget.js" */
/** @import { LiveRegister, Row } from "../../wasm/api/types/queries.js" */
/** @import { Curve } from "../state/curves.js" */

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
      [role="row"] > .pressure { width: 48px; padding-left: 0; text-align: right; }
      [role="gridcell"].pressure {
        background: linear-gradient(color-mix(in srgb, currentColor 11%, transparent) 0 0) 100% 0 / calc(var(--share) * 38px) 100% no-repeat;
      }
      [role="row"] > .pressure.several { width: 72px; }
      .peak { font-weight: 700; }
      .furthest { min-width: calc(var(--furthest-length) * ${CHARACTER_WIDTH}px + 20px); }
      .more { margin-left: auto; color: var(--muted); }
      [role="gridcell"].furthest { font-weight: 700; }
      .furthest.unfolded { max-width: 45%; }
      .item { display: inline-block; padding: 0 3px; line-height: 18px; margin: 2px 0; vertical-align: top; }
      .item.chosen { outline-width: 1px; }
      .lanes { font-weight: 400; }
      .spills { width: 112px; color: var(--error); }
      /* On a phone the furthest register and the selected one stay in sight, and the inspector has the others. */
      @container (width < ${LEAST_WIDTH}px) {
        [role="row"] > :is(.depth, .others:not(.selecting)) { display: none; }
        [role="row"] > .others { flex: none; width: 84px; padding: 0; }
        [role="row"] > :is(.pressure, .furthest) { padding: 0 3px; }
        [role="row"] > .pressure { width: 34px; }
        .furthest { min-width: calc(var(--furthest-length) * ${CHARACTER_WIDTH}px + 12px); }
        .spills { width: 64px; }
      }
    `,
  ];

  /** @type {{ plan: SpillPlan | null, byRow: Map<number | null, Spill[]> }} */
  #spills = { plan: null, byRow: new Map() };

  #othersWidth = 0;
  /** The selected register by itself, since it may be far down each row's list. @type {Query<Row[]>} */
  #selected = new Query(this);
  /** Steps sideways that wait for their row's whole list. */
  #stepping = 0;

  get #curves() {
    const { filter, result } = this.session;
    return result && filter.bank ? [result.curveOf(filter.bank)] : (result?.curves ?? []);
  }

  get #othersClass() {
    return this.session.registerId === null ? "others" : "others selecting";
  }

  windowStyle() {
    const lengthOf = (/** @type {LiveRegister} */ live) =>
      `${live.register} ${distanceText(live, this.state.raw)}`.length;
    const lengths = this.rows.value?.flatMap((row) => row.distances.slice(0, 1).map(lengthOf)) ?? [];
    return `${super.windowStyle()};--furthest-length:${Math.max(10, ...lengths)}`;
  }

  render() {
    const { live, filter, plan, registerId } = this.session;
    const { first, count } = this.page;
    const limit = Math.ceil((this.viewport.width * 0.3) / ITEM_WIDTH) + 2;
    const ask = live?.outline.rowCount && this.viewport.height && !this.isAboutToScroll;
    this.rows.want(
      [live, first, count, filter, limit],
      ask ? () => live.rows(first, count, { ...filter, limit }) : null,
    );
    const passes = registerId !== null && (filter.registers?.includes(registerId) ?? true);
    this.#selected.want(
      [live, first, count, filter, registerId],
      ask && passes ? () => live.rows(first, count, { bank: filter.bank, registers: [registerId] }) : null,
    );
    this.#indexSpills(plan.value);
    const heading = (/** @type {string} */ classes, /** @type {string} */ text, title = "") =>
      html`<div role="columnheader" class=${classes} title=${title || nothing}>${text}</div>`;
    return this.renderGrid({
      pending: this.#selected.pending || this.#stepping > 0,
      width: this.size.width < LEAST_WIDTH ? 0 : LEAST_WIDTH - 20,
      columnCount: 5 + this.#curves.length + (plan.value ? 1 : 0),
      header: [
        heading("block", "Block"),
        heading("depth", "Loop", "Loop depth"),
        heading("text", "Instruction"),
        plan.value
          ? heading("spills", "↓spill ↑reload", "What runs before the instruction to fit the budget")
          : nothing,
        this.#curves.map((curve) =>
          heading(
            this.#pressureClass(curve),
            curveName(curve),
            "Register pressure while the instruction runs, with any values that are spilled",
          ),
        ),
        heading("furthest", "Furthest", "The register whose next use is furthest"),
        heading(this.#othersClass, "Others", "↻ loop-weighted, ↗ loops left on the way, – left out by LLVM"),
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
    const shown = this.#fitting(row, others);
    const more = row.liveCount - row.distances.length + others.length - shown.length;
    const unseen = others.filter(({ id }) => !shown.some((live) => live.id === id));
    return html`
      <div role="gridcell" class="depth ${depth ? "in" : ""}">${depth || nothing}</div>
      ${this.instructionCell(row)}
      ${this.#spills.plan ? this.#spillCell(this.#spills.byRow.get(row.row) ?? []) : nothing}
      ${this.#curves.map((curve) => this.#pressureCell(row, curve))}
      <div role="gridcell" class="furthest ${unfolded ? "unfolded" : ""}">
        ${hasFurthest ? this.#item(row.distances[0]) : nothing}
      </div>
      <div role="gridcell" class=${this.#othersClass} title=${plural(row.liveCount, "live register")}>
        ${shown.map((live) => this.#item(live))}
        ${more ? html`<span class="more">+${more}</span>` : nothing}
        <span class="unseen">${unseen.map((live) => `${live.register} ${distanceText(live, this.state.raw)} `)}</span>
      </div>
    `;
  }

  /**
   * Those that there is room for beside the count of the rest. The selected one is always among them.
   * @param {Row} row
   * @param {LiveRegister[]} others
   */
  #fitting({ row, distances }, others) {
    const widthOf = (/** @type {LiveRegister} */ live) =>
      (live.register.length + distanceText(live, this.state.raw).length + 1) * CHARACTER_WIDTH + 10;
    const within = (/** @type {number} */ reserved) => {
      let room = this.#othersWidth - 4 * CHARACTER_WIDTH - 12 - reserved;
      return others.filter((live) => {
        room -= widthOf(live);
        return room >= 0;
      });
    };
    const fitting = within(0);
    const selected = this.#selected.value?.find((other) => other.row === row)?.distances[0];
    const shown = [...distances.slice(0, distances.length - others.length), ...fitting];
    if (!selected || shown.some(({ id }) => id === selected.id)) return fitting;
    return [...within(widthOf(selected)), selected];
  }

  updated() {
    super.updated();
    const width = this.find(".head .others").clientWidth;
    if (width !== this.#othersWidth) this.requestUpdate();
    this.#othersWidth = width;
  }

  /** @param {Curve} curve */
  #pressureClass({ bank, banks }) {
    return `pressure ${this.tint(bank)} ${banks.length > 1 ? "several" : ""}`;
  }

  /**
   * @param {Row} row
   * @param {Curve} curve
   */
  #pressureCell({ row, pressure, need }, curve) {
    const value = curve.values[row] ?? 0;
    const parts = curve.banks.map(
      (bank) => `${need[bank]} in ${bankName(bank)}s (${pressure[bank]} live before)`,
    );
    return html`<div role="gridcell" class="${this.#pressureClass(curve)} ${value && value === curve.peak ? "peak" : ""}"
      title=${parts.join(", ")} .style=${`--share:${value / (curve.peak || 1)}`}>${value}</div>`;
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
      ><span class=${bank ? this.tint(bank) : ""}>${live.register}</span> ${distanceText(live, raw)}${
        lanes
          ? html` <span class="lanes muted">[${lanes.map((lane) => `${lane.subregister} ${distanceText(lane, raw)}`).join(", ")}]</span>`
          : nothing
      }</span> `;
  }

  /** @param {number} by */
  async #step(by) {
    const { live, focusRow, filter, store } = this.session;
    if (!live || focusRow === null) return;
    this.#stepping++;
    this.requestUpdate();
    // A failure here is the worker's end, which the session reports.
    const [row] = await live.rows(focusRow, 1, filter).catch(() => []);
    this.#stepping--;
    this.requestUpdate();
    if (!row?.distances.length || live !== this.session.live) return;
    const at = row.distances.findIndex(({ register }) => register === this.state.register);
    const { register } = row.distances[clamp(at + by, 0, row.distances.length - 1)];
    store.set({ register, subregister: null });
  }
}

define("nextuse-table", Table);
