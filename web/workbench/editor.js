// The MIR editor. It is most of the page's script, so it is loaded on its own.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField, Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, MatchDecorator, placeholder } from "@codemirror/view";
import { css, html } from "lit";
import { clamp, define, View } from "../views/view.js";
import { bulkInput, replacesText } from "./bulk-input.js";
import { mirLanguage } from "./mir-language.js";

/** @import { Transaction } from "@codemirror/state" */
/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Diagnostic } from "../../wasm/api/types/report.js" */

/** @typedef {{ line: number | null, register: string | null }} Marks */

/** A word that may name a register; the result says whether it does. */
const REGISTER = /[%$][\w-]+|\b[a-z]+(?:\d+\b|\[\d+:\d+\])/g;
const MOST_DIAGNOSTICS = 500;
/** The editor takes longer to draw a text of this many characters than the core takes to analyse it. */
const LONG_PASTE = 50_000;
/** From the frame that shows its answer, so that the inspector's rows come first too. */
const LONG_PASTE_PAUSE_MS = 20;
/** Each way in which the user starts to act on the text. */
const ACTIONS = ["keydown", "pointerdown", "beforeinput", "compositionstart", "paste", "cut", "copy", "drop"];

/** @type {import("@codemirror/state").StateEffectType<Marks>} */
const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => /** @type {Marks} */ ({ line: null, register: null }),
  update: (value, { effects }) => effects.find((effect) => effect.is(setMarks))?.value ?? value,
});

const selectedLine = EditorView.decorations.compute([marks, "doc"], (state) => {
  const { line } = state.field(marks);
  if (!line || line > state.doc.lines) return Decoration.none;
  return Decoration.set(Decoration.line({ class: "selected-line" }).range(state.doc.line(line).from));
});

const mentions = new MatchDecorator({
  regexp: REGISTER,
  decoration: ([name], view) =>
    name === view.state.field(marks).register ? Decoration.mark({ class: "mention" }) : null,
});
const selectedRegister = EditorView.decorations.of((view) => mentions.createDeco(view));

/**
 * @param {Text} text
 * @param {Diagnostic} diagnostic Its column counts bytes, and the editor counts UTF-16 units.
 */
function placeDiagnostic(text, { line, column, severity, message }) {
  const { from, to, text: content } = text.line(clamp(line ?? 1, 1, text.lines));
  const before = column
    ? new TextDecoder().decode(new TextEncoder().encode(content).subarray(0, column - 1))
    : "";
  const start = Math.min(to, from + before.length);
  const length = /^\s*\S*/.exec(content.slice(before.length))?.[0].length ?? 0;
  return {
    from: start,
    to: start + length,
    message,
    severity: severity === "note" ? /** @type {const} */ ("info") : severity,
  };
}

/** Puts edits into the store. For a text that takes the place of the one there, it fires `replace` instead. */
export class Editor extends View {
  static properties = { hidden: { type: Boolean } };
  static styles = css`
    :host { display: block; position: relative; min-height: 0; background: var(--surface); }
    .frame { position: absolute; inset: 0; }
    .frame .cm-editor { height: 100%; font-size: 12px; }
    .frame .cm-editor.cm-focused { outline: 1px solid var(--accent); outline-offset: -1px; }
    .frame .cm-editor .cm-scroller { font-family: var(--mono); line-height: 18px; scrollbar-width: thin; }
    .frame .cm-editor .cm-content { caret-color: var(--text); }
    .frame .cm-editor :is(.cm-gutters, .cm-panels, .cm-tooltip) { background: var(--raised); color: var(--muted); border-color: var(--line); }
    .frame .cm-editor :is(.cm-textfield, .cm-button) { background: var(--surface); color: var(--text); border-color: var(--line); font-size: 12px; }
    .frame .cm-editor :is(.cm-placeholder, [name="close"]) { color: var(--muted); }
    .frame .cm-editor .cm-searchMatch { background: color-mix(in srgb, var(--heat) 45%, transparent); }
    .frame .cm-editor .cm-gutter-lint { width: 14px; }
    .frame .cm-editor .cm-gutter-lint .cm-gutterElement { padding: 3px 1px; }
    .selected-line { background: var(--selected); box-shadow: inset 3px 0 var(--accent); }
    .mention { outline: 1px solid var(--accent); border-radius: 2px; }
  `;

