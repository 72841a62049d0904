// The programs that wrap text, each as a function of a text and a width.
const eachLine = (wrapLine) => (text, width) =>
  text
    .split("\n")
    .flatMap((line) => wrapLine(line, width))
    .join("\n");

/** How many characters of the line fit, with a tab stop every eight columns. At least one does. */
function fitting(line, width) {
  let column = 0;
  for (let i = 0; i < line.length; i++) {
    column += line[i] === "\t" ? 8 - (column % 8) : 1;
    if (column > width) return Math.max(i, 1);
  }
  return line.length;
}

/** `cut` gives the next piece and the rest of a line that is too long. */
const cutting = (fits, cut) =>
  eachLine((line, width) => {
    const pieces = [];
    for (let room = fits(line, width); room < line.length; room = fits(line, width)) {
      const [piece, rest] = cut(line, room);
      pieces.push(piece);
      line = rest;
      if (!line) return pieces;
    }
    return [...pieces, line];
  });

const at = (line, end) => [line.slice(0, end), line.slice(end)];
const byLength = (_, width) => width;
const expandTabs = (text) =>
  text.replace(/([^\t\n]*)\t/g, (_, run) => run + " ".repeat(8 - (run.length % 8)));

const fold = cutting(fitting, at);

// A word that is too long is left whole.
const mail = cutting(byLength, (line, room) => {
  const indent = line.search(/\S|$/);
  let end = line.lastIndexOf(" ", room);
  if (end < indent) end = line.indexOf(" ", indent);
  return end < 0 ? [line, ""] : [line.slice(0, end).trimEnd(), line.slice(end).trimStart()];
});

export const WRAPPERS = {
  "fold -w": fold,
  "fold -s": cutting(fitting, (line, room) =>
    at(line, line.slice(0, room).search(/[ \t][^ \t]*$/) + 1 || room),
  ),
  "a script": cutting(byLength, at),
  "a terminal": (text, width) => fold(expandTabs(text), width).replace(/ +$/gm, ""),
  mail,
  "a reply to mail": (text, width) => mail(text, width).replace(/^(?=.*\n)/gm, "> "),
  "a terminal that shows times": (text, width) => fold(text.replace(/^(?=.*\n)/gm, "[09:14:07] "), width),
};
