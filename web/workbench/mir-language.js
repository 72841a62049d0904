import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/**
 * Colouring only: each token is known by its own shape, so any form of MIR, and any fragment, gets some.
 * @type {[RegExp, string | null][]}
 */
const TOKENS = [
  [/^[;#].*/, "comment"],
  [/^"[^"]*"/, "string"],
  [/^%?bb\.\d+[\w.-]*/, "labelName"],
  [/^%[\w-]+/, "variableName"],
  [/^\$\w+/, "atom"],
  [/^:[a-z_]\w*/, "comment"],
  [/^(?:implicit(?:-def)?|killed|dead|undef|early-clobber|renamable|internal|debug-location)\b/, "comment"],
  [/^[A-Z][A-Z\d]\w*|^[A-Z]_\w+/, "keyword"],
  [/^[a-zA-Z]\w*:(?=\s|$)/, "propertyName"],
  [/^\w+/, null],
];

const language = StreamLanguage.define({
  token(stream) {
    if (stream.eatSpace()) return null;
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
});

const colours = HighlightStyle.define([
  { tag: [tags.comment, tags.propertyName], color: "var(--muted)" },
  { tag: [tags.string, tags.atom], color: "var(--sgpr)" },
  { tag: tags.labelName, color: "var(--loop-line)", fontWeight: "600" },
  { tag: tags.variableName, color: "var(--accent)" },
  { tag: tags.keyword, fontWeight: "600" },
]);

export const mirLanguage = [language, syntaxHighlighting(colours)];
