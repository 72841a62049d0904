import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import { distanceMeaning, distanceText } from "./format.js";
import { Grid } from "./grid.js";
import { clamp, define } from "./view.js";

/** @import { Result } from "../state/result.js" */
/** @import { NextUse, Row } from "../../wasm/api/types/queries.js" */

/** @typedef {{ id: number, name: string, subregister: string | null }} Column */

/** Columns come and go only once in so many rows of scrolling. */
const STEADY_ROWS = 8;
/** With more live than this, asking for all of them would slow scrolling, and their ranges tell enough. */
const MOST_TO_LIST = 600;

/**
 * The registers that are live, or made, somewhere in some rows. A range can span rows where its register is dead.
 * @param {Result} result
 * @param {number} top
 * @param {number} bottom
 */
async function fetchPresent(result, top, bottom) {
  const rows = await result.rows(top, bottom - top, { limit: 1 });
  const starts = rows.filter(({ block }, i) => block !== rows[i - 1]?.block);
  const whole = (await Promise.all(starts.map(({ row }) => result.rows(row, 1, {})))).flat();
  return new Set([
    ...rows.flatMap(({ defs }) => defs),
    ...whole.flatMap(({ distances }) => distances.map(({ id }) => id)),
  ]);
}

/**
 * From 0 for a use here to 5 for one beyond a loop.
 * @param {NextUse} use
 */
function shadeOf({ distance, exits, kind }) {
  if (exits || kind !== "plain") return 5;
  return Math.min(4, Math.ceil(Math.log2(Number(distance) + 1) / 2));
}

/**
 * Instructions by registers. It has columns only for the registers whose ranges reach the rows on
 * screen: with one for every register, a long function would be a thin diagonal in an empty field.
 */
export class Matrix extends Grid {
  static styles = [
    ...Grid.styles,
    css`
      [role="row"] > .text { width: calc(var(--fixed-width) - var(--block-width)); border-right: 1px solid var(--line); }
      [role="row"] > .cell {
        width: var(--column-width); padding: 0 2px; font-size: 11px; text-align: right; text-overflow: clip;
        border: solid transparent; border-width: 0 1px; border-radius: 0; background-clip: padding-box;
      }
      .head > .cell { text-align: center; text-overflow: ellipsis; }
      .live { background-color: color-mix(in srgb, var(--heat) calc(12% + var(--shade) * 15%), var(--surface)); }
      .omitted { background-image: repeating-linear-gradient(135deg, var(--line) 0 2px, transparent 2px 5px); }
      [role="row"] > .cell.picked { border-color: var(--accent); }
      .mark { float: left; }
      .detail { font-size: 0; line-height: 0; }
    `,
  ];

  /** @type {{ result: Result | null, order: number[], lanes: Map<number, string[]> }} */
  #known = { result: null, order: [], lanes: new Map() };
  /** What the selected column was last brought into view for. */
  #revealed = "";
  /** @type {Column[]} */
  #columns = [];
  /** @type {Query<Set<number>>} */
  #present = new Query(this);

