import { css, html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { newHandle } from "../engine/engine.js";
import { BANK_ORDER } from "../state/result.js";
import { bankName } from "../views/format.js";
import { MODELS } from "../views/models.js";
import { common } from "../views/theme.js";
import { define, enteredValue, View } from "../views/view.js";

/** @import { OpenText } from "../state/session.js" */
/** @import { FunctionEntry, FunctionSize } from "../../wasm/types/queries.js" */
/** @import { ModelChoice } from "../../wasm/types/report.js" */

/** Measuring waits this long for the views to have their first rows, and lists its peaks as often. */
const PAUSE_MS = 200;

/** The lists of functions, passes and models. Each function's peaks are filled in as they are measured. */
export class Chooser extends View {
  static styles = [
    common,
    css`
      :host { display: flex; flex-wrap: wrap; gap: 6px 12px; align-items: center; min-width: 0; }
      label { display: flex; gap: 6px; align-items: center; color: var(--muted); min-width: 0; }
      select { color: var(--text); max-width: min(340px, 24vw); min-width: 0; height: 26px; }
      @media (max-width: 900px) { select { max-width: none; } }
    `,
  ];

  /** @type {OpenText | null} */
  #measured = null;
  /** @type {Map<number, string>} */
  #peaks = new Map();
  #listed = 0;

  /**
   * The core keeps one function of a text at a time, so this opens the text again and leaves the shown one alone.
   * @param {OpenText} contents
   */
  async #measure(contents) {
    const { engine } = this.session;
    const handle = newHandle();
    const current = () => contents === this.session.contents;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (!current()) return;
    await engine.call("open", handle, contents.text);
    const timer = setInterval(() => this.#list(), PAUSE_MS);
    for (const { index } of contents.functions) {
      if (!current()) break;
      const peaks = await engine.call("analysis", handle, "size", index).then(describe, () => "not read");
      if (current()) this.#peaks.set(index, peaks);
    }
    clearInterval(timer);
    this.#list();
    await engine.call("close", handle);
  }

  #list() {
    this.#listed++;
    this.requestUpdate();
  }

  render() {
    const { contents, result, store, listing } = this.session;
    if (contents && contents !== this.#measured) {
      this.#measured = contents;
      this.#peaks = new Map();
      // A failure here is the worker's end, which the session reports.
      if (contents.functions.length > 1) this.#measure(contents).catch(() => {});
    }
    if (result && result === this.session.live) this.#peaks.set(result.entry.index, describe(result.outline));
    const { model } = this.state;
    const auto = model === "auto" && result ? `auto (${result.outline.model})` : "auto";
    return html`
      ${guard([listing, result, this.#listed], () => (listing ? this.#functions(listing.functions, listing.entry) : nothing))}
      <label>Model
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
    // Each name stands for its dump after the pass on show, or else for its first.
    /** @type {Map<string, FunctionEntry>} */
    const byName = new Map();
    for (const entry of functions) {
      const known = byName.get(entry.name);
      if (!known || (known.pass !== shown.pass && entry.pass === shown.pass)) byName.set(entry.name, entry);
    }
    byName.set(shown.name, shown);
    const dumps = functions.filter(({ name }) => name === shown.name);
    const onChange = (/** @type {Event} */ event) =>
      this.session.show(functions[Number(enteredValue(event))]);
    const option = (/** @type {FunctionEntry} */ entry, /** @type {string} */ text) => {
      const peaks = functions === this.#measured?.functions && this.#peaks.get(entry.index);
      return html`<option value=${entry.index} .selected=${entry === shown}>${text}${peaks ? ` · ${peaks}` : ""}</option>`;
    };
    return html`
      <label>Function
        <select aria-label="Function" @change=${onChange}>${[...byName.values()].map((entry) => option(entry, entry.name))}</select>
      </label>
      <label ?hidden=${dumps.length === 1 && shown.pass === null}>Pass
        <select aria-label="Pass" @change=${onChange}>${dumps.map((entry, i) => option(entry, `${i + 1}. ${entry.pass ?? `line ${entry.line}`}`))}</select>
      </label>`;
  }
}

/** @param {FunctionSize} size */
function describe({ peaks }) {
  const used = BANK_ORDER.filter((bank) => peaks[bank]?.need);
  return used.map((bank) => `${peaks[bank]?.need} ${bankName(bank)}`).join(", ") || "no registers";
}

define("nextuse-chooser", Chooser);
