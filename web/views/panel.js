import { css, html, nothing } from "lit";
import { sameItems } from "../state/query.js";
import { sourceText } from "./format.js";
import { instruction, operation } from "./instruction.js";
import { common } from "./theme.js";
import { focusQuietly, reveal, View } from "./view.js";

/** @import { Value } from "../../wasm/api/types/budget.js" */
/** @import { Variable } from "../../wasm/api/types/fill.js" */
/** @import { Bank, Diagnostic } from "../../wasm/api/types/report.js" */

/** Lists grow by this much, so that the page's size does not follow the input's. */
export const LIST_STEP = 40;

/** What the inspector and the other views made of headings and small tables share. */
export class Panel extends View {
  static styles = [
    common,
    css`
      :host { display: block; position: relative; font-size: 12px; background: var(--surface); }
      section { padding: 10px 12px; border-bottom: 1px solid var(--line); overflow-wrap: anywhere; }
      section:last-child { border: 0; }
      section > * + * { margin-top: 6px; }
      h2 { font-size: 13px; font-weight: 600; }
      h3 { font-size: 12px; font-weight: 600; }
      .bar { display: flex; flex-wrap: wrap; gap: 2px 8px; align-items: center; }
      .bar > h2 { flex: auto; }
      .grow { flex: 1; }
      .figure { font-size: 22px; line-height: 1.1; font-weight: 600; }
      .quote { display: block; max-height: 5.8em; overflow: hidden; line-height: 1.45; }
      .quote b, td b { font-weight: 600; }
      table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
      th, td { padding: 0 4px; height: 24px; text-align: left; font-weight: 400; white-space: nowrap; }
      thead th { color: var(--muted); font-size: 11px; border-bottom: 1px solid var(--line); }
      tbody tr:hover { background: var(--raised); }
      tbody tr[aria-current="true"] { background: var(--selected); }
      .number { text-align: right; }
      .wrap { white-space: normal; }
      td.clip { max-width: 0; width: 100%; }
      .name { border: 0; background: none; padding: 0; font: 12px var(--mono); min-width: 24px; text-align: left; }
      td .link { min-width: 24px; text-align: inherit; }
    `,
  ];

  /** @type {Map<string, number>} */
  #limits = new Map();
  /** @type {unknown[]} What `keepInSight` last scrolled for. */
  #sighted = [];

  constructor() {
    super();
    this.addEventListener("click", (event) => this.selectTarget(event));
  }

  /** @param {string} list */
  limit(list) {
    return this.#limits.get(list) ?? LIST_STEP;
  }

  /**
   * The button that lengthens a list.
   * @param {string} list
   * @param {number} total
   */
  more(list, total) {
    const rest = total - this.limit(list);
    const grow = async (/** @type {Event} */ event) => {
      const button = /** @type {HTMLElement} */ (event.currentTarget);
      const [around, before] = [button.parentElement, button.previousElementSibling];
      this.#limits.set(list, this.limit(list) * 2);
      this.requestUpdate();
      await this.updateComplete;
      // The last button goes, and would take the focus with it.
      if (!button.isConnected) focusQuietly(before?.isConnected ? before : around);
    };
    return rest > 0 ? html`<button class="link" @click=${grow}>Show more (${rest} left)</button>` : nothing;
  }

  /**
   * @param {string} list
   * @param {Diagnostic[]} diagnostics
   */
  warnings(list, diagnostics) {
    const shown = diagnostics.slice(0, this.limit(list));
    return [
      shown.map(
        ({ severity, line, message }) =>
          html`<p class=${severity}>${line ? `Line ${line}: ` : ""}${message}</p>`,
      ),
      this.more(list, diagnostics.length),
    ];
  }

  /**
   * @param {number | null} row
   * @param {string} [prefix]
   */
  lineLink(row, prefix = "") {
    if (row === null) return html`<span class="muted">–</span>`;
    const line = this.session.result?.profile.lines[row];
    return html`<button class="link" data-row=${row} title="Go to line ${line}"
      @click=${() => this.showEvidence("instructions")}>${prefix}${line}</button>`;
  }

  /** @param {{ file: string, line: number } | null | undefined} place */
  sourceLink(place) {
    if (!place) return nothing;
    const show = () => {
      this.session.nameLine(place);
      this.showEvidence("sources");
    };
    return html`<button class="link" title="Show it in the source" @click=${show}>${sourceText(place)}</button>`;
  }

  /**
   * @param {string} register
   * @param {Bank} bank
   */
  registerButton(register, bank) {
    return html`<button class="name ${this.tint(bank)}" data-register=${register}>${register}</button>`;
  }

  /**
   * Scrolls to an element when it, or the room for it, has changed. In between, the user may scroll away.
   * @param {Element | null} box
   * @param {Element | null} element
   * @param {unknown} subject
   * @param {"nearest" | "centre"} [where] Where it goes if it is out of sight.
   */
  keepInSight(box, element, subject, where) {
    const key = box && element ? [subject, box.clientHeight] : [];
    if (box && element && !sameItems(key, this.#sighted)) reveal(box, element, where);
    this.#sighted = key;
  }

  /**
   * Values of the function on show, with their defs.
   * @param {string} list
   * @param {(Value & { spilled?: boolean, variable?: Variable | null })[]} values
   */
  valueTable(list, values) {
    return html`<table aria-label="Values">
      <thead><tr><th>Value</th><th class="number">Size</th><th>Line</th><th>Defined by</th></tr></thead>
      <tbody>${values.slice(0, this.limit(list)).map(
        ({
          register,
          bank,
          weight,
          def,
          spilled,
          variable,
        }) => html`<tr aria-current=${register === this.state.register}>
          <td>${spilled ? this.#slotButton(register, def?.row ?? null) : this.registerButton(register, bank)}</td><td class="number">${weight}</td>
          <td>${this.lineLink(def?.row ?? null)}</td>
          <td class="clip mono" title=${def ? `${def.text} ${sourceText(def.source)}` : nothing}>
            ${variable?.namedBy === "debug-info" ? html`<b>${variable.name}</b>` : nothing}
            ${def ? instruction(operation(def), this.session) : "no def here"}
          </td>
        </tr>`,
      )}</tbody>
    </table>${this.more(list, values.length)}`;
  }

  /**
   * A value that waits in a slot leads to its store, where its life is told.
   * @param {string} slot
   * @param {number | null} madeRow
   */
  #slotButton(slot, madeRow) {
    const value = this.session.result?.spills.values.find((other) => other.madeRow === madeRow);
    const show = () => {
      this.session.select(value?.stores[0] ?? value?.reloads[0] ?? null);
      this.session.nameLine(value?.source);
      this.showEvidence("spills");
    };
    return html`<button class="name error" title="Spilled: see its life" @click=${show}>${slot}</button>`;
  }
}

/** @param {{ error: Error | null }} query */
export const failure = ({ error }) =>
  error ? html`<p class="error" role="alert">${error.message}</p>` : nothing;
