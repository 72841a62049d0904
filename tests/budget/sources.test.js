import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse, readFixture } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";
import { block, viewOf } from "./mir.js";

test("the peak of a real kernel is grouped by the source lines that made it", () => {
  const dump = readFixture("budget/blend.txt");
  const view = viewOf(dump);
  const { located, groups } = view.sources(view.outline().peaks.vgpr.row);
  assert.ok(located);
  const oldPixels = groups.find(({ line }) => line === 9);
  assert.deepEqual([oldPixels.file, oldPixels.weight.vgpr >= 32], ["blend.cl", true]);
  assert.equal(oldPixels.values.filter(({ def }) => def.text.includes("GLOBAL_LOAD_DWORDX4")).length, 8);
  assert.match(nextuse.format(dump, "summary"), / 34 .* blend\.cl:9$/m);
});

test("at every row the weights add up to the need", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const view = viewOf(randomFunction(seed, { bundles: true }).text);
    for (const [bank, needs] of Object.entries(view.profile().need))
      for (const [row, need] of needs.entries()) {
        const { located, groups } = view.sources(row);
        assert.deepEqual([located, groups[0]?.weight[bank] ?? 0], [false, need]);
      }
  }
});

test("a copy without a location takes that of its input, and other defs stay without one", () => {
  const rows = [
    "%0:vreg_64 = IMPLICIT_DEF debug-location !1; a.cl:3:1",
    "%1:vreg_64 = COPY %0",
    "%2:vreg_128 = IMPLICIT_DEF",
    "%3:vgpr_32 = IMPLICIT_DEF debug-location !2; b.cl:3:1",
    "S_ENDPGM 0, implicit %1, implicit %2, implicit %3",
  ];
  const { groups } = viewOf(`# Machine code for function f: IsSSA\n${block(0, [], rows)}\n`).sources(4);
  assert.deepEqual(
    groups.map(({ file, line, values }) => [file, line, ...values.map(({ register }) => register)]),
    [
      ["a.cl", 3, "%1"],
      ["b.cl", 3, "%3"],
      [null, null, "%2"],
    ],
  );
});
