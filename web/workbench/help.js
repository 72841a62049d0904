import { html } from "lit";

const SHORTCUTS = {
  "Anywhere but in a text field": [
    ["p", "Go to the peak; again for the next register file's"],
    ["d  D", "Next or previous row where the models disagree"],
    ["j  k", "Next or previous instruction"],
    ["m", "Switch between the table and the matrix"],
    ["/", "Filter registers"],
    ["b", "Go to a block"],
    ["e  t  g  c  i", "Focus the editor, table, graph, chart or inspector"],
    ["o", "Open a file"],
    ["Ctrl+V", "Paste a new input"],
    ["Esc", "Put a maximized pane back"],
    ["?", "Show this list"],
  ],
  Distances: [
    ["↑  ↓  PgUp  PgDn  Home  End", "Select an instruction"],
    ["←  →", "Select a register"],
    ["Enter", "Unfold the register into its lanes"],
    ["Esc", "Deselect the register"],
  ],
  Graph: [
    ["↑  ↓", "Follow an edge back or forward"],
    ["←  →", "Previous or next block in the input"],
    ["Shift+arrows", "Pan; so do dragging and the wheel"],
    ["+  −  0", "Zoom, or fit; Ctrl+wheel and pinching zoom too"],
  ],
  Chart: [
    ["←  →  PgUp  PgDn", "Select an instruction"],
    ["↑  ↓  Delete", "On a budget line: move it, or take it away"],
  ],
  Editor: [
    ["Ctrl+F", "Find and replace"],
    ["Ctrl+Alt+G", "Go to a line"],
    ["Tab", "Leave the editor"],
  ],
};

const SIGNS = [
  ["645↻", "Loop-weighted: LLVM counts a loop on the way 128 times"],
  ["3↗1", "Under exact: 3 instructions away, after leaving 1 loop"],
  ["overflow  ∞", "LLVM's 64-bit sum wrapped round, or is its infinity"],
  ["–", "Live, but LLVM leaves it out; select it for the reason"],
  ["●  ○", "In the matrix: a def, a use"],
];

/**
 * @param {string} title
 * @param {string[][]} entries
 */
const section = (title, entries) =>
  html`<section><h3>${title}</h3><dl>${entries.map(
    ([keys, meaning]) =>
      html`<dt>${keys.split("  ").map((key) => html`<kbd>${key}</kbd> `)}</dt><dd>${meaning}</dd>`,
  )}</dl></section>`;

export const help = html`<dialog class="help" aria-label="Keyboard shortcuts">
  <form method="dialog"><h2>Keyboard shortcuts</h2><button>Close</button></form>
  <div class="columns" tabindex="0" role="group" aria-label="Shortcuts and signs">
    ${Object.entries(SHORTCUTS).map(([title, entries]) => section(title, entries))}${section("Signs", SIGNS)}
  </div>
</dialog>`;
