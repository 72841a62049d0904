import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { nextuse, readFixture } from "../support/nextuse.js";
import { block, machineFunction, viewOf } from "./mir.js";
import { replay } from "./replay.js";

const MODELS = ["graphics", "compute", "exact"];

const make = (id, className = "vgpr_32") => `%${id}:${className} = COPY $vgpr0`;
const use = (...ids) => `S_NOP 0${ids.map((id) => `, implicit %${id}`).join("")}`;
const branch = (to) => `S_CBRANCH_SCC1 %bb.${to}, implicit undef $scc`;
const END = "S_ENDPGM 0";

function plan(mir, vgpr, model) {
  const report = nextuse.report(mir, { budget: { vgpr }, model });
  assert.deepEqual(
    report.diagnostics.filter(({ severity }) => severity === "error"),
    [],
  );
  replay(mir, report.functions[0], { vgpr });
  return report.functions[0];
}

function describe({ spills }) {
  return spills.map(({ kind, register, lanes, edge, loopDepth }) => {
    const place = edge ? ` ${edge.from}>${edge.to}` : "";
    return `${kind} ${register}${lanes ? `.${lanes}` : ""}${place} depth ${loopDepth}`;
  });
}

// Tries every set of values that could be in registers after each instruction.
function fewestReloads(rows, budget) {
  const count = (set) => set.toString(2).replaceAll("0", "").length;
  let costs = new Map([[0, 0]]);
  for (const { reads, writes } of rows) {
    const next = new Map();
    for (const [held, cost] of costs)
      for (let others = held & ~reads; ; others = (others - 1) & held & ~reads) {
        const reading = others | reads;
        for (let kept = reading; count(reading) <= budget; kept = (kept - 1) & reading) {
          const after = kept | writes;
          if (count(after) <= budget)
            next.set(after, Math.min(next.get(after) ?? Infinity, cost + count(reads & ~held)));
          if (!kept) break;
        }
        if (!others) break;
      }
    costs = next;
  }
  return Math.min(...costs.values());
}

test("in one block the reloads are the fewest possible", () => {
  const step = fc.record({ defines: fc.boolean(), picks: fc.array(fc.nat(99), { maxLength: 2 }) });
  let spilling = 0;
  fc.assert(
    fc.property(
      fc.array(step, { minLength: 12, maxLength: 22 }),
      fc.integer({ min: 2, max: 4 }),
      (steps, budget) => {
        const [rows, texts] = [[], []];
        let defined = 0;
        for (const { defines, picks } of steps) {
          const reads = defined ? picks.map((pick) => pick % defined) : [];
          const writes = (defines || defined < 4) && defined < 9;
          rows.push({
            reads: reads.reduce((set, id) => set | (1 << id), 0),
            writes: writes ? 1 << defined : 0,
          });
          texts.push(use(...reads) + (writes ? `, implicit-def %${defined++}:vgpr_32` : ""));
        }
        const fewest = fewestReloads(rows, budget);
        spilling += fewest > 0;
        for (const model of ["auto", ...MODELS])
          assert.equal(
            plan(machineFunction(block(0, [], [...texts, END])), budget, model).budget.vgpr.reloads,
            fewest,
          );
      },
    ),
    { numRuns: 300, seed: 1 },
  );
  assert.ok(spilling > 100);
});

const THROUGH_LOOP = machineFunction(
  block(0, [1], [make(0), make(1)]),
  block(1, [1, 2], [make(2), use(1, 2), branch(1)]),
  block(2, [], [use(0), END]),
);

test("a value that only passes through a loop is spilled before it and reloaded after it", () => {
  for (const model of MODELS) {
    const result = plan(THROUGH_LOOP, 2, model);
    assert.deepEqual(describe(result), ["spill %0 bb.0>bb.1 depth 0", "reload %0 depth 0"]);
    const [before, , after] = result.blocks;
    assert.deepEqual(
      result.spills.map(({ line }) => line),
      [before.instructions[1].line, after.instructions[0].line],
    );
  }
});

