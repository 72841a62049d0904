import { css, html, nothing } from "lit";
import { diagnosticsOf, newHandle } from "../engine/engine.js";
import { Query } from "../state/query.js";
import { BANK_ORDER } from "../state/result.js";
import { bankName, plural, signed } from "../views/format.js";
import { failure, Panel } from "../views/panel.js";
import { define, enteredValue } from "../views/view.js";
import { readText } from "../workbench/files.js";
import { entryOptions } from "./entry-list.js";

/** @import { BankComparison, ComparedValue, Comparison as Answer, Stage } from "../../wasm/api/types/comparison.js" */
/** @import { Contents, FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** Two dumps of a function side by side: from two passes, or from this text and a second one. */
export class Comparison extends Panel {
  static properties = { suggested: { attribute: false } };
  static styles = [
    ...Panel.styles,
    css`
      .side { display: grid; grid-template-columns: 44px minmax(0, 1fr); align-items: center; }
      textarea { display: block; width: 100%; margin: 6px 0; padding: 4px 6px; white-space: pre; resize: vertical; }
      summary { cursor: pointer; color: var(--accent); line-height: 24px; }
      input[type="file"] { border: 0; padding: 0; max-width: 100%; }
    `,
  ];

  /** @type {Query<Contents & { handle: number }>} */
  #other = new Query(this);
  /** @type {Query<Answer>} */
  #answer = new Query(this);
  #otherHandle = newHandle();

  constructor() {
    super();
    /** @type {{ before: number, after: number } | null} The pair to compare until the user picks one. */
    this.suggested = null;
  }

  /** @param {string} text */
  async #openOther(text) {
    const { engine } = this.session;
    await engine.call("close", this.#otherHandle);
    /** @type {Contents} */
    const contents = await engine.call("open", this.#otherHandle, text);
    if (!contents.functions.length)
      throw new Error(diagnosticsOf({ ...contents, message: "It holds no MIR." })[0].message);
    return { ...contents, handle: this.#otherHandle };
  }

  /**
   * @param {FunctionEntry} shown
   * @param {FunctionEntry[]} own
   * @param {FunctionEntry[] | undefined} others
   */
  #sides(shown, own, others) {
    const namesakes = (/** @type {FunctionEntry[]} */ entries) =>
      entries.filter(({ name }) => name === shown.name);
    const befores = namesakes(own);
    const afters = others ? (namesakes(others).length ? namesakes(others) : others) : befores;
    const find = (/** @type {FunctionEntry[]} */ entries, /** @type {number | null | undefined} */ index) =>
      entries.find((entry) => entry.index === index);
    const { state, suggested } = this;
    const before =
      find(befores, state.before) ?? (others ? shown : (find(befores, suggested?.before) ?? befores[0]));
    const likeliest = others
      ? afters.find(({ pass }) => pass === shown.pass)
      : find(afters, suggested?.after);
    return {
      befores,
      afters,
      before,
      after: find(afters, state.after) ?? likeliest ?? afters[afters.length - 1],
    };
  }

  render() {
    const { contents, live, engine, busy } = this.session;
    const text = this.state.other;
    const other = this.#other.want([contents, text], contents && text ? () => this.#openOther(text) : null);
    if (!contents || !live) return nothing;
    const { befores, afters, before, after } = this.#sides(live.entry, contents.functions, other?.functions);
    const comparable = text ? other && !this.#other.pending : befores.length > 1;
    const answer = this.#answer.want(
      [contents, other, before, after],
      comparable
        ? () => engine.call("diff", contents.handle, before.index, after.index, other?.handle)
        : null,
    );
    const choose = (/** @type {object} */ change) =>
      this.session.store.set({ before: before.index, after: after.index, ...change });
    return html`<div role="region" aria-label="Comparison" aria-busy=${busy || this.#other.pending || this.#answer.pending}>
      <section>
        <h2>Compare</h2>
        ${comparable ? this.#chooser("Before", befores, before, (index) => choose({ before: index })) : nothing}
        ${comparable ? this.#chooser("After", afters, after, (index) => choose({ after: index })) : nothing}
        ${this.#secondText()}${failure(this.#other)}${failure(this.#answer)}
        ${answer && !answer.namesKept ? html`<p class="muted">Registers were renamed, so values are matched by their defs.</p>` : nothing}
      </section>
      ${answer ? [BANK_ORDER.map((bank) => answer.banks[bank] && this.#bank(answer, bank, answer.banks[bank])), this.#blocks(answer)] : nothing}
    </div>`;
  }

