import { html, nothing } from "lit";
import { EXAMPLES } from "../examples/index.js";
import "../panels/panels.js";
import "../views/chart.js";
import { bankName, plural } from "../views/format.js";
import "../views/graph.js";
import "../views/matrix.js";
import "../views/table.js";
import { common, tokens } from "../views/theme.js";
import { define, enteredValue, runKey, View } from "../views/view.js";
import "./chooser.js";
import { Drafts } from "./drafts.js";
import { readText } from "./files.js";
import { help } from "./help.js";
import "./notices.js";
import { splitter } from "./splitter.js";
import { workbenchStyles } from "./styles.js";
import { nextTheme, themeName } from "./theme-choice.js";

/** @import { State } from "../state/store.js" */
/** @import { Graph } from "../views/graph.js" */
/** @import { Panels } from "../panels/panels.js" */
/** @import { Editor } from "./editor.js" */

const SAVED_AT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** The page: every view of one session. Children with `slot="actions"` go at the end of its header. */
export class Workbench extends View {
  static styles = [tokens, common, workbenchStyles];

  drafts = new Drafts(() => this.requestUpdate());
  /** The text as the user last left it. Any other came from an example or a link. */
  #edited = "";

  connectedCallback() {
    super.connectedCallback();
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#openFile(event.dataTransfer.files[0]);
    });
  }

  /**
   * Makes a draft the text that edits are saved to. The caller puts it into the store.
   * @param {{ id: string | null, text: string }} draft
   */
  adopt({ id, text }) {
    this.#edited = text;
    this.drafts.turnTo(id);
  }

  willUpdate() {
    if (this.state.mir !== this.#edited) this.drafts.turnTo(null);
  }

  /** @param {CustomEvent<{ replaced: boolean }>} event */
  #onEdit({ detail }) {
    if (detail.replaced) this.drafts.turnTo(null);
    this.#edited = this.state.mir;
    this.drafts.save(this.#edited);
  }

  /** @param {File | undefined} file */
  async #openFile(file) {
    if (!file) return;
    try {
      const text = await readText(file);
      this.adopt({ id: null, text });
      this.session.store.replace({ mir: text });
      this.drafts.save(text);
    } catch (/** @type {any} */ error) {
      this.session.interruption = `${file.name} could not be read: ${error.message}`;
      this.session.requestUpdate();
    }
  }

  /** @param {Event} event */
  async #openListed(event) {
    const select = /** @type {HTMLSelectElement} */ (event.target);
    const id = select.value;
    select.value = "";
    const example = EXAMPLES.find((other) => other.id === id);
    if (example) return this.session.store.replace(example.state);
    const text = await this.drafts.read(id);
    this.adopt({ id, text });
    this.session.store.replace({ mir: text });
  }

  render() {
    const { session } = this;
    const { result, work } = session;
    const size =
      result &&
      `${plural(result.outline.blockCount, "block")}, ${plural(result.outline.loops.length, "loop")}`;
    const grid =
      this.state.view === "matrix"
        ? html`<nextuse-matrix class="body" .session=${session}></nextuse-matrix>`
        : html`<nextuse-table class="body" .session=${session}></nextuse-table>`;
    return html`
      ${this.#header()}
      <main>
        <div class="column left">
          ${this.#pane("editor", "Input", nothing, html`<nextuse-editor class="body" .session=${session} @edit=${this.#onEdit}></nextuse-editor>`)}
          ${splitter({ label: "Height of the editor", property: "--editor", initial: 38 })}
          ${this.#pane("graph", "Control flow", html`<span class="muted clip">${size}</span>`, html`<nextuse-graph class="body" .session=${session}></nextuse-graph>`)}
        </div>
        ${splitter({ label: "Width of the editor", property: "--left", initial: 25, vertical: true })}
        <div class="column middle">
          ${this.#pane("chart", "Pressure", nothing, html`<nextuse-chart class="body" adjustable .session=${session}></nextuse-chart>`)}
          ${splitter({ label: "Height of the chart", property: "--chart", initial: 26 })}
          ${this.#pane("grid", "Distances", this.#gridTools(), html`<nextuse-notices .session=${session} @go=${this.#goToLine}></nextuse-notices>${grid}`)}
        </div>
        ${splitter({ label: "Width of the inspector", property: "--right", initial: 24, vertical: true, fromEnd: true })}
        <nextuse-panels class="pane" .session=${session}></nextuse-panels>
        ${
          work && session.slow
            ? html`<div class="work group" role="status"><progress aria-label="Working" value=${session.progress ?? nothing}></progress><span class="clip">${work}…</span>
              <button @click=${() => session.cancel()}>Cancel</button></div>`
            : nothing
        }
      </main>
      ${help}`;
  }

  #header() {
    const onFile = (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      this.#openFile(input.files?.[0]);
      input.value = "";
    };
    const changeTheme = () => {
      nextTheme();
      this.session.requestUpdate();
    };
    return html`<header>
      <h1>next<span>use</span></h1>
      <div class="group">
        <button @click=${() => this.find("input[type=file]").click()}>Open…</button>
        <input type="file" hidden @change=${onFile}>
        <select class="examples" aria-label="Examples and drafts" @change=${this.#openListed}>
          <option value="" hidden selected>Examples</option>
          <optgroup label="Examples">${EXAMPLES.map(({ id, title }) => html`<option value=${id}>${title}</option>`)}</optgroup>
          <optgroup label="Your drafts" ?hidden=${!this.drafts.list.length}>
            ${this.drafts.list.map(({ id, title, savedAt }) => html`<option value=${id}>${title} (${SAVED_AT.format(savedAt)})</option>`)}
          </optgroup>
        </select>
      </div>
      <nextuse-chooser .session=${this.session}></nextuse-chooser>
      <div class="group end">
        <button aria-label="Theme: ${themeName()}" title="Theme: ${themeName()}" @click=${changeTheme}>◐</button>
        <button class="keys" aria-label="Keyboard shortcuts" title="Keyboard shortcuts" @click=${this.#showHelp}>?</button>
        <slot name="actions"></slot>
      </div>
      ${this.drafts.failed ? html`<p class="warning" role="alert">The browser did not save this draft, so a reload would lose it.</p>` : nothing}
    </header>`;
  }

  /**
   * @param {string} id
   * @param {string} title
   * @param {unknown} tools
   * @param {unknown} body
   */
  #pane(id, title, tools, body) {
    const maximized = this.state.maximized === id;
    return html`<div class="pane ${maximized ? "maximized" : ""}" id=${id}>
      <div class="title"><h2>${title}</h2>${tools}
        <button class="maximize" aria-label="Maximize the ${id}" title="Maximize" aria-pressed=${maximized}
          @click=${() => this.session.store.set({ maximized: maximized ? null : id })}>⤢</button>
      </div>${body}
    </div>`;
  }

  #gridTools() {
    const { result, store, filter } = this.session;
    const { view, raw } = this.state;
    const choice = (
      /** @type {string} */ label,
      /** @type {boolean} */ pressed,
      /** @type {Partial<State>} */ changes,
    ) => html`<button aria-pressed=${pressed} @click=${() => store.set(changes)}>${label}</button>`;
    return html`
      <div class="choices" role="group" aria-label="View">
        ${choice("By instruction", view !== "matrix", { view: "table" })}${choice("Matrix", view === "matrix", { view: "matrix" })}
      </div>
      <div class="choices" role="group" aria-label="Bank" ?hidden=${!result || result.banks.length < 2}>
        ${choice("All", !filter.bank, { bank: null })}${result?.banks.map((bank) => choice(bankName(bank), filter.bank === bank, { bank }))}
      </div>
      <input class="filter" type="search" aria-label="Filter registers" placeholder="Filter: %1 %7" .value=${this.state.filter}
        @input=${(/** @type {Event} */ event) => store.set({ filter: enteredValue(event) })}>
      <button aria-pressed=${raw} title="Show distances as LLVM prints them" @click=${() => store.set({ raw: !raw })}>Raw</button>`;
  }

  /** @param {CustomEvent<number>} event */
  #goToLine({ detail }) {
    const editor = /** @type {Editor} */ (this.find("nextuse-editor"));
    editor.goTo(detail);
    editor.focus();
  }

  #showHelp() {
    /** @type {HTMLDialogElement} */ (this.find("dialog")).showModal();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const typing = (/** @type {EventTarget} */ target) =>
      target instanceof HTMLElement &&
      (target.isContentEditable || target.matches("input, textarea, select, dialog"));
    if (event.defaultPrevented || event.composedPath().some(typing)) return;
    const { session } = this;
    const { result, row, focusRow, store, bank } = session;
    const focus = (/** @type {string} */ selector) => () => this.find(selector).focus();
    const panels = /** @type {Panels} */ (this.find("nextuse-panels"));
    const banks = result?.banks ?? [];
    const atPeak = row !== null && row === result?.outline.peaks[bank]?.row;
    runKey(event, {
      p: () => this.goToPeak(atPeak ? banks[(banks.indexOf(bank) + 1) % banks.length] : bank),
      d: () => panels.stepToDisagreement(false),
      D: () => panels.stepToDisagreement(true),
      j: () => session.select((focusRow ?? 0) + 1),
      k: () => session.select((focusRow ?? 0) - 1),
      m: async () => {
        store.set({ view: this.state.view === "matrix" ? "table" : "matrix" });
        await this.updateComplete;
        requestAnimationFrame(focus("#grid > .body"));
      },
      b: () => /** @type {Graph} */ (this.find("nextuse-graph")).focusSearch(),
      "/": focus(".filter"),
      e: focus("nextuse-editor"),
      t: focus("#grid > .body"),
      g: focus("nextuse-graph"),
      c: focus("nextuse-chart"),
      i: focus("nextuse-panels"),
      o: () => this.find("input[type=file]").click(),
      "?": () => this.#showHelp(),
    });
  }
}

define("nextuse-workbench", Workbench);
