import { css, html, nothing } from "lit";
import { diagnosticsOf, newHandle } from "../engine/engine.js";
import { Query } from "../state/query.js";
import { whatIfOf } from "../state/store.js";
import { bankName, plural, signed } from "../views/format.js";
import { operation } from "../views/instruction.js";
import { failure, Panel } from "../views/panel.js";
import { define, enteredValue } from "../views/view.js";
import { picker } from "../workbench/pickers.js";
import { changeOfFill, changeStyles, twoVerdicts } from "./change.js";
import { entryOptions } from "./entry-list.js";

/** @import { Picked } from "../kernels/intake.js" */
/** @import { BankComparison, ChosenDifference, ComparedValue, Comparison as Answer } from "../../wasm/api/types/comparison.js" */
/** @import { Contents, FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/**
 * Two dumps of a function side by side: from two passes, or from this text and a second one. Fires `second` with
 * the files that the user picks for that.
 */
export class Comparison extends Panel {
  static styles = [
    ...Panel.styles,
    changeStyles,
    css`
      .side { display: grid; grid-template-columns: 44px minmax(0, 1fr); align-items: center; }
      textarea { display: block; width: 100%; margin: 6px 0; padding: 4px 6px; white-space: pre; resize: vertical; }
      textarea[rows="1"] { padding-block: 0; line-height: 24px; overflow: hidden; resize: none; }
      summary { cursor: pointer; color: var(--accent); line-height: 24px; }
    `,
  ];

  /** @type {Query<Contents & { handle: number }>} */
  #other = new Query(this);
  /** @type {Query<ChosenDifference>} */
  #difference = new Query(this);
  #otherHandle = newHandle();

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

