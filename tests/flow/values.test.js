// Where a register's value comes from: a def that reaches the row, or outside the text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { reachingDefLines } from "../support/checker.js";
import { mir } from "../support/mir.js";
import { nextuse, readFixture } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";

const fixture = (name) => readFixture(`flow/${name}`);

/** For each row, the line that made each live register; null for one that is live in. */
function madeAt(text) {
  const analysis = nextuse.open(text);
  try {
    const view = analysis.function(0, { model: "exact" });
    const { registers } = view.outline();
    const lines = nextuse
      .report(text, { model: "exact" })
      .functions[0].blocks.flatMap((block) => block.instructions.map((row) => row.line));
    return view
      .rows(0, lines.length)
      .map(({ distances }) =>
        Object.fromEntries(distances.map((item) => [registers[item.id].name, lines[item.defRow] ?? null])),
      );
  } finally {
    analysis.close();
  }
}

test("a fragment's accumulators come from outside, and a warning names them", () => {
  const text = fixture("fragment-reads-then-writes.txt");
  const { functions, diagnostics } = nextuse.report(text);
  assert.equal(functions[0].peaks.vgpr.need, 40);
  const warning = diagnostics.find(({ message }) => message.includes("come from outside"));
  assert.deepEqual([warning.severity, warning.line], ["warning", 3]);
  assert.match(warning.message, /: %7, %8$/);
  assert.deepEqual(madeAt(text)[3], { "%8": null, "%20": 1, "%21": 2 });
});

test("a def further down did not make a value that is live in", () => {
  const rows = madeAt(fixture("made-at-later-line.mir"));
  assert.equal(rows[0].$vgpr2, null);
  assert.equal(rows[3].$vgpr2, 10);
});

test("a def on another branch did not make the value", () => {
  const rows = madeAt(mir("bb.0 -> 1 2; bb.1; $vgpr0 = def; use $vgpr0; bb.2; use $vgpr0"));
  assert.equal(rows.at(-2).$vgpr0, null);
});

test("on generated functions, a value is made by a def that reaches the row whenever one does", () => {
  for (let seed = 1; seed <= 80; seed++) {
    const subject = randomFunction(seed, { fragment: seed % 2 === 0 });
    const expected = reachingDefLines(subject);
    if (expected.length === 0) continue;
    for (const [row, found] of madeAt(subject.text).entries())
      for (const [name, line] of Object.entries(found)) {
        const lines = expected[row][name];
        assert.ok(
          line === null ? lines.length === 0 : lines.includes(line),
          `seed ${seed}, row ${row}, ${name}`,
        );
      }
  }
});

test("a PHI's operands are not live in its own block", () => {
  assert.equal(nextuse.report(fixture("phi.mir")).functions[0].peaks.vgpr.need, 4);
});