  /**
   * @param {string} label
   * @param {FunctionEntry[]} entries
   * @param {FunctionEntry} chosen
   * @param {(index: number) => void} onChange
   */
  #chooser(label, entries, chosen, onChange) {
    return html`<label class="side">${label}
      <select aria-label=${label} @change=${(/** @type {Event} */ event) => onChange(Number(enteredValue(event)))}>
        ${entryOptions(entries, chosen, (entry, place) => `${place}. ${entry.pass ?? entry.name}`)}
      </select></label>`;
  }

  #secondText() {
    const set = (/** @type {string} */ text) =>
      this.session.store.set({ other: text || null, before: null, after: null });
    const onFile = async (/** @type {Event} */ event) => {
      const file = /** @type {HTMLInputElement} */ (event.target).files?.[0];
      if (file) set(await readText(file));
    };
    return html`<details ?open=${this.state.other !== null}>
      <summary>With a second file</summary>
      <textarea class="mono" rows="3" aria-label="Second text" placeholder="Paste the version after the change" spellcheck="false"
        .value=${this.state.other ?? ""} @input=${(/** @type {Event} */ event) => set(enteredValue(event))}></textarea>
      <input type="file" aria-label="Second file" @change=${onFile}>
    </details>`;
  }

  /**
   * @param {Answer} answer
   * @param {Bank} bank
   * @param {BankComparison} facts
   */
  #bank(answer, bank, facts) {
    const after = this.state.other ? null : answer.after;
    return html`<section>
      <div class="bar">
        <h2><span class=${this.tint(bank)}>${bankName(bank)}</span> peak ${facts.before} → ${facts.after} (${signed(facts.change)})</h2>
        <span class="muted">${plural(facts.keptCount, "value")} at both</span>
      </div>
      ${facts.recounted ? html`<p class="warning">One side counts virtual registers and the other physical ones.</p>` : nothing}
      ${this.#values(`${bank} new`, "Newly live at the peak", facts.newlyLive, after)}
      ${this.#values(`${bank} unmatched after`, "Not matched, at the peak after", facts.unmatchedAfter, after)}
      ${this.#values(`${bank} gone`, "No longer live at the peak", facts.noLongerLive, answer.before)}
      ${this.#values(`${bank} unmatched before`, "Not matched, at the peak before", facts.unmatchedBefore, answer.before)}
    </section>`;
  }

  /**
   * @param {string} list
   * @param {string} title
   * @param {ComparedValue[]} values
   * @param {Stage | null} stage Null when it is in the second text, which the editor does not show.
   */
  #values(list, title, values, stage) {
    if (!values.length) return nothing;
    const entry = stage && this.session.contents?.functions[stage.index];
    return html`<details ?open=${list.endsWith("new")}><summary>${title} (${values.length})</summary>
      <table aria-label=${title}>
        <thead><tr><th>Value</th><th class="number">Size</th><th>Line</th><th>Made by</th></tr></thead>
        <tbody>${values
          .slice(0, this.limit(list))
          .map(({ register, bank, weight, def, counterpart, matchedBy }) => {
            const go = () => entry && this.session.show(entry, { line: def?.line, register });
            return html`<tr>
            <td class="mono ${this.tint(bank)}" title=${counterpart ? `${counterpart} on the other side, by ${matchedBy}` : nothing}>${register}</td>
            <td class="number">${weight}</td>
            <td>${entry && def ? html`<button class="link" @click=${go}>${def.line}</button>` : def?.line}</td>
            <td class="clip mono" title=${def?.text ?? nothing}>${def?.text.replace(/^.*? = /, "")}</td>
          </tr>`;
          })}</tbody>
      </table>${this.more(list, values.length)}</details>`;
  }

  /** @param {Answer} answer */
  #blocks({ blocks, banks }) {
    const changed = blocks.filter(
      ({ before, after, change }) => !before || !after || Object.keys(change).length,
    );
    const shown = BANK_ORDER.filter((bank) => banks[bank]);
    return html`<section><h2>${plural(changed.length, "block")} changed</h2>
      <table aria-label="Change by block" ?hidden=${!changed.length}>
        <thead><tr><th>Block</th>${shown.map((bank) => html`<th class="number">${bankName(bank)}</th>`)}</tr></thead>
        <tbody>${changed.slice(0, this.limit("blocks")).map(
          ({ before, after }) => html`<tr><th scope="row" class="mono">${(after ?? before)?.name}</th>
            ${shown.map((bank) => html`<td class="number">${before ? (before.need[bank] ?? 0) : "new"} → ${after ? (after.need[bank] ?? 0) : "gone"}</td>`)}</tr>`,
        )}</tbody>
      </table>${this.more("blocks", changed.length)}</section>`;
  }
}

define("nextuse-comparison", Comparison);
