import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixturePath, nextuse } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";
import { block, viewOf } from "./mir.js";

const sum = (items, key = "size") => items.reduce((total, item) => total + item[key], 0);
const at = (line, file = "k.cl") => `, debug-location !1; ${file}:${line}:1`;
const dumpOf = (...blocks) =>
  `# Machine code for function f: TracksLiveness\n${blocks.join("\n")}\n# End machine code for function f.\n`;
const namesBy = (groups, key) =>
  Object.fromEntries(
    groups.map((group) => [group[key], group.values.map(({ register }) => register).sort()]),
  );
const library = (file) => nextuse.open(readFileSync(fixturePath(`kernels/library-gfx942-clang22/${file}`)));

const LOOP = viewOf(
  dumpOf(
    block(
      0,
      [1],
      [
        `%acc:vreg_128 = V_MOV_B32_e32 0${at(1)}`,
        `%scale:vgpr_32 = V_ADD_U32_e32 1, 2${at(2)}`,
        `%late:vreg_64 = V_ADD_U32_e32 1, 2${at(3)}`,
        "%hoisted:vgpr_32 = V_ADD_U32_e32 3, 4",
      ],
    ),
    block(
      1,
      [1, 2],
      [
        `%tile:vreg_256 = GLOBAL_LOAD_DWORDX4 %hoisted${at(5)}`,
        `%half:vreg_128 = V_MUL_F32_e32 %acc, %scale${at(6)}`,
        `%temp:vreg_96 = V_EXP_F32_e32 %scale${at(900, "math.h")} @[ k.cl:7:1 ]`,
        "S_NOP 0",
        `%next:vreg_128 = V_FMA_F32_e64 %tile, %temp, %half${at(8)}`,
        "%acc:vreg_128 = COPY %next",
        "S_CBRANCH_SCC1 %bb.1, implicit undef $scc",
      ],
    ),
    block(2, [], ["S_ENDPGM 0, implicit %acc, implicit %late"]),
  ),
);

test("each value in a loop has its kind", () => {
  assert.deepEqual(namesBy(LOOP.fill({ row: 7 }).kinds, "kind"), {
    loaded: ["%tile"],
    carried: ["%half"],
    "short-lived": ["%temp"],
    invariant: ["%hoisted", "%scale"],
    passing: ["%late"],
  });
});

test("library code goes to the calling line, and what has no location to its first use", () => {
  const { lines, borrowing } = LOOP.fill({ row: 7 });
  assert.deepEqual(namesBy(lines, "label"), {
    "k.cl:5": ["%hoisted", "%tile"],
    "k.cl:6": ["%half"],
    "k.cl:7": ["%temp"],
    "k.cl:3": ["%late"],
    "k.cl:2": ["%scale"],
  });
  assert.equal(borrowing, 1);
});

test("an accumulator goes to the line that updates it: before the loop, in it and after it", () => {
  for (const row of [2, 4, 11]) {
    const { kind, source } = LOOP.fill({ row })
      .lines.flatMap(({ values }) => values)
      .find(({ register }) => register === "%acc");
    assert.deepEqual([kind, source.line], ["carried", 8], `row ${row}`);
  }
});

test("a PHI passes an accumulator on, and a load that was used no longer waits", () => {
  const view = viewOf(
    dumpOf(
      block(0, [1], [`%0:vreg_64 = V_MOV_B32_e32 0${at(1)}`]),
      block(
        1,
        [1, 2],
        [
          "%1:vreg_64 = PHI %0, %bb.0, %3, %bb.1",
          `%2:vgpr_32 = GLOBAL_LOAD_DWORD 0${at(2)}`,
          "S_NOP 0, implicit %2",
          "S_NOP 0",
          `%3:vreg_64 = V_ADD_F32_e32 %1, %2${at(3)}`,
        ],
      ),
      block(2, [], ["S_ENDPGM 0, implicit %3"]),
    ),
  );
  assert.deepEqual(namesBy(view.fill({ row: 3 }).kinds, "kind"), { carried: ["%1"], loaded: ["%2"] });
  assert.deepEqual(namesBy(view.fill({ row: 4 }).kinds, "kind"), { carried: ["%1"], "short-lived": ["%2"] });
  assert.deepEqual(namesBy(view.fill({ row: 4 }).lines, "line"), { 3: ["%1"], 2: ["%2"] });
});