test("a budget at or above the peak spills nothing", () => {
  for (const budget of [3, 4, 4000000000]) assert.deepEqual(plan(THROUGH_LOOP, budget).spills, []);
});

test("the checker rejects a plan that lacks any one step, or has too small a budget", () => {
  const result = plan(THROUGH_LOOP, 2);
  assert.throws(
    () => replay(THROUGH_LOOP, { ...result, spills: result.spills.slice(1) }, { vgpr: 2 }),
    /no spill before it/,
  );
  assert.throws(
    () => replay(THROUGH_LOOP, { ...result, spills: result.spills.slice(0, 1) }, { vgpr: 2 }),
    /3 vgprs are taken/,
  );
  assert.throws(() => replay(THROUGH_LOOP, result, { vgpr: 1 }), /2 vgprs are taken/);
});

test("a value that a loop evicts and never writes is stored before the loop", () => {
  const mir = machineFunction(
    block(0, [1], [make(0)]),
    block(1, [1, 2], [use(0), make(1), make(2), use(1, 2), branch(1)]),
    block(2, [], [END]),
  );
  const result = plan(mir, 2);
  assert.deepEqual(describe(result), ["spill %0 bb.0>bb.1 depth 0", "reload %0 bb.1>bb.1 depth 1"]);
  assert.deepEqual(result.budget.vgpr.byDepth, [
    { loopDepth: 0, spills: 1, reloads: 0, cheapReloads: 0, stored: 1, reloaded: 0, cheapReloaded: 0 },
    { loopDepth: 1, spills: 0, reloads: 1, cheapReloads: 0, stored: 0, reloaded: 1, cheapReloaded: 0 },
  ]);
});

test("a value is not reloaded at joins only to be evicted again", () => {
  const diamonds = [0, 1, 2].flatMap((i) => [
    block(2 * i + 1, [2 * i + 2, 2 * i + 3], [branch(2 * i + 3)]),
    block(2 * i + 2, [2 * i + 3], [make(i + 1), use(i + 1)]),
  ]);
  const last = block(7, [], [make(4), use(4), use(0), END]);
  assert.equal(plan(machineFunction(block(0, [1], [make(0)]), ...diamonds, last), 1).budget.vgpr.reloads, 1);
});

test("a wide register counts, and moves, by its live lanes", () => {
  const mir = machineFunction(
    block(
      0,
      [],
      ["%0:vreg_128 = IMPLICIT_DEF", use("0.sub0_sub1"), make(1, "vreg_96"), use(1), use("0.sub2_sub3"), END],
    ),
  );
  assert.deepEqual(describe(plan(mir, 5)), []);
  assert.deepEqual(describe(plan(mir, 4)), ["spill %0.sub2_sub3 depth 0", "reload %0.sub2_sub3 depth 0"]);
});

test("writing one lane of a spilled register brings back the others", () => {
  const rows = [
    "undef %0.sub0:vreg_64 = COPY $vgpr0",
    make(1, "vreg_64"),
    use(1),
    "%0.sub1:vreg_64 = COPY $vgpr0",
    use(0),
    END,
  ];
  assert.deepEqual(describe(plan(machineFunction(block(0, [], rows)), 2)), [
    "spill %0.sub0 depth 0",
    "reload %0.sub0 depth 0",
  ]);
});

test("a block may have more PHIs than there are registers", () => {
  const ids = [0, 1, 2, 3];
  const mir = machineFunction(
    block(
      0,
      [1],
      ids.map((id) => make(id)),
    ),
    block(
      1,
      [1, 2],
      [
        ...ids.map((id) => `%${id + 4}:vgpr_32 = PHI %${id}, %bb.0, %${((id + 1) % 4) + 4}, %bb.1`),
        ...ids.map((id) => use(id + 4)),
        branch(1),
      ],
    ),
    block(2, [], [END]),
  );
  for (const budget of [1, 2, 3]) {
    const intoSlots = plan(mir, budget).spills.filter(
      ({ kind, phi, edge }) => kind === "spill" && phi && edge.from === "bb.1",
    );
    assert.equal(intoSlots.length, 4 - budget);
  }
});

