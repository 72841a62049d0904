import { css, html, noChange, nothing } from "lit";
import { Query } from "../state/query.js";
import { instruction } from "./instruction.js";
import { isInMemory, moveText } from "./spilled.js";
import { common } from "./theme.js";
import { clamp, runKey, View } from "./view.js";

/** @import { Result } from "../state/result.js" */
/** @import { Row } from "../../wasm/api/types/queries.js" */

export const ROW_HEIGHT = 22;
export const HEADER_HEIGHT = 26;
/** Browsers cap an element's size, Firefox at about 17 million pixels. Past this, scrolling is scaled. */
const LARGEST_EXTENT = 8_000_000;
/** Rows are fetched in whole pages, so that most scrolling asks for nothing. */
const PAGE_ROWS = 16;
const LONGEST_BLOCK_NAME = 14;

/**
 * What the table and the matrix share: scrolling, fetching and keys. A box as big as all the rows makes
 * the scroll bars, and a window that sticks to the viewport holds only the rows on screen.
 */
export class Grid extends View {
  static styles = [
    common,
    css`
      :host { display: block; position: relative; min-height: 0; background: var(--surface); container-type: inline-size; }
      [role="grid"] { position: absolute; inset: 0; overflow: auto; font: 12px/${ROW_HEIGHT}px var(--mono); }
      /* In a page that is not ours, the wheel is that page's until the grid is clicked. */
      :host([passive]) [role="grid"] { scrollbar-gutter: stable; }
      :host([passive]) [role="grid"]:not(:focus-within) { overflow-y: hidden; }
      .window { position: sticky; top: 0; left: 0; overflow: clip; }
      [role="row"] { display: flex; height: ${ROW_HEIGHT}px; cursor: default; white-space: nowrap; }
      [role="row"] > * { flex: none; padding: 0 6px; overflow: clip; text-overflow: ellipsis; }
      [role="row"].head {
        position: relative; z-index: 1; height: ${HEADER_HEIGHT}px; line-height: ${HEADER_HEIGHT}px; font-size: 11px;
        color: var(--muted); background: var(--raised); box-shadow: 0 1px var(--line);
      }
      [data-row]:hover { background: var(--raised); }
      [data-row][aria-current="true"] { background: var(--selected); box-shadow: inset 3px 0 var(--accent); }
      .starts { border-top: 1px solid var(--line); line-height: ${ROW_HEIGHT - 2}px; }
      .block { color: var(--muted); width: var(--block-width); }
      .starts .block { color: var(--text); font-weight: 600; }
      [data-row]:not(.starts, .top) .block span { opacity: 0; }
      b { font-weight: 600; }
      .empty { position: absolute; top: ${HEADER_HEIGHT}px; }
    `,
  ];

  /** @type {Query<Row[]>} */
  rows = new Query(this);
  /** The rows on screen, and how many pixels of the first are hidden. */
  visible = { first: 0, count: 0, hidden: 0 };
  viewport = { left: 0, top: 0, width: 0, height: 0 };
  /** What the inspected row was last brought into view for. */
  #revealed = "";
  /** @type {Result | null} */
  #drawn = null;

  constructor() {
    super();
    this.watchSize();
  }

  get scroller() {
    return this.find("[role=grid]");
  }