test("16-bit values add up to half as many registers", () => {
  const rows = [1, 2, 3, 4, 5].map((line) => `%${line}:vgpr_16 = V_ADD_F16_t16_e64 0${at(line)}`);
  const { total, lines } = viewOf(
    dumpOf(
      block(0, [], [...rows, "S_ENDPGM 0, implicit %1, implicit %2, implicit %3, implicit %4, implicit %5"]),
    ),
  ).fill();
  assert.deepEqual([total, sum(lines)], [3, 3]);
});

test("at every row of generated functions, the kinds add up to the need", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const view = viewOf(randomFunction(seed, { bundles: true, ssa: seed % 2 === 0 }).text);
    for (const [row, need] of view.profile().need.sgpr.entries())
      assert.equal(sum(view.fill({ row, bank: "sgpr" }).kinds), need, `seed ${seed}, row ${row}`);
  }
});

for (const file of ["scheduled.mir.gz", "allocated.mir.gz", "final.s.gz"]) {
  test(`in ${file}, the stencil's 160 accumulators are carried, on their own line`, () => {
    const { kinds, lines } = library(file).function("stencil_nobounds").fill();
    assert.deepEqual([kinds[0].kind, lines[0].label], ["carried", "library.hip:46"]);
    assert.ok(kinds[0].size >= 160 && kinds[0].size <= 165, String(kinds[0].size));
  });

  test(`in ${file}, fill, bands and costs add up to the verdict's figures`, () => {
    const analysis = library(file);
    for (const { index, name } of analysis.functions.filter(({ name }) => name !== "calls_heavy")) {
      const view = analysis.function(index);
      const [{ demand, spills }, fill, costs] = [view.verdict(), view.fill(), view.sourceCosts()];
      assert.deepEqual([sum(fill.kinds), sum(fill.lines), sum(costs.lines)], [demand, demand, demand], name);
      assert.equal(sum(costs.lines, "reloaded"), spills.counted ? spills.reloaded : 0, name);
      for (const by of ["kind", "line"]) {
        const { rows, bands } = view.bands({ by, columns: 8 });
        const heights = rows.map((_, column) =>
          sum(
            bands.map(({ sizes }) => sizes),
            column,
          ),
        );
        assert.deepEqual(
          heights,
          rows.map((row) => view.fill({ row }).total),
          name,
        );
        assert.deepEqual([rows.length, Math.max(...heights)], [8, demand], name);
      }
    }
  });
}

test("source lines are ranked by the chosen bank, with its total", () => {
  const rows = [
    `%0:vreg_64 = IMPLICIT_DEF${at(1).slice(1)}`,
    `%1:sgpr_256 = IMPLICIT_DEF${at(2).slice(1)}`,
    "S_ENDPGM 0, implicit %0, implicit %1",
  ];
  const view = viewOf(dumpOf(block(0, [], rows)));
  const { groups, total } = view.sources(2, { bank: "vgpr" });
  assert.deepEqual([groups.map(({ line }) => line), total.vgpr], [[1, 2], 2]);
  assert.deepEqual(
    view.sources(2).groups.map(({ line }) => line),
    [2, 1],
  );
});

test("a row's values can be listed widest first", () => {
  const [{ distances }] = LOOP.rows(7, 1, { order: "size", limit: 2 });
  assert.deepEqual(
    distances.map(({ register }) => register),
    ["%tile", "%half"],
  );
});