  /** @type {EditorView | undefined} */
  #view;
  /** What the editor now holds and shows. */
  #text = "";
  /** @type {Diagnostic[] | null} */
  #diagnostics = null;
  /** @type {number | null | undefined} */
  #revealed;
  #entry = "";
  #visits = 0;
  /** A long paste is in the store, and the editor still holds the text before it. */
  #owesPaste = false;

  focus() {
    this.#view?.focus();
  }

  /** @param {number} line */
  goTo(line) {
    const view = this.#view;
    if (!view) return;
    this.#showPaste();
    const { from } = view.state.doc.line(clamp(line, 1, view.state.doc.lines));
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
  }

  render() {
    // CodeMirror looks for the focus in the document, so in a shadow root it does not take it back from "Go to line".
    const leaveDialog = (/** @type {Event} */ event) =>
      event.defaultPrevented && /** @type {Element} */ (event.target).closest(".cm-dialog") && this.focus();
    return html`<div class="frame" aria-busy=${this.#owesPaste} @submit=${leaveDialog} @keydown=${leaveDialog}></div>`;
  }

  #create() {
    this.#text = this.state.mir;
    const extensions = [
      [lineNumbers(), lintGutter(), history(), search({ top: true }), mirLanguage],
      [marks, selectedLine, selectedRegister, bulkInput],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      placeholder("Paste assembly or MIR here, or drop a file or a folder."),
      EditorView.contentAttributes.of({ "aria-label": "MIR", tabindex: "0" }),
      EditorView.domEventHandlers({
        // A dropped file is opened by the page, not inserted.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
        paste: (event, view) => this.#pasteOverAll(event, view),
      }),
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
    ];
    return EditorState.create({ doc: this.#text, extensions });
  }

  firstUpdated() {
    for (const type of ACTIONS) this.addEventListener(type, () => this.#showPaste(), { capture: true });
  }

  updated() {
    this.#view ??= new EditorView({
      state: this.#create(),
      parent: this.find(".frame"),
      // The session hears of an edit before it is drawn, so that the analysis runs meanwhile.
      dispatchTransactions: (transactions, view) => {
        for (const transaction of transactions) if (transaction.docChanged) this.#onEdit(transaction);
        view.update(transactions);
      },
    });
    const view = this.#view;
    if (this.state.mir !== this.#text) {
      view.setState(this.#create());
      this.#entry = "";
      this.#owesPaste = false;
      this.requestUpdate();
    }
    const { diagnostics, busy, stale, result } = this.session;
    // It cannot scroll while it is out of view, and goes to the selection when it is back.
    if (this.hidden) {
      this.#showPaste();
      this.#revealed = undefined;
      this.#entry = "";
      return;
    }
    if (this.#owesPaste) {
      // An answer that takes long is not waited for.
      if (!busy || stale)
        requestAnimationFrame(() => setTimeout(() => this.#showPaste(), LONG_PASTE_PAUSE_MS));
      return;
    }
    const { line, register } = this.state;
    const shown = view.state.field(marks);
    const { focusRow } = this.session;
    const inspected = focusRow === null ? null : (result?.profile.lines[focusRow] ?? null);
    const marked = line ?? (busy ? shown.line : inspected);
    if (shown.line !== marked || shown.register !== register)
      view.dispatch({ effects: setMarks.of({ line: marked, register }) });
    if (busy) return;
    if (diagnostics !== this.#diagnostics && (diagnostics.length || this.#diagnostics?.length)) {
      this.#diagnostics = diagnostics;
      const placed = diagnostics.filter((diagnostic) => diagnostic.line !== null).slice(0, MOST_DIAGNOSTICS);
      view.dispatch(
        setDiagnostics(
          view.state,
          placed.map((diagnostic) => placeDiagnostic(view.state.doc, diagnostic)),
        ),
      );
    }
    // Like every view, it opens at the peak; but not while the user is typing the first function.
    const entry = result ? `${result.entry.index} ${result.entry.name}` : this.#entry;
    const peak =
      entry !== this.#entry && (this.#entry || !view.hasFocus || this.#revealed === undefined)
        ? (inspected ?? result?.entry.line)
        : null;
    const visited = line !== this.#revealed || this.session.visits !== this.#visits;
    this.#visits = this.session.visits;
    if (line !== null && visited) this.#reveal(view, line);
    else if (line === null && peak) this.#reveal(view, peak);
    this.#revealed = line;
    this.#entry = entry;
  }

  /**
   * @param {EditorView} view
   * @param {number} line It goes to the middle, if it is not on screen.
   */
  #reveal(view, line) {
    const { from } = view.state.doc.line(clamp(line, 1, view.state.doc.lines));
    // The editor's own scrollIntoView would scroll the page too, which on a phone leaves the view in use.
    const scroll = () => {
      const { top, bottom } = view.lineBlockAt(from);
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top >= scrollTop && bottom <= scrollTop + clientHeight) return;
      view.scrollDOM.scrollTo(0, top - clientHeight / 2);
    };
    view.requestMeasure({ read: () => {}, write: scroll });
  }

  /** @param {ViewUpdate} update */
  #onUpdate(update) {
    const { doc, selection } = update.state;
    const moved = update.transactions.some((transaction) => transaction.isUserEvent("select"));
    if (!update.docChanged && moved && selection.main.empty) this.#onCursor(doc, selection.main.head);
  }

