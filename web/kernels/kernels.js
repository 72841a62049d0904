import { css, html, nothing } from "lit";
import { sidesOf } from "../state/sides.js";
import { isSet, NO_WHAT_IF } from "../state/store.js";
import { failure, Panel } from "../views/panel.js";
import { define, enteredValue, runKey } from "../views/view.js";
import { fieldsOf } from "../views/what-if.js";
import { arrange, stateShowing, tableOf } from "./rows.js";
import { isCompanion } from "./survey.js";

/** @import { State } from "../state/store.js" */
/** @import { Row, Table } from "./rows.js" */
/** @import { Sides, Surveyor } from "./surveyor.js" */
/** @import { Heading } from "../../wasm/api/kernels/tables.js" */

/** @type {Record<string, string>} By the word in a cell. */
const TONES = { "cannot-launch": "error", spills: "error", worse: "error", tight: "warning", better: "good" };

/**
 * The folders and loose files that were opened.
 * @param {string[]} paths
 */
function rootsOf(paths) {
  const roots = [
    ...new Set(paths.filter((path) => !isCompanion(path)).map((path) => path.replace(/\/.*/, "/"))),
  ];
  return roots.slice(0, 3).join(", ") + (roots.length > 3 ? ` and ${roots.length - 3} more` : "");
}

/** Many kernels in one table. Fires `show` with the changes to the state that show the one that was clicked. */
export class Kernels extends Panel {
  static properties = { progress: { attribute: false }, preview: { type: Boolean } };
  static styles = [
    ...Panel.styles,
    css`
      :host { font-size: 13px; }
      [role="region"] { display: flex; flex-direction: column; height: 100%; min-height: 0; }
      .bar { flex: none; gap: 6px 8px; padding: 8px 12px; }
      .bar > p { flex: auto; font-weight: 600; }
      input { flex: 1 1 120px; min-width: 0; max-width: 200px; }
      .scroller { flex: auto; min-height: 0; overflow: auto; padding: 0 12px 12px; }
      .scroller > :is(p, button, ul) { position: sticky; left: 0; margin-top: 6px; font-size: 12px; }
      th, td { height: 27px; padding: 0 10px; }
      thead th { position: sticky; top: 0; background: var(--surface); }
      thead .link { color: inherit; font-size: 12px; }
      thead [aria-sort] { color: var(--text); }
      tbody tr { border-bottom: 1px solid var(--line); }
      tbody tr:has(button) { cursor: pointer; }
      tbody .link { display: block; max-width: min(440px, 45vw); font: 12px/24px var(--mono); overflow: hidden; text-overflow: ellipsis; text-align: left; }
      :is(th, td):last-child { width: 100%; text-align: left; }
      td:is(.error, .warning, .good) { font-weight: 600; }
      .names { flex: none; padding: 0 12px 4px; font-size: 12px; color: var(--muted); overflow-wrap: anywhere; }
      .good { color: var(--green); }
      .problems { flex: none; max-height: 20%; overflow: auto; padding: 0 12px 8px; font-size: 12px; overflow-wrap: anywhere; }
    `,
  ];

  /** @type {{ sides: Sides, table: Table } | null} */
  #built = null;

  constructor() {
    super();
    /** @type {Surveyor["progress"]} */
    this.progress = { sides: null, error: null, isPending: false };
    /** The rows are of files that are still being opened, so nothing can be chosen for them yet. */
    this.preview = false;
  }

  focus() {
    this.renderRoot.querySelector("input")?.focus();
  }

  /** The table, with the rows that the filter leaves, in the order on show. */
  get shown() {
    const { sides } = this.progress;
    if (!sides) return null;
    if (sides !== this.#built?.sides) this.#built = { sides, table: tableOf(sides) };
    const { table } = this.#built;
    return { sides, table, rows: this.preview ? table.rows : arrange(table, this.state) };
  }

  render() {
    const { shown, progress } = this;
    const onFilter = (/** @type {Event} */ event) =>
      this.session.store.set({ kernelFilter: enteredValue(event) });
    // The first Escape is the filter's, and only the next closes the table.
    const onKey = (/** @type {KeyboardEvent} */ event) =>
      this.state.kernelFilter &&
      runKey(event, { Escape: () => this.session.store.set({ kernelFilter: "" }) });
    return html`<div role="region" aria-label="Kernels" aria-busy=${progress.isPending}>
      <div class="bar">
        <p role="status">${progress.isPending ? this.#soFar() : shown && this.#count(shown.table, shown.rows)}</p>
        <input type="search" ?hidden=${this.preview} aria-label="Filter kernels" placeholder="Filter: spills attn" .value=${this.state.kernelFilter} @input=${onFilter} @keydown=${onKey}>
        <slot></slot>
      </div>
      ${shown && !this.preview ? this.#names(shown.sides) : nothing}${failure(progress)}${this.#supposed()}
      ${shown ? [this.#problems(shown.sides), this.#table(shown.sides, shown.table, shown.rows)] : nothing}
    </div>`;
  }

  /** @param {Sides} sides */
  #names({ after }) {
    const { state } = this;
    const sides = sidesOf(state);
    const nameOf = (/** @type {State["files"]} */ files, /** @type {{ name: string | null }} */ { name }) =>
      rootsOf(Object.keys(files)) || name || "pasted text";
    const first = html`<b>${nameOf(state.files, sides.before)}</b>`;
    return html`<div class="names" role="group" aria-label="Builds">${
      after ? html`Before: ${first} · After: <b>${nameOf(state.otherFiles, sides.after)}</b>` : first
    }</div>`;
  }

