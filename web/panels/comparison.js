import { css, html, nothing } from "lit";
import { diagnosticsOf, newHandle } from "../engine/engine.js";
import { Query } from "../state/query.js";
import { NO_COMPARISON, sidesOf, swapped } from "../state/sides.js";
import { whatIfOf } from "../state/store.js";
import { bankName, plural, signed } from "../views/format.js";
import { operation } from "../views/instruction.js";
import { failure, Panel } from "../views/panel.js";
import { define, enteredValue } from "../views/view.js";
import { picker } from "../workbench/pickers.js";
import { changeOfFill, changeStyles, twoVerdicts } from "./change.js";
import { entryOptions } from "./entry-list.js";

/** @import { Picked } from "../kernels/picking.js" */
/** @import { BankComparison, ChosenDifference, ComparedValue, Comparison as Answer } from "../../wasm/api/types/comparison.js" */
/** @import { Contents, FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { OpenText } from "../state/runner.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** @typedef {Contents & { handle: number }} Opened */

/**
 * Two dumps of a function side by side: from two passes, or from this text and a second one. Fires `second` with
 * the files that the user picks for that, and `side` to have the second text shown in the other views.
 */
export class Comparison extends Panel {
  static styles = [
    ...Panel.styles,
    changeStyles,
    css`
      .side { display: flex; flex-wrap: wrap; gap: 2px 6px; align-items: center; }
      .side > :first-child { width: 42px; color: var(--muted); }
      .side select { flex: 1 1 120px; min-width: 0; }
      textarea { display: block; width: 100%; margin: 6px 0; padding: 4px 6px; white-space: pre; resize: vertical; }
      textarea[rows="1"] { padding-block: 0; line-height: 24px; overflow: hidden; resize: none; }
      summary { cursor: pointer; color: var(--accent); line-height: 24px; }
    `,
  ];

  /** @type {Query<Opened>} */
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
      throw new Error(diagnosticsOf({ ...contents, message: "It holds no code." })[0].message);
    return { ...contents, handle: this.#otherHandle };
  }