  /**
   * The session gets such a text first. A long one is shown after its answer, or as soon as the user acts on it.
   * @param {ClipboardEvent} event
   * @param {EditorView} view
   */
  #pasteOverAll({ clipboardData }, view) {
    const { state } = view;
    const text = clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n");
    if (!text || state.selection.main.to - state.selection.main.from < state.doc.length) return false;
    this.#replace(text, false);
    this.#owesPaste = true;
    if (text.length < LONG_PASTE) this.#showPaste();
    return true;
  }

  #showPaste() {
    const view = this.#view;
    if (!view || !this.#owesPaste) return;
    this.#owesPaste = false;
    // The editor's own splitting is by a pattern, which is several times slower.
    const insert = Text.of(this.#text.split("\n"));
    const changes = { from: 0, to: view.state.doc.length, insert };
    view.update([
      view.state.update({ changes, selection: { anchor: insert.length }, userEvent: "input.paste" }),
    ]);
    this.requestUpdate();
  }

  /** @param {Transaction} edit */
  #onEdit(edit) {
    const { state, startState, changes } = edit;
    const mir = state.doc.toString();
    if (replacesText(edit)) return this.#replace(mir, edit.isUserEvent("undo") || edit.isUserEvent("redo"));
    const { line } = this.state;
    const kept = line !== null && line <= startState.doc.lines;
    this.#text = mir;
    this.#revealed = kept ? state.doc.lineAt(changes.mapPos(startState.doc.line(line).from, 1)).number : null;
    this.session.store.set({ mir, line: this.#revealed });
  }

  /**
   * @param {string} mir
   * @param {boolean} isUndo
   */
  #replace(mir, isUndo) {
    this.#text = mir;
    this.#revealed = undefined;
    this.#entry = "";
    this.dispatchEvent(new CustomEvent("replace", { detail: { mir, isUndo } }));
  }

  /**
   * @param {Text} doc
   * @param {number} position
   */
  #onCursor(doc, position) {
    const { number: line, from, text } = doc.lineAt(position);
    const { contents, result, store } = this.session;
    const column = position - from;
    const name = [...text.matchAll(REGISTER)].find(
      ({ 0: token, index }) => index <= column && column <= index + token.length,
    )?.[0];
    const register = result?.outline.registers[result.registersNamed(name ?? "")[0]]?.name;
    const changes = {
      line,
      offset: 0,
      ...(register ? { register, subregister: null } : {}),
    };
    const holds = (/** @type {{ line: number, lastLine: number }} */ entry) =>
      entry.line <= line && line <= entry.lastLine;
    const entry = result && holds(result.entry) ? undefined : contents?.functions.find(holds);
    this.#revealed = line;
    if (entry) this.session.show(entry, changes);
    else store.set(changes);
  }
}

define("nextuse-editor", Editor);