  render() {
    const { contents, live, engine, busy, store } = this.session;
    const { other: text, otherLaunch, before, after } = this.state;
    const other = this.#other.want([contents, text], contents && text ? () => this.#openOther(text) : null);
    if (!contents || !live) return nothing;
    const { index, name } = live.entry;
    const comparable = text ? other && !this.#other.pending : this.session.isLog;
    const whatIf = {
      ...whatIfOf(this.state),
      ...(text && { otherWhatIf: whatIfOf({ ...this.state, launch: otherLaunch }) }),
    };
    const difference = this.#difference.want(
      [contents, other, name, before, after, JSON.stringify(whatIf)],
      comparable
        ? () => engine.call("compare", contents.handle, index, { before, after, ...whatIf }, other?.handle)
        : null,
    );
    const answer = difference?.comparison;
    const pair = { before: answer?.before.index ?? null, after: answer?.after.index ?? null };
    const sides = /** @type {const} */ ([
      ["before", "Before", contents],
      ["after", "After", other ?? contents],
    ]);
    // In two texts, a new first side finds its own counterpart again.
    const choose = (/** @type {"before" | "after"} */ side, /** @type {number} */ chosen) =>
      store.set({ ...pair, ...(other && { after: null }), [side]: chosen });
    return html`<div role="region" aria-label="Comparison" aria-busy=${busy || this.#other.pending || this.#difference.pending}>
      <section>
        <h2>Compare</h2>
        ${sides.map(([side, label, { functions }]) =>
          this.#chooser(
            label,
            difference?.choices[side].flatMap((at) => functions[at] ?? []) ?? [],
            functions[pair[side] ?? -1],
            (chosen) => choose(side, chosen),
          ),
        )}
        ${this.#secondText(Boolean(answer))}${failure(this.#other)}${failure(this.#difference)}
        ${difference && this.#remarks(difference)}
      </section>
      ${answer ? [twoVerdicts(answer), changeOfFill(this, answer), this.#values(answer)] : nothing}
    </div>`;
  }

  /**
   * Counts without code have none.
   * @param {Answer} answer
   */
  #values(answer) {
    if (!answer.fill) return nothing;
    // Where source lines tell the change, the values that could not be matched would only bury them.
    const leads = answer.fill.lines.length === 0 || this.state.other === null;
    return [
      answer.shownBanks.map((bank, i) => this.#bank(answer, bank, leads && i === 0)),
      this.#blocks(answer),
    ];
  }

  /** @param {ChosenDifference} difference */
  #remarks({ name, onlyIn, comparison, diagnostics }) {
    const problems = diagnostics.filter(({ severity }) => severity !== "note");
    return html`
      ${onlyIn ? html`<p><code>${name}</code> is only in the ${onlyIn === "before" ? "first" : "second"} text.</p>` : nothing}
      ${comparison?.caveat ? html`<p class="warning" role="alert">${comparison.caveat}</p>` : nothing}
      ${this.warnings("problems", problems)}
      ${comparison?.namesKept === false ? html`<p class="muted">Registers were renamed, so values are matched by their defs.</p>` : nothing}`;
  }

  /**
   * @param {string} label
   * @param {FunctionEntry[]} entries
   * @param {FunctionEntry | undefined} chosen
   * @param {(index: number) => void} onChange
   */
  #chooser(label, entries, chosen, onChange) {
    if (!entries.length || (entries.length === 1 && chosen)) return nothing;
    return html`<label class="side">${label}
      <select aria-label=${label} @change=${(/** @type {Event} */ event) => onChange(Number(enteredValue(event)))}>
        ${chosen ? nothing : html`<option hidden selected>Choose…</option>`}
        ${entryOptions(entries, chosen, (entry, place) => `${place}. ${entry.pass ?? entry.name}`)}
      </select></label>`;
  }

  /** @param {boolean} isAnswered The answer then needs the room. */
  #secondText(isAnswered) {
    const { other } = this.state;
    const set = (/** @type {string} */ text) =>
      this.session.store.set({ other: text || null, otherLaunch: {}, before: null, after: null });
    const onPicked = (/** @type {Picked} */ detail) =>
      this.dispatchEvent(new CustomEvent("second", { detail, bubbles: true, composed: true }));
    return html`<textarea class="mono" rows=${isAnswered ? 1 : 4} aria-label="Second text" spellcheck="false"
        placeholder="Paste or drop the version after the change"
        .value=${other ?? ""} @input=${(/** @type {Event} */ event) => set(enteredValue(event))}></textarea>
      <p class="bar">
        ${picker({ label: "File…", name: "Second file" }, onPicked)}
        ${picker({ label: "Folder…", name: "Second folder", folder: true }, onPicked)}
        <button ?hidden=${other === null} @click=${() => set("")}>Remove</button>
      </p>
      <p class="muted" ?hidden=${other !== null || this.session.isLog}>To compare passes instead, open the log of <code>llc -print-after-all</code>.</p>`;
  }

  /**
   * @param {Answer} answer
   * @param {Bank} bank
   * @param {boolean} leading Whether its change is the one to explain.
   */
  #bank(answer, bank, leading) {
    const facts = /** @type {BankComparison} */ (answer.banks[bank]);
    const lists = /** @type {const} */ ([
      ["Newly live at the peak", facts.newlyLive, "after"],
      ["Not matched, at the peak after", facts.unmatchedAfter, "after"],
      ["No longer live at the peak", facts.noLongerLive, "before"],
      ["Not matched, at the peak before", facts.unmatchedBefore, "before"],
    ]).filter(([, values]) => values.length);
    const opened = leading && lists.find(([, , side]) => side === (facts.change < 0 ? "before" : "after"));
    return html`<section>
      <div class="bar">
        <h2><span class=${this.tint(bank)}>${bankName(bank)}</span> peak ${facts.before} → ${facts.after} (${signed(facts.change)})</h2>
        <span class="muted">${plural(facts.keptCount, "value")} at both</span>
      </div>
      ${facts.recounted ? html`<p class="warning">One side counts virtual registers and the other physical ones.</p>` : nothing}
      ${lists.map((list) => {
        const [title, values, side] = list;
        return html`<details ?open=${list === opened}><summary>${title} (${values.length})</summary>
          <table aria-label=${title}>
            <thead><tr><th>Value</th><th class="number">Change</th><th>Line</th><th>Made by</th></tr></thead>
            <tbody>${values.slice(0, this.limit(bank + title)).map((value) => this.#value(answer, side, value))}</tbody>
          </table>${this.more(bank + title, values.length)}</details>`;
      })}
    </section>`;
  }

  /**
   * The editor does not show a second text, so a value of that one leads to its counterpart in the first.
   * @param {Answer} answer
   * @param {"before" | "after"} side
   * @param {ComparedValue} value
   */
  #value(answer, side, { register, bank, change, def, counterpart, matchedBy }) {
    const apart = side === "after" && this.state.other !== null;
    const entry = this.session.contents?.functions[answer[apart ? "before" : side].index];
    const name = apart ? counterpart : register;
    const go = (/** @type {number | null | undefined} */ line) => () =>
      entry && this.session.show(entry, { line, register: name });
    const peakLine = answer[apart ? "before" : side].peaks[bank]?.line;
    return html`<tr>
      <td title=${counterpart ? `${counterpart} on the other side, by ${matchedBy}` : nothing}>${
        name
          ? html`<button class="name ${this.tint(bank)}" @click=${go(peakLine)}>${register}</button>`
          : html`<span class="mono ${this.tint(bank)}">${register}</span>`
      }</td>
      <td class="number">${signed(change)}</td>
      <td>${def && !apart ? html`<button class="link" @click=${go(def.line)}>${def.line}</button>` : def?.line}</td>
      <td class="clip mono" title=${def?.text ?? nothing}>${def && operation(def).text}</td>
    </tr>`;
  }

  /** @param {Answer} answer */
  #blocks({ blocks, shownBanks: shown }) {
    const changed = blocks.filter(
      ({ before, after, change }) => !before || !after || Object.keys(change).length,
    );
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