  get #fullHeight() {
    return HEADER_HEIGHT + (this.session.result?.outline.rowCount ?? 0) * ROW_HEIGHT;
  }

  /** Pixels of content for each pixel of scrolling. */
  get #scale() {
    const { height } = this.viewport;
    return Math.max(1, (this.#fullHeight - height) / (LARGEST_EXTENT - height));
  }

  /**
   * Names what the inspected row is to be brought into view for. Losing the result, as to a syntax error,
   * loses the scroll position too. A smaller view may lose the row.
   */
  get #visit() {
    const { result, focusRow, visits } = this.session;
    return result
      ? `${result.entry.index} ${result.entry.name} ${focusRow} ${visits} ${this.size.height}`
      : "";
  }

  /** A new result's rows are not worth asking for until the grid has scrolled to the inspected one. */
  get isAboutToScroll() {
    return this.#visit !== this.#revealed && !this.session.busy && this.session.live !== this.#drawn;
  }

  /** The rows to fetch. */
  get page() {
    const first = Math.max(0, Math.floor(this.visible.first / PAGE_ROWS) - 1) * PAGE_ROWS;
    return { first, count: (Math.ceil(this.visible.count / PAGE_ROWS) + 3) * PAGE_ROWS };
  }

  focus() {
    this.scroller.focus();
  }

  #measure() {
    const { scrollLeft = 0, scrollTop = 0, clientWidth = 0, clientHeight = 0 } = this.scroller ?? {};
    this.viewport = { left: scrollLeft, top: scrollTop, width: clientWidth, height: clientHeight };
    const top = clamp(scrollTop * this.#scale, 0, this.#fullHeight - clientHeight);
    const first = Math.floor(top / ROW_HEIGHT);
    const rest = (this.session.result?.outline.rowCount ?? 0) - first;
    this.visible = {
      first,
      count: Math.min(rest, Math.ceil(clientHeight / ROW_HEIGHT)),
      hidden: top % ROW_HEIGHT,
    };
  }

  /**
   * @param {{ width: number, columnCount: number, header: unknown, cells: (row: Row) => unknown,
   *   step: (by: number) => void, pending?: boolean }} content `step` moves the selection sideways.
   */
  renderGrid({ width, columnCount, header, cells, step, pending = false }) {
    const { result, busy, row } = this.session;
    const { first, count, hidden } = this.visible;
    const longestName = Math.min(LONGEST_BLOCK_NAME, (result?.longestBlockName ?? 0) + 1);
    // The last picture stays until the first rows of a new result are here, so that typing does not flicker.
    const isAwaited = !this.rows.value && (this.rows.pending || busy || this.isAboutToScroll);
    const waiting = result && (isAwaited || this.session.isAboutToChange);
    const indexes = Array.from({ length: count }, (_, i) => first + i);
    const onScreen = !waiting && row !== null && indexes.includes(row);
    return html`
      <div role="grid" aria-label="Distances" tabindex="0" class=${this.session.stale ? "stale" : ""}
        aria-busy=${busy || pending || this.rows.pending} aria-rowcount=${(result?.outline.rowCount ?? 0) + 1}
        aria-colcount=${columnCount} aria-activedescendant=${onScreen ? `row-${row}` : nothing}
        .style=${`--block-width:calc(${Math.max(5, longestName)}ch + 12px)`}
        @scroll=${() => this.requestUpdate()} @click=${this.selectTarget}
        @keydown=${(/** @type {KeyboardEvent} */ event) => this.#onKey(event, step)}>
        <div .style=${`height:${Math.min(this.#fullHeight, LARGEST_EXTENT)}px;min-width:${width}px`}>
          <div class="window" .style=${this.windowStyle()}>
            <div role="row" class="head" aria-rowindex="1">${header}</div>
            <div role="rowgroup" .style=${`margin-top:${-hidden}px`}>
              ${waiting ? noChange : result && indexes.map((index) => this.#row(result, index, cells))}
            </div>
          </div>
        </div>
      </div>
      ${this.rows.error && html`<p class="empty error" role="alert">${this.rows.error.message}</p>`}
      ${busy || result?.outline.rowCount ? nothing : html`<p class="empty">No instructions to show.</p>`}
    `;
  }

  windowStyle() {
    return `max-height:${this.viewport.height}px`;
  }

  /**
   * @param {Result} result
   * @param {number} index
   * @param {(row: Row) => unknown} cells
   */
  #row(result, index, cells) {
    const block = result.outline.blocks[result.blockOfRow[index]];
    const fetched = this.rows.value ?? [];
    const row = fetched[index - (fetched[0]?.row ?? 0)];
    const top = index === this.visible.first + (this.visible.hidden > ROW_HEIGHT / 3 ? 1 : 0);
    return html`<div role="row" id="row-${index}" data-row=${index} aria-rowindex=${index + 2}
      aria-selected=${index === this.session.row} aria-current=${index === this.session.focusRow}
      class=${index === block.firstRow ? "starts" : top ? "top" : ""}>
      <div role="gridcell" class="block"><span>${block.name}</span></div>${row ? cells(row) : nothing}
    </div>`;
  }

  /** @param {Row} row */
  instructionCell(row) {
    const [move] = this.session.result?.movesAt(row.row) ?? [];
    const mark =
      move &&
      html`<b class=${isInMemory(move) ? "error" : "muted"} title=${moveText(move)}>${move.kind === "store" ? "↓" : "↑"} </b>`;
    return html`<div role="gridcell" class="text" title=${row.text}>${mark}${instruction(row, this.session)}</div>`;
  }

  willUpdate() {
    if (this.hasUpdated && !this.session.isAboutToChange) this.#measure();
  }

  updated() {
    const { live, focusRow, busy, isAboutToChange } = this.session;
    if (isAboutToChange) return;
    const { clientWidth, clientHeight } = this.scroller;
    // A scroll bar that comes or goes changes the viewport.
    if (clientWidth !== this.viewport.width || clientHeight !== this.viewport.height)
      return this.requestUpdate();
    if (busy || !clientHeight) return;
    if (this.isAboutToScroll) this.requestUpdate();
    if (focusRow !== null && this.#visit !== this.#revealed) this.#reveal(focusRow);
    this.#revealed = this.#visit;
    this.#drawn = live;
  }

  /**
   * A step scrolls as little as it can; a jump puts the row where its surroundings show.
   * @param {number} row
   */
  #reveal(row) {
    const top = this.scroller.scrollTop * this.#scale;
    const room = this.viewport.height - HEADER_HEIGHT - ROW_HEIGHT;
    const nearest = clamp(top, row * ROW_HEIGHT - room, row * ROW_HEIGHT);
    const far = Math.abs(nearest - top) > 2 * ROW_HEIGHT;
    if (nearest !== top)
      this.#scrollTo(far ? (row - Math.floor(room / ROW_HEIGHT / 2)) * ROW_HEIGHT : nearest);
  }

  /** @param {number} top */
  #scrollTo(top) {
    this.scroller.scrollTop = top / this.#scale;
    this.requestUpdate();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(by: number) => void} step
   */
  #onKey(event, step) {
    const { session } = this;
    const move = (/** @type {number} */ by) => () => session.select((session.focusRow ?? 0) + by);
    const screenful = Math.max(1, this.visible.count - 2);
    runKey(event, {
      ArrowDown: move(1),
      ArrowUp: move(-1),
      PageDown: move(screenful),
      PageUp: move(-screenful),
      Home: () => session.select(0),
      End: () => session.select(Infinity),
      ArrowRight: () => step(1),
      ArrowLeft: () => step(-1),
      Enter: () => this.state.register && session.toggleLanes(this.state.register),
      Escape: () => session.store.set({ register: null, subregister: null }),
    });
  }
}