  /**
   * @param {OpenText} contents
   * @param {Opened | null} other
   * @param {FunctionEntry} shown
   * @param {object} settings
   * @returns {Promise<ChosenDifference>}
   */
  #compare(contents, other, shown, settings) {
    const { engine } = this.session;
    const { side, before, after } = this.state;
    if (!other || side === "before")
      return engine.call(
        "compare",
        contents.handle,
        shown.index,
        { before, after, ...settings },
        other?.handle,
      );
    const counterpart =
      other.functions[before ?? -1] ?? other.functions.find(({ name }) => name === shown.name);
    if (!counterpart && other.functions.length + contents.functions.length > 2) {
      const choices = { before: [], after: [] };
      return Promise.resolve({ name: shown.name, onlyIn: "after", spilling: null, choices, diagnostics: [] });
    }
    const chosen = { before, after: after ?? (before === null ? shown.index : null), ...settings };
    return engine.call("compare", other.handle, counterpart?.index ?? 0, chosen, contents.handle);
  }

  render() {
    const { session, state } = this;
    const { contents, live, busy, store } = session;
    const { other: text, side, before, after } = state;
    const other = this.#other.want([contents, text], contents && text ? () => this.#openOther(text) : null);
    if (!contents || !live) return nothing;
    const comparable = text ? other && !this.#other.pending : session.isLog;
    const sides = sidesOf(state);
    const [first, second] = [sides.before, sides.after].map(({ launch }) =>
      whatIfOf({ ...session.asCompiled, launch }),
    );
    const settings = text ? { ...first, otherWhatIf: second } : session.settings;
    const difference = this.#difference.want(
      [contents, other, live.entry.name, side, before, after, JSON.stringify(settings)],
      comparable ? () => this.#compare(contents, other, live.entry, settings) : null,
    );
    const answer = difference?.comparison;
    const pair = { before: answer?.before.index ?? null, after: answer?.after.index ?? null };
    const row = (/** @type {"before" | "after"} */ which, /** @type {string} */ label) => {
      const { functions } = which === side ? contents : (other ?? contents);
      // In two texts, a new choice on the side on show finds its own counterpart again.
      const onChoice = (/** @type {number} */ chosen) =>
        store.set({ ...(other && which === side ? { before: null, after: null } : pair), [which]: chosen });
      const entries = difference?.choices[which].flatMap((at) => functions[at] ?? []) ?? [];
      const list = this.#chooser(label, entries, functions[pair[which] ?? -1], onChoice);
      if (text === null && list === nothing) return nothing;
      return html`<div class="side"><span>${label}</span>${text === null ? nothing : this.#name(which)}${list}</div>`;
    };
    return html`<div role="region" aria-label="Comparison" aria-busy=${busy || this.#other.pending || this.#difference.pending}>
      <section>
        <div class="bar"><h2>Compare</h2>
          <button ?hidden=${text === null} title="Before becomes after" @click=${() => store.set(swapped(state))}>Swap</button></div>
        ${row("before", "Before")}${row("after", "After")}
        ${this.#secondText(Boolean(answer))}${failure(this.#other)}${failure(this.#difference)}
        ${difference && this.#remarks(difference)}
      </section>
      ${answer ? [twoVerdicts(answer), changeOfFill(this, answer), this.#values(answer)] : nothing}
    </div>`;
  }

  /** @param {"before" | "after"} which */
  #name(which) {
    const sides = sidesOf(this.state);
    const { name, text, launch } = sides[which];
    const { launch: others } = sides[which === "before" ? "after" : "before"];
    const settings = Object.entries(launch).flatMap(([key, value]) =>
      others[key] === value ? [] : `${key} ${value}`,
    );
    // Two builds of one file, or two pastes, differ in little else that can be shown.
    const detail = settings.join(", ") || plural(text?.length ?? 0, "character");
    const show = () => this.dispatchEvent(new CustomEvent("side", { bubbles: true, composed: true }));
    return html`<span><b>${name ?? "pasted text"}</b>${sides.before.name === sides.after.name ? `, ${detail}` : ""}</span>
      ${which === this.state.side ? html`<span class="muted">on show</span>` : html`<button class="link" @click=${show}>Show it</button>`}`;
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
      ${onlyIn ? html`<p><code>${name}</code> is only in ${onlyIn === "before" ? "Before" : "After"}.</p>` : nothing}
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
    return html`<select aria-label=${label} @change=${(/** @type {Event} */ event) => onChange(Number(enteredValue(event)))}>
        ${chosen ? nothing : html`<option hidden selected>Choose…</option>`}
        ${entryOptions(entries, chosen, (entry, place) => `${place}. ${entry.pass ?? entry.name}`)}
      </select>`;
  }

  /** @param {boolean} isAnswered The answer then needs the room. */
  #secondText(isAnswered) {
    const { other } = this.state;
    const set = (/** @type {string} */ text) =>
      this.session.store.set({
        ...NO_COMPARISON,
        other: text || null,
        side: text ? this.state.side : "before",
      });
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
        <h2><span class=${this.tint(bank)}>${bankName(bank)}</span>s in registers ${facts.before} → ${facts.after} (${signed(facts.change)})</h2>
        <span class="muted">${plural(facts.keptCount, "value")} at both</span>
      </div>
      ${facts.recounted ? html`<p class="warning">One side counts virtual registers and the other physical ones.</p>` : nothing}
      ${lists.map((list) => {
        const [title, values, side] = list;
        return html`<details ?open=${list === opened}><summary>${title} (${values.length})</summary>
          <table aria-label=${title}>
            <thead><tr><th>Value</th><th class="number">Change</th><th>Line</th><th>Defined by</th></tr></thead>
            <tbody>${values.slice(0, this.limit(bank + title)).map((value) => this.#value(answer, side, value))}</tbody>
          </table>${this.more(bank + title, values.length)}</details>`;
      })}
    </section>`;
  }

  /**
   * The editor does not show a second text, so a value of that one leads to its counterpart in the one on show.
   * @param {Answer} answer
   * @param {"before" | "after"} side
   * @param {ComparedValue} value
   */
  #value(answer, side, { register, bank, change, def, counterpart, matchedBy }) {
    const apart = side !== this.state.side && this.state.other !== null;
    const own = apart ? this.state.side : side;
    const entry = this.session.contents?.functions[answer[own].index];
    const name = apart ? counterpart : register;
    const go = (/** @type {number | null | undefined} */ line) => () =>
      entry && this.session.show(entry, { line, register: name });
    const peakLine = answer[own].peaks[bank]?.line;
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
    return html`<section><h2>${plural(changed.length, "block")} changed, in registers</h2>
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
