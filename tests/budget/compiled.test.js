// A budget on code that the compiler has already spilled.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { fixturePath, nextuse } from "../support/nextuse.js";

const opened = (name) => nextuse.open(gunzipSync(readFileSync(fixturePath(`kernels/${name}`))));

test("a budget starts from all that is live, and counts registers as the verdict does", () => {
  const analysis = opened("attention-spills/attn.amdgcn.gz");
  const view = analysis.function(0);
  const { demand, cap, estimate } = view.verdict();
  const { budget, spills, need } = view.spills({ vgpr: cap });
  const { peak, resultingPeak, replanned, stored, reloaded } = budget.vgpr;
  assert.ok(demand > cap && stored >= demand - cap);
  assert.deepEqual(
    { peak, resultingPeak, replanned, stored, reloaded },
    {
      peak: demand,
      resultingPeak: cap,
      replanned: true,
      stored: estimate.stored,
      reloaded: estimate.reloaded,
    },
  );

  const { lines } = view.profile();
  const { registers } = view.outline();
  assert.equal(need.vgpr.length, lines.length);
  for (const { row, line, id, register } of spills)
    assert.deepEqual([line, register], [lines[row], registers[id].name]);
  assert.deepEqual(view.spills({ vgpr: demand }).spills, []);
  assert.match(
    analysis.format("summary", { budget: { vgpr: cap } }),
    new RegExp(`peak ${demand} -> ${cap}: ${stored} spill stores, ${reloaded} reloads`),
  );
});

test("only the register file that was spilled is planned anew", () => {
  const view = opened("layernorm-sgprs/layernorm.amdgcn.gz").function(0);
  const { peaks } = view.outline();
  const { budget, spills } = view.spills({ vgpr: peaks.vgpr.need - 4, sgpr: peaks.sgpr.need });
  assert.deepEqual([budget.vgpr.replanned, budget.vgpr.peak], [false, peaks.vgpr.need]);
  assert.deepEqual(
    [budget.sgpr.replanned, budget.sgpr.peak],
    [true, view.realSpills({ bank: "sgpr" }).peak.demand],
  );
  assert.ok(budget.vgpr.stored > 0 && budget.sgpr.stored > 0);
  const lines = spills.map(({ line }) => line);
  assert.deepEqual(
    lines,
    lines.toSorted((a, b) => a - b),
  );
});