test("a PHI of another bank has its operand reloaded", () => {
  const mir = machineFunction(
    block(0, [1], [make(0), make(1), use(1)]),
    block(1, [], ["%2:agpr_32 = PHI %0, %bb.0", use(2), END]),
  );
  assert.deepEqual(describe(plan(mir, 1)), ["spill %0 depth 0", "reload %0 bb.0>bb.1 depth 0"]);
});

test("live-ins beyond the budget are spilled at the start", () => {
  const mir = machineFunction(block(0, [], [use("0:vgpr_32"), use("1:vgpr_32"), END]));
  assert.deepEqual(describe(plan(mir, 1)), ["spill %1 null>bb.0 depth 0", "reload %1 depth 0"]);
});

test("a bundle needs all its operands at once, and an early-clobber result beside them", () => {
  const bundle = ["BUNDLE {", `  ${use(0)}`, `  ${use(1)}`, "}"];
  const clobber = "early-clobber %2:vreg_64 = V_MQSAD_PK_U16_U8_e64 %0, %1";
  const least = (...rows) =>
    viewOf(machineFunction(block(0, [], [make(0), make(1), ...rows, END]))).spills({ vgpr: 9 }).budget.vgpr
      .least.budget;
  assert.equal(least(use(0), use(1)), 1);
  assert.equal(least(...bundle), 2);
  assert.equal(least(clobber), 4);
  assert.equal(least(clobber.replace("early-clobber ", "")), 2);
});

test("a budget too small for an instruction names it", () => {
  const message = "the budget vgpr=1 is too small: S_NOP on line 12 needs 2 by itself";
  const { diagnostics } = nextuse.report(THROUGH_LOOP, { budget: { vgpr: 1 } });
  assert.deepEqual(
    diagnostics.map((item) => [item.severity, item.line, item.message]),
    [["error", 12, message]],
  );
  const { budget, spills } = viewOf(THROUGH_LOOP).spills({ vgpr: 1 });
  assert.deepEqual([budget.vgpr.error, budget.vgpr.least.budget, spills], [message, 2, []]);
});

test("a CPU takes a budget for its own register files, and one for another gets a warning", () => {
  const mir = readFixture("samples/x86_64-ssa.mir");
  const [{ budget }] = nextuse.report(mir, { budget: { gpr: 4 } }).functions;
  assert.deepEqual([budget.gpr.resultingPeak, budget.gpr.reloads > 0], [4, true]);
  const { diagnostics } = nextuse.report(mir, { budget: { vgpr: 4 } });
  assert.ok(
    diagnostics.some(({ severity, message }) => severity === "warning" && /give one for gpr/.test(message)),
  );
});

test("constants and IMPLICIT_DEFs are cheap, and nothing else is", () => {
  const defs = [
    "%0:vgpr_32 = V_MOV_B32_e32 -7, implicit $exec",
    "%1:vgpr_32 = IMPLICIT_DEF",
    "%2:vgpr_32 = V_MOV_B32_e32 $sgpr0, implicit $exec",
    "%3:vgpr_32 = V_MOV_B32_e32 1, implicit $exec",
    "%3:vgpr_32 = V_MOV_B32_e32 2, implicit $exec",
  ];
  const { spills } = plan(
    machineFunction(block(0, [], [...defs, make(4), ...[4, 0, 1, 2, 3].map((id) => use(id)), END])),
    1,
  );
  assert.deepEqual(
    spills.filter(({ kind }) => kind === "reload").map(({ cheap }) => cheap),
    [true, true, false, false],
  );
});

test("the summary gives the totals, and says what the plan is not", () => {
  const summary = nextuse.format(THROUGH_LOOP, "summary", { budget: { vgpr: 2 } });
  assert.match(summary, /Budget vgpr=2, peak 3 -> 2: 1 spill store, 1 reload\n/);
  assert.match(summary, /no prediction of the compiler's allocator/);
});
