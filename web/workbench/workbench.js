import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { fixCommand } from "../../wasm/api/kernels/fix-command.js";
import { commandForBinary } from "../kernels/binaries.js";
import { dropped } from "../kernels/picking.js";
import { Surveyor } from "../kernels/surveyor.js";
import { Comparison } from "../panels/comparison.js";
import "../panels/panels.js";
import { isSet } from "../state/store.js";
import "../views/chart.js";
import { choices } from "../views/choices.js";
import "../views/command.js";
import { bankName, plural } from "../views/format.js";
import "../views/graph.js";
import { stackChoices } from "../views/grouping.js";
import "../views/matrix.js";
import "../views/table.js";
import { common, tokens } from "../views/theme.js";
import "../views/verdict.js";
import { define, enteredValue, runKey, View } from "../views/view.js";
import "./chooser.js";
import { help } from "./help.js";
import { kernelsButton, kernelsPane, othersThatSpill } from "./kernels-pane.js";
import { keepsEditor, LAYOUTS, LayoutChoice } from "./layout.js";
import "./library.js";
import "./notices.js";
import { Opener } from "./opener.js";
import { Peaks } from "./peaks.js";
import { picker } from "./pickers.js";
import { splitter } from "./splitter.js";
import { workbenchStyles } from "./styles.js";
import { nextTheme, themeName } from "./theme-choice.js";

/** @import { DocumentManager } from "../documents/document-manager.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Picked } from "../kernels/picking.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Graph } from "../views/graph.js" */
/** @import { Panels } from "../panels/panels.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */
/** @import { Editor } from "./editor.js" */

/** @param {EventTarget} target */
const takesTyping = (target) =>
  target instanceof HTMLElement &&
  (target.isContentEditable || target.matches("input, textarea, select, dialog"));

/** The page: every view of one session. Children with `slot="actions"` go at the end of its header. */
export class Workbench extends View {
  static styles = [tokens, common, workbenchStyles];

  /** Set when the editor's script, which comes later, could not be loaded. */
  lacksEditor = false;
  /** @type {Peaks | undefined} */
  #peaks;
  #layoutChoice = new LayoutChoice();

