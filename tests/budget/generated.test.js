import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse, readFixture } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";
import { diamonds, nests, wide } from "../support/shapes.js";
import { replay } from "./replay.js";

const SEEDS = Number(process.env.SEEDS ?? 150);

// A value that only passes through a loop must cost nothing inside it.
function assertLoopsMoveOnlyTheirOwn(view, spills) {
  const { blocks, loops, rowCount } = view.outline();
  const rows = view.rows(0, rowCount, { limit: 1 });
  const around = (block) => {
    const found = [];
    for (let loop = blocks[block].loop; loop !== null; loop = loops[loop].parent) found.unshift(loop);
    return found;
  };
  for (const { id, register, line, row, edge, loopDepth } of spills.filter((spill) => spill.loopDepth > 0)) {
    const loop = around(edge ? blocks.findIndex(({ name }) => name === edge.to) : rows[row].block)[
      loopDepth - 1
    ];
    const named = rows.some(
      ({ block, defs, uses }) => around(block).includes(loop) && [...defs, ...uses].includes(id),
    );
    assert.ok(named, `${register} is moved at line ${line}, in a loop that does not use it`);
  }
}

// Tries the least budget that works, the peak, and some between them. Gives all spills and reloads.
function replayBudgets(mir, model) {
  const analysis = nextuse.open(mir);
  const view = analysis.function(0, { model });
  const { lines, need } = view.profile();
  const limits = Object.entries(view.spills({ sgpr: 0, vgpr: 0, agpr: 0 }).budget);
  const all = [];
  for (const part of [0, 0.3, 0.6, 0.9, 1]) {
    const budget = Object.fromEntries(
      limits.map(([bank, { least, peak }]) => [
        bank,
        Math.floor(least.budget + part * (peak - least.budget)),
      ]),
    );
    const [reported] = nextuse.report(mir, { budget, model }).functions;
    const plan = view.spills(budget);
    assert.deepEqual(plan.spills, reported.spills);
    all.push(...plan.spills);
    if (part === 1) {
      assert.deepEqual(plan.spills, []);
      continue;
    }
    const least = replay(mir, reported, budget);
    for (const bank of Object.keys(budget))
      for (const [row, taken] of (plan.need[bank] ?? []).entries()) {
        assert.ok(taken <= Math.min(budget[bank], need[bank][row]), `${bank} ${taken} at line ${lines[row]}`);
        assert.ok(taken >= (least.get(lines[row])?.[bank] ?? 0), `${bank} ${taken} at line ${lines[row]}`);
      }
  }
  assertLoopsMoveOnlyTheirOwn(view, all);
  analysis.close();
  return all;
}

for (const [name, options, models] of [
  ["in SSA form", { ssa: true, mostBlocks: 14, debug: true }, ["graphics", "compute", "exact"]],
  ["not in SSA form", { bundles: true, mostBlocks: 12 }, ["exact"]],
])
  test(`plans for random functions ${name} replay along every edge`, async (context) => {
    const seen = [];
    for (let seed = 1; seed <= SEEDS; seed++)
      for (const model of models)
        try {
          seen.push(...replayBudgets(randomFunction(seed, options).text, model));
        } catch (error) {
          context.diagnostic(`seed ${seed}, model ${model}`);
          throw error;
        }
    for (const kind of ["spill", "reload"])
      for (const feature of ["edge", "phi", "lanes", "loopDepth"])
        assert.ok(
          seen.some((item) => item.kind === kind && item[feature]),
          `no ${kind} has ${feature}`,
        );
  });

test("plans for large shapes and for a real kernel replay", () => {
  const kernel = readFixture("budget/blend.txt");
  for (const mir of [diamonds(6), nests(3), wide(60), kernel])
    assert.ok(replayBudgets(mir, "auto").length > 0);
});
