import { css, html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { nameColumn } from "../../wasm/api/kernels/columns.js";
import { entryOptions, MOST_LISTED, pageOf } from "../panels/entry-list.js";
import { MODELS } from "../views/models.js";
import { common } from "../views/theme.js";
import { define, enteredValue, runKey, View } from "../views/view.js";
import { describePeak } from "./peaks.js";

/** @import { Peaks } from "./peaks.js" */
/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { ModelChoice } from "../../wasm/api/types/report.js" */

/**
 * One entry for each name: its dump after the pass on show, or else its first.
 * @param {FunctionEntry[]} functions
 * @param {FunctionEntry} shown
 */
function onePerName(functions, shown) {
  /** @type {Map<string, FunctionEntry>} */
  const byName = new Map();
  for (const entry of functions) {
    const known = byName.get(entry.name);
    if (!known || (known.pass !== shown.pass && entry.pass === shown.pass)) byName.set(entry.name, entry);
  }
  return [...byName.set(shown.name, shown).values()];
}

/** The lists of functions, passes and models. Each function's peak is filled in as it is measured. */
export class Chooser extends View {
  static properties = {
    peaks: { attribute: false },
    measured: { attribute: false },
    models: { type: Boolean },
  };
  static styles = [
    common,
    css`
      :host { display: flex; gap: 6px 10px; align-items: center; min-width: 0; }
      label { display: flex; gap: 6px; align-items: center; color: var(--muted); min-width: 0; }
      select { color: var(--text); max-width: min(340px, 20vw); min-width: 0; height: 26px; }
      input { width: 130px; height: 26px; }
      @media (900px < width < 1340px) { label span { display: none; } }
      @media (max-width: 900px) { :host { flex-wrap: wrap; } select { max-width: none; } }
    `,
  ];

  #search = "";

  constructor() {
    super();
    /** @type {Peaks | undefined} */
    this.peaks = undefined;
    /** How many of them are known, so that the lists are drawn again. */
    this.measured = 0;
    /** A model is of use only beside distances. */
    this.models = true;
  }

  render() {
    const { contents, result, store, runner } = this.session;
    const { listing } = runner;
    if (result && result === this.session.live && contents === this.peaks?.contents)
      this.peaks.known.set(
        result.entry.index,
        describePeak(this.session.verdict?.stage === "counts" ? null : result.curveOf().peak),
      );
    const { model } = this.state;
    const auto = model === "auto" && result ? `auto (${result.outline.model})` : "auto";
    return html`
      ${guard([listing, result, this.peaks, this.measured, this.#search], () => (listing ? this.#functions(listing.functions, listing.entry) : nothing))}
      <label ?hidden=${!this.models}><span>Model</span>
        <select aria-label="Model" @change=${(/** @type {Event} */ event) => store.set({ model: /** @type {ModelChoice} */ (enteredValue(event)) })}>
          <option value="auto" .selected=${model === "auto"}>${auto}</option>
          ${MODELS.map((name) => html`<option value=${name} .selected=${name === model}>${name}</option>`)}
        </select>
      </label>`;
  }

  /**
   * @param {FunctionEntry[]} functions
   * @param {FunctionEntry} shown
   */
  #functions(functions, shown) {
    const named = onePerName(functions, shown);
    const searchable = named.length > MOST_LISTED;
    const search = searchable ? this.#search.trim().toLowerCase() : "";
    const matching = named.filter(({ name, demangled = "" }) =>
      `${name} ${demangled}`.toLowerCase().includes(search),
    );
    const names = matching.includes(shown) ? matching : [shown, ...matching];
    const dumps = functions.filter(({ name }) => name === shown.name);
    const peaks = functions === this.peaks?.contents?.functions ? this.peaks : undefined;
    peaks?.want([dumps, names].flatMap((entries) => pageOf(entries, shown).listed.map(({ index }) => index)));
    // It reads only the names, which entries and kernels have alike.
    const nameOf = /** @type {(entry: object) => string} */ (nameColumn(/** @type {any[]} */ (named)).text);
    const withPeaks = (/** @type {FunctionEntry} */ entry, text = nameOf(entry)) =>
      [text, peaks?.known.get(entry.index)].filter(Boolean).join(" · ");
    const passText = (/** @type {FunctionEntry} */ entry, /** @type {number} */ place) =>
      withPeaks(entry, `${place}. ${entry.pass ?? `line ${entry.line}`}`);
    // Peaks are here to compare by.
    const nameText = (/** @type {FunctionEntry} */ entry) =>
      named.length > 1 ? withPeaks(entry) : nameOf(entry);
    const onChange = (/** @type {Event} */ event) =>
      this.session.show(functions[Number(enteredValue(event))]);
    const onSearch = (/** @type {Event} */ event) => {
      this.#search = enteredValue(event);
      this.requestUpdate();
    };
    const onKey = (/** @type {KeyboardEvent} */ event) =>
      runKey(event, { Enter: () => matching.length && this.session.show(matching[0]) });
    return html`
      <label><span>Function</span>
        <select aria-label="Function" @change=${onChange}>${entryOptions(names, shown, nameText)}</select>
      </label>
      <input type="search" aria-label="Find by name" placeholder="Find by name" ?hidden=${!searchable}
        .value=${this.#search} @input=${onSearch} @keydown=${onKey}>
      <label ?hidden=${dumps.length === 1 && shown.pass === null}><span>Pass</span>
        <select aria-label="Pass" @change=${onChange}>${entryOptions(dumps, shown, passText)}</select>
      </label>`;
  }
}

define("nextuse-chooser", Chooser);
