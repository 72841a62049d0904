// What happens to a text on its way into a report or a log, whatever its language.
import { eachLine } from "./support.js";

export const prefixed = (prefix) => (text) => eachLine(text, (line, number) => prefix(number, line) + line);
export const oneLine = (text) => text.replace(/\s+/g, " ");
export const softWrapped = (width) => (text) =>
  text.replace(new RegExp(`^(?=.{${width + 1}})(.{1,${width}}) `, "gm"), "$1\n");
export const hardWrapped = (width) => (text) => text.replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\n");

export const WAYS = {
  "nested quotes": prefixed(() => "> > "),
  "tight quotes": prefixed(() => ">>"),
  "quotes with initials": prefixed(() => "JD> "),
  "bar quotes": prefixed(() => "| "),
  "C++ comments": prefixed(() => "// "),
  "a block comment": (text) => `/*\n${prefixed(() => " * ")(text)} */\n`,
  "commented out": prefixed(() => "# "),
  "an indented block": prefixed(() => "    "),
  "times in brackets": prefixed((n) => `[09:14:${n + 10}] `),
  "dmesg times": prefixed((n) => `[${String(n * 7).padStart(5)}.123456] `),
  "log levels": prefixed(
    (n) => `2026-03-02 09:14:07,${n + 100} ${n % 3 ? "INFO" : "WARNING"} build.py:${n}: `,
  ),
  "log levels last": prefixed((n) => `09:14:${n + 10} ${n % 3 ? "INFO" : "DEBUG"} `),
  "Python's logging": prefixed((n) => `2026-03-02 09:14:07,${n + 100} - triton - INFO - `),
  syslog: prefixed((n) => `Mar  2 09:14:${n + 10} host llc[4242]: `),
  glog: prefixed((n) => `E0302 09:14:07.${n}  77 compile.cc:${n}] `),
  "a CI job and step": prefixed((n) => `build (linux)\tRun tests\t2026-03-02T09:14:07.${n}Z `),
  "docker compose": prefixed(() => "builder-1  | "),
  buildkit: prefixed((n) => `#12 ${n}.345 `),
  ctest: prefixed(() => "17: "),
  lit: prefixed(() => "# | "),
  pytest: prefixed(() => "E       "),
  "grep -n": prefixed((n, line) => `${n}${line.includes("%5") ? ":" : "-"}`),
  "grep -rn": prefixed((n, line) => (line.includes("bb.") ? `test/a-b.mir:${n}:` : `test/a-b.mir-${n}-`)),
  "numbers and a bar": prefixed((n) => `${String(n).padStart(4)} │ `),
  "numbers to the left": prefixed((n) => `${n} `),
  "numbers that touch the code": prefixed((n) => `${n}`),
  "numbers with dots": prefixed((n) => `${n}. `),
  "git blame": prefixed((n) => `${n % 2 ? "a1b2c3d (A B C" : "9f8e7d6 (D"} 2026-03-02 ${n}) `),
  "a quoted diff behind times": prefixed((n) => `> 09:14:${n + 10} +`),
  "a deleted file": (text) => `--- a/f.mir\n+++ /dev/null\n@@ -1,23 +0,0 @@\n${prefixed(() => "-")(text)}`,
  "a diff with context": (text) =>
    `--- a/f.mir\n+++ b/f.mir\n@@ -1,23 +1,23 @@\n${eachLine(text, (line) =>
      line.includes("V_MOV") ? `-${line.replace("%2", "%9")}\n+${line}` : ` ${line}`,
    )}`,
  "no indentation": (text) => text.replace(/^ +/gm, ""),
  "no blank lines": (text) => text.replace(/\n+/g, "\n"),
  "doubled line breaks": (text) => text.replace(/\n/g, "\n\n"),
  "trailing blanks": (text) => text.replace(/\n/g, "  \t\n"),
  "no final line break": (text) => text.trimEnd(),
  "lone carriage returns": (text) => text.replace(/\n/g, "\r"),
  "non-breaking spaces": (text) => text.replace(/ /g, "\u00a0"),
  "zero-width spaces": (text) => text.replace(/%/g, "%\u200b"),
  "syntax colours": (text) => text.replace(/%\d+|bb\.\d/g, "\x1b[38;5;81m$&\x1b[0m"),
  "colours without their escapes": (text) => eachLine(text, (line) => `[0;32m${line}[m`),
  "colours with their escapes spelt out": (text) =>
    eachLine(text, (line, n) => `${["^[", "\ufffd", "ESC", "\\x1b"][n % 4]}[1m${line}\u241b[K`),
  "carriage returns spelt out": (text) => text.replace(/\n/g, "^M\n"),
  "backticks that touch the code": (text) => `Look: \`\`\`${text.trim()}\`\`\``,
  "HTML entities": prefixed(() => "&gt;&nbsp;"),
  "a tilde fence in prose": (text) => `See bb.1: it keeps %1.\n~~~\n${text}~~~\nThanks\n`,
  "prose all round": (text) => `Hello,\nname: me\n\nLook at this:\n\n${text}\nAny idea why?\nThanks\n`,
  "one line": oneLine,
  "one line that kept its indentation": (text) => text.replace(/\n/g, " "),
  "one line for each paragraph": (text) => text.split("\n\n").map(oneLine).join("\n"),
  "one line in a fence": (text) => `\`\`\`llvm ${oneLine(text)} \`\`\``,
  "one line in prose": (text) => `Why is this so? ${oneLine(text)}`,
  "a JSON string": (text) => `{"log": ${JSON.stringify(text)}}`,
  "wrapped by a mailer": softWrapped(72),
  "wrapped and quoted": (text) => prefixed(() => "> ")(softWrapped(64)(text)),
  "wrapped by a terminal": hardWrapped(80),
};
