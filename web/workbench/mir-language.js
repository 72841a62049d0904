// Colouring only: each token is known by its own shape, so any form of MIR or assembly, and any fragment, gets some.
// No token depends on an earlier line, so only the lines on screen are read, however long the text.
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";

/** @type {[RegExp, string | null][]} A token and its class. The first that matches wins. */
const TOKENS = [
  [/[;#].*|\/\/.*|\.loc\b.*/, "quiet"],
  [/"[^"]*"|\$\w+/, "literal"],
  [/%?bb\.\d+[\w.-]*|\.LBB\w+/, "block"],
  [/%[\w-]+|[vsa](?:\d+\b|\[\d+:\d+\])/, "register"],
  [/:[a-z_]\w*/, "quiet"],
  [/(?:implicit(?:-def)?|killed|dead|undef|early-clobber|renamable|internal|debug-location)\b/, "quiet"],
  [/[A-Z][A-Z\d_]\w*/, "opcode"],
  [/[a-zA-Z]\w*:(?=\s|$)/, "quiet"],
  [/\w+/, null],
];
const MARKS = TOKENS.map(([, name]) => (name ? Decoration.mark({ class: `mir-${name}` }) : null));

const tokens = new MatchDecorator({
  regexp: new RegExp(TOKENS.map(([pattern]) => `(${pattern.source})`).join("|"), "g"),
  decoration: ([, ...groups]) => MARKS[groups.findIndex(Boolean)],
});

const colouring = ViewPlugin.define(
  (view) => ({
    decorations: tokens.createDeco(view),
    update(update) {
      if (update.docChanged || update.viewportChanged) this.decorations = tokens.createDeco(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

const colours = EditorView.theme({
  ".mir-quiet": { color: "var(--muted)" },
  ".mir-literal": { color: "var(--teal)" },
  ".mir-block": { color: "var(--loop-line)", fontWeight: "600" },
  ".mir-register": { color: "var(--accent)" },
  ".mir-opcode": { fontWeight: "600" },
});

export const mirLanguage = [colouring, colours];