  get #fixedWidth() {
    return Math.round(clamp(this.viewport.width * 0.36, 150, 420));
  }

  get #columnWidth() {
    if (this.state.raw) return 150;
    // Physical registers have long names.
    return this.#columns.some(({ name }) => name.length > 6) ? 64 : 44;
  }

  windowStyle() {
    const { width, height } = this.viewport;
    return `max-height:${height}px;width:${width}px;--fixed-width:${this.#fixedWidth}px;--column-width:${this.#columnWidth}px`;
  }

  /** @param {Result} result */
  #findColumns(result) {
    const { registers } = result.outline;
    if (result !== this.#known.result) {
      const order = [...registers.keys()].filter((id) => registers[id].firstRow !== null);
      order.sort((a, b) => Number(registers[a].firstRow) - Number(registers[b].firstRow));
      this.#known = { result, order, lanes: new Map() };
    }
    for (const { id, lanes } of this.rows.value?.flatMap((row) => row.distances) ?? []) {
      if (lanes)
        this.#known.lanes.set(
          id,
          lanes.map((lane) => lane.subregister),
        );
    }
    const top = this.visible.first - (this.visible.first % STEADY_ROWS);
    const bottom = top + this.visible.count + STEADY_ROWS;
    const { bank, registers: named } = this.session.filter;
    const wanted = named && new Set(named);
    const { live } = this.session;
    const few = Object.values(result.outline.peaks).reduce((sum, peak) => sum + peak.need, 0) <= MOST_TO_LIST;
    const present = this.#present.want(
      [live, top, bottom],
      live && few && this.visible.count > 0 ? () => fetchPresent(live, top, bottom) : null,
    );
    return this.#known.order.flatMap((id) => {
      const { name, firstRow, lastRow, bank: own } = registers[id];
      const near = present ? present.has(id) : Number(firstRow) < bottom && Number(lastRow) >= top;
      const selected = id === this.session.registerId;
      if (!selected && (!(wanted ? wanted.has(id) : near) || (bank && own !== bank))) return [];
      const folded = selected && this.state.subregister ? [this.state.subregister] : [];
      const lanes = (this.state.unfolded.includes(name) && this.#known.lanes.get(id)) || folded;
      return [null, ...lanes].map((subregister) => ({ id, name, subregister }));
    });
  }

  render() {
    const { live, result } = this.session;
    if (result !== this.#known.result) this.rows.want([live], null);
    this.#columns = result ? this.#findColumns(result) : [];
    const columnWidth = this.#columnWidth;
    const left = Math.round(this.viewport.left / columnWidth);
    const shown = this.#columns.slice(
      left,
      left + Math.floor((this.viewport.width - this.#fixedWidth) / columnWidth),
    );
    const registers = [...new Set(shown.map(({ id }) => id))];
    const { first, count } = this.page;
    const ask = live?.outline.rowCount && this.viewport.height;
    this.rows.want(
      [live, first, count, registers.join()],
      ask ? () => live.rows(first, count, { registers }) : null,
    );
    return this.renderGrid({
      pending: this.#present.pending,
      width: this.#fixedWidth + (this.#columns.length + 1) * columnWidth,
      columnCount: 2 + this.#columns.length,
      header: html`<div role="columnheader" class="block">Block</div>
        <div role="columnheader" class="text">Instruction (● def ○ use)</div>
        ${shown.map((column, i) => this.#heading(column, left + i))}`,
      cells: (row) => [
        this.instructionCell(row),
        shown.map((column, i) => this.#cell(row, column, left + i)),
      ],
      step: (by) => this.#step(by),
    });
  }

  /** @param {Column} column */
  #isPicked({ name, subregister }) {
    return name === this.state.register && subregister === this.state.subregister;
  }

  /**
   * @param {Column} column
   * @param {number} index
   */
  #heading(column, index) {
    const { id, name, subregister } = column;
    const register = this.session.result?.outline.registers[id];
    const foldable = !subregister && this.#known.lanes.has(id);
    const sign = this.state.unfolded.includes(name) ? "◂" : "▸";
    return html`<div role="columnheader" aria-colindex=${index + 3} data-register=${name}
      data-subregister=${subregister ?? nothing} class="cell ${register && this.tint(register.bank)} ${this.#isPicked(column) ? "chosen" : ""}"
      title="${name}${subregister ? `.${subregister}` : ""} ${register?.class}${foldable ? ": click for its lanes" : ""}"
      @click=${() => foldable && this.session.toggleLanes(name)}>${subregister ?? name}${foldable ? sign : ""}</div>`;
  }

  /**
   * @param {Row} row
   * @param {Column} column
   * @param {number} index
   */
  #cell(row, column, index) {
    const { id, name, subregister } = column;
    const whole = row.distances.find((live) => live.id === id);
    const lane = whole?.lanes?.find((other) => other.subregister === subregister);
    const use = subregister ? (lane?.distance === null ? undefined : lane) : whole;
    const read = subregister ? use?.useRow === row.row && use.distance === 0 : row.uses.includes(id);
    const mark = `${!subregister && row.defs.includes(id) ? "●" : ""}${read ? "○" : ""}`;
    const look = !use ? "" : use.distance === null ? "omitted" : "live";
    return html`<div role="gridcell" aria-colindex=${index + 3} data-register=${name}
      data-subregister=${subregister ?? nothing} class="cell ${look} ${this.#isPicked(column) ? "picked" : ""}"
      title=${use ? distanceMeaning(use) : nothing} .style=${look === "live" && use ? `--shade:${shadeOf(use)}` : ""}
      >${mark ? html`<span class="mark">${mark}</span>` : nothing}${use && distanceText(use, this.state.raw, 4)}</div>`;
  }

  updated() {
    super.updated();
    const at = this.#columns.findIndex((column) => this.#isPicked(column));
    const width = this.#columnWidth;
    const fitting = Math.max(1, Math.floor((this.viewport.width - this.#fixedWidth) / width));
    // Columns come and go with the rows on screen, and move the selected one along.
    const place = [this.state.register, this.session.visits, at, fitting].join();
    if (place === this.#revealed) return;
    this.#revealed = place;
    if (at < 0) return;
    this.scroller.scrollLeft = clamp(this.viewport.left, (at + 1 - fitting) * width, at * width);
  }

  /** @param {number} by */
  #step(by) {
    const at = this.#columns.findIndex((column) => this.#isPicked(column));
    const column = this.#columns[clamp(at + by, 0, this.#columns.length - 1)];
    if (column) this.session.store.set({ register: column.name, subregister: column.subregister });
  }
}

define("nextuse-matrix", Matrix);