  /** One text's table follows a what-if that is no forecast, and must not pass for the input's own. */
  #supposed() {
    const { state, store, verdict, forecast } = this.session;
    const set = verdict && !forecast ? fieldsOf(verdict).filter(({ key }) => state[key] !== null) : [];
    if (this.preview || isSet(state, "files") || !set.length) return nothing;
    return html`<p class="bar warning">With your settings, where they change nothing that was compiled: ${set.map(({ label, key }) => `${label} ${state[key]}`).join(", ")}.
      <button @click=${() => store.set(NO_WHAT_IF)}>Reset</button></p>`;
  }

  #soFar() {
    const { done, total, sides } = this.progress;
    if (!total) return "Measuring every kernel…";
    return `Measured ${done} of ${total}${sides ? ", and the worst may be yet to come" : ""}…`;
  }

  /**
   * @param {Table} table
   * @param {Row[]} rows
   */
  #count({ tally, rows: all }, rows) {
    return rows.length < all.length ? `${tally} The filter leaves ${rows.length}.` : tally;
  }

  /** @param {Sides} sides */
  #problems({ before, after }) {
    const problems = [before, after]
      .flatMap((side) => side?.overview.diagnostics ?? [])
      .filter(({ severity }) => severity !== "note")
      .map(({ file, line, ...rest }) => ({
        ...rest,
        line: file ? null : line,
        message: file ? `${file}${line ? `:${line}` : ""}: ${rest.message}` : rest.message,
      }));
    if (!problems.length) return nothing;
    return html`<div class="problems" role="group" aria-label="Problems" tabindex="0">${this.warnings("problems", problems)}</div>`;
  }

  /**
   * @param {Sides} sides
   * @param {Table} table
   * @param {Row[]} rows
   */
  #table(sides, { headings, notes }, rows) {
    return html`<div class="scroller" tabindex="0" role="group" aria-label="Table of kernels">
      <table aria-label="Kernels">
        <thead><tr>${headings.map((heading) => this.#heading(heading))}</tr></thead>
        <tbody>${rows.slice(0, this.limit("kernels")).map((row) => this.#row(sides, headings, row))}</tbody>
      </table>
      ${this.more("kernels", rows.length)}
      <ul class="muted">${notes.map((note) => html`<li>${note}</li>`)}</ul>
    </div>`;
  }

  /**
   * A click sorts by it, a second the other way round, and a third puts the worst first again.
   * @param {Heading} heading
   */
  #heading({ title, kind }) {
    const align = kind === "number" ? "number" : "";
    if (this.preview) return html`<th class=${align}>${title}</th>`;
    const { kernelOrder } = this.state;
    const orders = kind === "name" ? [title, `-${title}`] : [`-${title}`, title];
    const next = () =>
      this.session.store.set({ kernelOrder: orders[orders.indexOf(kernelOrder ?? "") + 1] ?? null });
    const way = kernelOrder === title ? "ascending" : kernelOrder === `-${title}` ? "descending" : null;
    return html`<th class=${align} aria-sort=${way ?? nothing}>
      <button class="link" @click=${next}>${title}${way && html`<span aria-hidden="true"> ${way === "ascending" ? "▲" : "▼"}</span>`}</button></th>`;
  }

  /**
   * @param {Sides} sides
   * @param {Heading[]} headings
   * @param {Row} row
   */
  #row(sides, headings, { cells, before, after }) {
    const { state, entry } = this.session;
    const opens = !this.preview;
    const show = () =>
      opens &&
      this.dispatchEvent(new CustomEvent("show", { detail: stateShowing(state, sides, { before, after }) }));
    const own = state.side === "after" ? after : before;
    const isShown = opens && own?.index === entry?.index && (own?.file ?? state.file) === state.file;
    return html`<tr aria-current=${isShown} @click=${show}>${cells.map((cell, at) => {
      const { title, kind } = headings[at];
      const text = cell.replace(" -> ", " → ");
      if (title === "kernel")
        return html`<th scope="row" class="mono" title=${(after ?? before)?.message ?? nothing}>${opens ? html`<button class="link">${text}</button>` : text}</th>`;
      const tone = kind === "word" && Object.hasOwn(TONES, cell) ? TONES[cell] : "";
      return html`<td class=${kind === "number" ? "number" : kind === "name" ? "muted" : tone}>${text}</td>`;
    })}</tr>`;
  }
}

define("nextuse-kernels", Kernels);
