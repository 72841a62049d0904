// Source lines keep their identity when an edit moves them, and only the source that was compiled is quoted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse } from "../support/nextuse.js";
import { EDITED, EDITED_LARGE, EDITED_SOURCE, FIRST_SOURCE, SMALL } from "./rows.js";

function opened(code, source) {
  const analysis = nextuse.open(code);
  if (source) analysis.attach({ sources: { "k.py": source } });
  return analysis;
}

const linesOf = (before, after) =>
  before.diff(0, 0, after).fill.lines.filter(({ file }) => file?.startsWith("k"));
const shiftsOf = (lines) => [
  ...new Set(
    lines.filter((line) => line.lineBefore && line.lineAfter).map((line) => line.lineAfter - line.lineBefore),
  ),
];

test("an added comment changes no line", () => {
  for (const sources of [
    [],
    [FIRST_SOURCE, EDITED_SOURCE],
    [null, EDITED_SOURCE],
    [EDITED_SOURCE, EDITED_SOURCE],
  ]) {
    const lines = linesOf(opened(SMALL, sources[0]), opened(EDITED, sources[1]));
    assert.deepEqual([lines.filter(({ change }) => change), shiftsOf(lines)], [[], [1]]);
  }
});

test("lines are matched across an edit and another tile at once, also from a baseline", () => {
  const lines = linesOf(opened(SMALL), opened(EDITED_LARGE));
  assert.deepEqual(shiftsOf(lines), [1]);
  assert.ok(lines[0].before > 0 && lines[0].after > 4 * lines[0].before);
  const [{ sourceLines }] = nextuse.overview(SMALL, { sourceLines: true }).functions;
  const view = opened(EDITED_LARGE).function(0);
  const figures = (list) => list.map(({ label, before, after, spills }) => [label, before, after, spills]);
  assert.deepEqual(
    figures(view.lineChanges(sourceLines).lines.filter(({ file }) => file === "k.py")),
    figures(lines),
  );
  for (const damaged of [sourceLines.slice(0, -1), "", "0 0 0 0 0\n@k.py\n9 1 0 0 0\n3 1 0 0 0\n"])
    assert.throws(() => view.lineChanges(damaged), { kind: "request" });
});

test("the source on disk is quoted for the build that it fits, whichever side that is", () => {
  const [small, large] = [opened(SMALL, EDITED_SOURCE), opened(EDITED_LARGE, EDITED_SOURCE)];
  const lines = linesOf(small, large).filter(({ lineAfter }) => lineAfter);
  assert.deepEqual(
    lines.map(({ text }) => text),
    lines.map(({ line }) => EDITED_SOURCE.split("\n")[line - 1].trim()),
  );
  assert.deepEqual(
    linesOf(large, small).filter(({ lineAfter, text }) => lineAfter && text),
    [],
  );
});

/** A kernel in which each of `lines`, [number, opcode, column], makes one value that lives to the end. */
const kernel = (lines, file = "k.py") =>
  [
    `\t.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\n\t.file 1 "${file}"\nk:`,
    ...lines.map(
      ([line, opcode, column], i) => `\t.loc 1 ${line} ${column}\n\tv_${opcode}_f32_e32 v${i + 2}, s0`,
    ),
    ...lines.map((_, i) => `\tglobal_store_dword v[0:1], v${i + 2}, off`),
    "\ts_endpgm\n",
  ].join("\n");

const PLAIN = [
  [10, "exp", 5],
  [11, "log", 9],
  [12, "rcp", 14],
  [13, "sqrt", 20],
];

const EDITS = {
  "a line is added": [
    [
      [10, "exp", 5],
      [11, "sin", 30],
      [12, "log", 9],
      [13, "rcp", 14],
      [14, "sqrt", 20],
    ],
    "10>10 11>12 12>13 13>14 >11",
  ],
  "a line is removed": [
    [
      [10, "exp", 5],
      [11, "rcp", 14],
      [12, "sqrt", 20],
    ],
    "10>10 11> 12>11 13>12",
  ],
  "a line is rewritten": [
    [
      [10, "exp", 5],
      [11, "sin", 30],
      [12, "rcp", 14],
      [13, "sqrt", 20],
    ],
    "10>10 11>11 12>12 13>13",
  ],
  "all is indented under a new line": [
    PLAIN.map(([line, opcode, column]) => [line + 1, opcode, column + 4]),
    "10>11 11>12 12>13 13>14",
  ],
  "the file is renamed, and has grown above": [
    PLAIN.map(([line, ...rest]) => [line + 500, ...rest]),
    "10>510 11>511 12>512 13>513",
    "k2.py",
  ],
  "another file has other code": [
    [
      [10, "sin", 1],
      [11, "cos", 2],
    ],
    "10> 11> 12> 13> >10 >11",
    "k2.py",
  ],
};

for (const [name, [edited, expected, file]] of Object.entries(EDITS))
  test(name, () => {
    const lines = linesOf(opened(kernel(PLAIN)), opened(kernel(edited, file)));
    const pairs = lines.map(({ lineBefore, lineAfter }) => `${lineBefore ?? ""}>${lineAfter ?? ""}`);
    assert.equal(pairs.sort().join(" "), expected);
  });

test("where both sources are at hand, their text tells lines of the same code apart", () => {
  const twins = (count) => kernel(Array.from({ length: count }, (_, i) => [i + 1, "exp", 5]));
  const lines = linesOf(
    opened(twins(2), "a = f()\nb = f()"),
    opened(twins(3), "a = f()\nnew = f()\nb = f()"),
  );
  assert.deepEqual(
    lines.filter(({ lineBefore }) => !lineBefore).map(({ text }) => text),
    ["new = f()"],
  );
});