  /**
   * @param {DocumentManager} documents
   * @param {Store} store
   * @param {() => Engine} newEngine Many kernels are measured in workers of their own, so that no view waits for them.
   */
  constructor(documents, store, newEngine) {
    super();
    this.documents = documents;
    this.opener = new Opener(documents, store, newEngine());
    this.surveyor = new Surveyor(newEngine(), this);
    documents.onChange = () => this.requestUpdate();
  }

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
      const picking = dropped(event.dataTransfer);
      const isSecond = event.composedPath().some((target) => target instanceof Comparison);
      if (isSecond) this.opener.openSecond(picking);
      else this.opener.open(picking);
    });
    // The editor is not always in view, so a paste that no field takes is a new input.
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain");
      if (text?.trim() && !event.composedPath().some(takesTyping))
        this.opener.paste(text.replace(/\r\n?/g, "\n"));
    });
    this.addEventListener("evidence", (event) => {
      if (/** @type {CustomEvent<string>} */ (event).detail === "instructions") this.#showInstructions();
    });
  }

  willUpdate() {
    this.surveyor.follow(this.session, this.state.maximized === "kernels");
    const { contents, engine, entry } = this.session;
    const title = [entry?.demangled ?? entry?.name, this.state.name, "nextuse"].filter(Boolean).join(" · ");
    if (title !== document.title) document.title = title;
    if (contents === this.#peaks?.contents) return;
    this.#peaks?.want([]);
    this.#peaks = new Peaks(engine, contents, () => this.requestUpdate());
  }

  /** Whether the table of kernels is in place of the other views. */
  get #showsKernels() {
    return this.state.maximized === "kernels" || this.opener.preview !== null;
  }

  get #layout() {
    return this.#layoutChoice.of(this.session, this.documents.current.id);
  }

  #showInstructions() {
    if (this.#layout === "source") this.session.store.set({ layout: "instructions" });
  }

  async #compare() {
    this.session.store.set({ panel: "compare", maximized: null });
    await this.updateComplete;
    const panels = /** @type {Panels} */ (this.find("nextuse-panels"));
    await panels.updateComplete;
    panels.focus();
  }

  render() {
    const { session } = this;
    const { result } = session;
    const size =
      result &&
      `${plural(result.outline.blockCount, "block")}, ${plural(result.outline.loops.length, "loop")}`;
    const grid =
      this.state.view === "matrix"
        ? html`<nextuse-matrix class="body" .session=${session}></nextuse-matrix>`
        : html`<nextuse-table class="body" .session=${session}></nextuse-table>`;
    const onSecond = (/** @type {CustomEvent<Picked>} */ { detail }) => this.opener.openSecond(detail);
    const onSide = () => this.opener.showOtherSide();
    const layout = this.#layout;
    const isComparing = this.state.panel === "compare" || isSet(this.state, "other");
    const bare = result?.outline.rowCount === 0 ? `bare ${isComparing ? "comparing" : ""}` : "";
    const notices = (/** @type {typeof layout} */ where) => (layout === where ? this.#notices() : nothing);
    return html`
      ${this.#header()}
      <nextuse-verdict .commands=${this.#commands()} ?hidden=${this.#showsKernels} .session=${session}></nextuse-verdict>
      ${this.#showsKernels ? nothing : othersThatSpill(this)}
      <main class="${layout} ${bare} ${keepsEditor(this.state) ? "with-editor" : ""}">
        <div class="column left">
          ${this.#pane("editor", "Input", nothing, this.#editor())}
          ${splitter({ label: "Height of the editor", property: "--editor", initial: 38 })}
          ${this.#pane("graph", "Control flow", html`<span class="muted clip">${size}</span>`, html`<nextuse-graph class="body" .session=${session}></nextuse-graph>`)}
        </div>
        ${splitter({ label: "Width of the editor", property: "--left", initial: 25, vertical: true })}
        <div class="column middle">
          ${this.#pane("chart", "Register pressure", stackChoices(session), [notices("source"), html`<nextuse-chart class="body" adjustable .session=${session}></nextuse-chart>`])}
          ${splitter({ label: "Height of the chart", property: "--chart", initial: 40 })}
          ${this.#pane("grid", "Distances", this.#gridTools(), [notices("instructions"), grid])}
        </div>
        ${splitter(layout === "source" ? { label: "Width of the source", property: "--source", initial: 48, vertical: true } : { label: "Width of the inspector", property: "--right", initial: 24, vertical: true, fromEnd: true })}
        <nextuse-panels class="pane" .session=${session} layout=${layout} @second=${onSecond} @side=${onSide}></nextuse-panels>
        ${this.#showsKernels ? kernelsPane(this) : nothing}
        ${this.#message()}
      </main>
      ${help}`;
  }

  /** What the user can run next, each after a few words on what it is for. */
  #commands() {
    const { verdict } = this.session;
    const commands = [
      ["To see where and why, from its code:", commandForBinary(this.state.name, verdict)],
      ["To find a change that works, by compiling:", verdict && fixCommand(verdict)],
    ];
    return commands.filter(([, command]) => command);
  }

  #editor() {
    if (this.lacksEditor)
      return html`<p class="body empty" role="alert">The editor's script could not be loaded. Files still open, and your text is safe.
        <button @click=${() => location.reload()}>Reload</button></p>`;
    const onReplace = (/** @type {CustomEvent<{ mir: string, isUndo: boolean }>} */ { detail }) =>
      this.opener.paste(detail.mir, detail);
    return html`<nextuse-editor class="body" ?hidden=${this.#layout === "source" && !keepsEditor(this.state)} .session=${this.session} @replace=${onReplace}></nextuse-editor>`;
  }

  #notices() {
    if (this.documents.lacksLinkedText) return nothing;
    return html`<nextuse-notices .session=${this.session} .unread=${this.#peaks?.unread} @go=${this.#goToLine}></nextuse-notices>`;
  }

  /** What floats over the views: word of a link, a file or a draft, and work that takes long. */
  #message() {
    const { documents } = this;
    const { runner } = this.session;
    const { status } = runner;
    const isSlow = status.phase === "working" && status.slow && !documents.lacksLinkedText;
    return html`<div class="messages">
      ${
        documents.message
          ? html`<div class="group ${documents.message.isProblem ? "problem" : ""}">
            <p role=${documents.message.isProblem ? "alert" : "status"}>${documents.message.text}
              ${documents.message.command && html`<nextuse-command .text=${documents.message.command}></nextuse-command>`}</p>
            <button @click=${() => documents.dismiss()}>Dismiss</button></div>`
          : nothing
      }${
        isSlow
          ? html`<div class="group" role="status"><progress aria-label="Working" value=${status.progress ?? nothing}></progress>
            <span class="clip">${status.task}…</span><button @click=${() => runner.cancel()}>Cancel</button></div>`
          : nothing
      }</div>`;
  }

  #header() {
    const { documents } = this;
    const { result, store } = this.session;
    const open = (/** @type {Picked} */ picked) => this.opener.open(picked);
    const changeTheme = () => {
      nextTheme();
      this.session.requestUpdate();
    };
    return html`<header>
      <h1>next<span>use</span></h1>
      <div class="group">
        ${picker({ label: "Open…", name: "Files" }, open)}${picker({ label: "Folder…", name: "Folder", folder: true }, open)}
        <nextuse-library .documents=${documents} .drafts=${documents.drafts.list}></nextuse-library>
      </div>
      ${kernelsButton(this)}
      ${this.#name()}
      ${keyed(documents.current.id, html`<nextuse-chooser .models=${this.#layout !== "source" && result?.outline.rowCount !== 0} ?hidden=${this.#showsKernels} .session=${this.session} .peaks=${this.#peaks} .measured=${this.#peaks?.known.size}></nextuse-chooser>`)}
      <div class="group end">
        ${this.#showsKernels || !result?.outline.rowCount ? nothing : choices("Layout", LAYOUTS, this.#layout, (layout) => store.set({ layout, maximized: null }))}
        <button ?hidden=${this.#showsKernels} title="With another build of this kernel, or another pass" @click=${this.#compare}>Compare</button>
        <button aria-label="Theme: ${themeName()}" title="Theme: ${themeName()}" @click=${changeTheme}>◐</button>
        <button class="keys" aria-label="Keyboard shortcuts" title="Keyboard shortcuts" @click=${this.#showHelp}>?</button>
        <slot name="actions"></slot>
      </div>
      ${documents.drafts.failed ? html`<p class="warning" role="alert">The browser did not save this draft, so a reload would lose it.</p>` : nothing}
    </header>`;
  }

  /** The file on show, and which side of a comparison it is. */
  #name() {
    const { name, other, side } = this.state;
    if (this.#showsKernels || (name === null && other === null)) return nothing;
    const role = other === null ? "" : side === "after" ? "After: " : "Before: ";
    return html`<p class="name" role="group" aria-label="On show" title=${name ?? nothing}>
      <span class="muted">${role}</span><span class="clip"><bdi>${name ?? "pasted text"}</bdi></span></p>`;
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
    const banks = result?.banks.map((bank) => /** @type {[Bank, string]} */ ([bank, bankName(bank)])) ?? [];
    const views = /** @type {[string, string][]} */ ([
      ["table", "By instruction"],
      ["matrix", "Matrix"],
    ]);
    return html`
      ${choices("View", views, view === "matrix" ? view : "table", (chosen) => store.set({ view: chosen }))}
      ${banks.length > 1 ? choices("Register file", [[null, "All"], ...banks], filter.bank ?? null, (bank) => store.set({ bank })) : nothing}
      <input class="filter" type="search" aria-label="Filter registers" placeholder="Filter: %1 %7" .value=${this.state.filter}
        @input=${(/** @type {Event} */ event) => store.set({ filter: enteredValue(event) })}>
      <button aria-pressed=${raw} title="Show distances as LLVM prints them" @click=${() => store.set({ raw: !raw })}>Raw</button>`;
  }

  /** @param {CustomEvent<number>} event */
  #goToLine({ detail }) {
    this.#reach("nextuse-editor", (/** @type {Editor} */ editor) => editor.goTo?.(detail));
  }

  /**
   * Brings a part of the page out from behind a maximized pane, and gives it the focus.
   * @param {string} selector
   * @param {(part: any) => void} [act] In place of a plain focus.
   */
  async #reach(selector, act = (part) => part.focus()) {
    if (!this.renderRoot.querySelector(selector)?.closest(".maximized"))
      this.session.store.set({ maximized: null });
    if (!["nextuse-chart", "nextuse-panels", "nextuse-kernels"].includes(selector)) this.#showInstructions();
    await this.updateComplete;
    const part = this.renderRoot.querySelector(selector);
    if (part) act(part);
  }

  #showHelp() {
    /** @type {HTMLDialogElement} */ (this.find("dialog")).showModal();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.defaultPrevented) return;
    const isInDialog = event.composedPath().some((target) => target instanceof HTMLDialogElement);
    if (event.key === "Escape" && !isInDialog) return this.session.store.set({ maximized: null });
    if (event.composedPath().some(takesTyping)) return;
    const { session } = this;
    const { result, row, focusRow, store, filter } = session;
    const focus = (/** @type {string} */ selector) => () => this.#reach(selector);
    const panels = /** @type {Panels} */ (this.find("nextuse-panels"));
    const peaks = result?.curves.map(({ bank, summed }, i) => (summed && i === 0 ? null : bank)) ?? [];
    const peak = peaks[result?.curves.indexOf(result.curveOf(filter.bank)) ?? 0];
    const atPeak = row !== null && row === result?.peakRow(peak);
    runKey(event, {
      p: () => this.goToPeak(atPeak ? peaks[(peaks.indexOf(peak) + 1) % peaks.length] : peak),
      d: () => panels.stepToDisagreement(false),
      D: () => panels.stepToDisagreement(true),
      j: () => session.select((focusRow ?? 0) + 1),
      k: () => session.select((focusRow ?? 0) - 1),
      m: async () => {
        store.set({ view: this.state.view === "matrix" ? "table" : "matrix" });
        await this.updateComplete;
        requestAnimationFrame(focus("#grid > .body"));
      },
      b: () => this.#reach("nextuse-graph", (/** @type {Graph} */ graph) => graph.focusSearch()),
      "/": focus(this.#showsKernels ? "nextuse-kernels" : ".filter"),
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
