// Whole texts that arrive at once: from a paste, dictation, or a script such as a browser test.
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";

/**
 * Whether an edit leaves less than half of the text, and so makes another text of it.
 * @param {Transaction} edit
 */
export function replacesText({ changes, startState }) {
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  return 2 * removed > startState.doc.length || startState.doc.length === 0;
}

/**
 * Whoever selects the content of the editor's element means all of the text, but the element holds only the
 * lines near the screen. What replaced those alone would be silently joined to the rest of the old text.
 * @param {EditorView} view
 */
function widenSelection(view) {
  const { contentDOM, root, state } = view;
  const [range] =
    getSelection()?.getComposedRanges?.({ shadowRoots: [/** @type {ShadowRoot} */ (root)] }) ?? [];
  if (range?.startContainer !== contentDOM || range.endContainer !== contentDOM) return;
  const { from, to } = state.selection.main;
  if (range.endOffset - range.startOffset === contentDOM.childNodes.length && to - from < state.doc.length)
    view.dispatch({ selection: { anchor: 0, head: state.doc.length } });
}

const wholeSelection = ViewPlugin.define((view) => {
  const listening = new AbortController();
  // Captured, to come before the editor reads the selection. Input can overtake the news of its change.
  for (const type of ["selectionchange", "keydown", "beforeinput", "paste"])
    addEventListener(type, () => view.hasFocus && widenSelection(view), {
      capture: true,
      signal: listening.signal,
    });
  return { destroy: () => listening.abort() };
});

// Left to the browser, each inserted line becomes an element first, which takes minutes for a few thousand.
const linesAsPaste = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data?.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.paste", scrollIntoView: true });
    return true;
  },
});

// A new text is read from its first function, so its end is not drawn on the way there.
const stayAtStart = EditorState.transactionFilter.of((edit) =>
  edit.isUserEvent("input.paste") && replacesText(edit)
    ? {
        changes: edit.changes,
        selection: edit.selection,
        annotations: Transaction.userEvent.of("input.paste"),
      }
    : edit,
);

export const bulkInput = [wholeSelection, linesAsPaste, stayAtStart];
