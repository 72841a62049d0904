import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { block, machineFunction } from "../budget/mir.js";
import { nextuse, readFixture, runNative, temporaryFolder } from "../support/nextuse.js";

const compare = (before, after) => nextuse.open(before).diff(0, 0, nextuse.open(after));
const straight = (...rows) => machineFunction(block(0, [], [...rows, "S_ENDPGM 0"]));
const pairs = (values) =>
  values.map(({ register, counterpart, matchedBy }) => [register, counterpart, matchedBy]);
const load = (id, offset) =>
  `%${id}:vgpr_32 = GLOBAL_LOAD_DWORD undef $vgpr0_vgpr1, ${offset}, 0, implicit $exec`;
const use = (...ids) => `S_NOP 0${ids.map((id) => `, implicit %${id}`).join("")}`;

const ONE_AT_A_TIME = straight(load(0, 0), use(0), load(1, 4), use(1), load(2, 8), use(2));

test("values that keep their names are matched by them", () => {
  const { namesKept, banks } = compare(
    ONE_AT_A_TIME,
    straight(load(0, 0), load(1, 4), load(2, 8), use(0, 1, 2)),
  );
  assert.deepEqual([namesKept, banks.vgpr.keptCount], [true, 1]);
  assert.deepEqual(pairs(banks.vgpr.newlyLive), [
    ["%1", "%1", "name"],
    ["%2", "%2", "name"],
  ]);
});

test("renumbered values are matched by their defs, and a new one is said to be unmatched", () => {
  const { namesKept, banks } = compare(
    ONE_AT_A_TIME,
    straight(load(0, 8), load(1, 12), load(2, 0), use(0, 1, 2), load(3, 4), use(3)),
  );
  assert.deepEqual([namesKept, banks.vgpr.keptCount], [false, 1]);
  assert.deepEqual(pairs(banks.vgpr.newlyLive), [["%0", "%2", "definition"]]);
  assert.deepEqual(pairs(banks.vgpr.unmatchedAfter), [["%1", null, null]]);
});

test("defs that read alike are told apart by their inputs", () => {
  const negate = (id, input) => `%${id}:vgpr_32 = V_NOT_B32_e32 killed %${input}, implicit $exec`;
  const before = straight(load(0, 0), negate(1, 0), use(1), load(2, 4), negate(3, 2), use(3));
  const after = straight(
    load(7, 4),
    negate(8, 7).replace("killed ", ""),
    load(5, 0),
    negate(6, 5),
    use(6, 8),
  );
  assert.deepEqual(pairs(compare(before, after).banks.vgpr.newlyLive), [["%8", "%3", "definition"]]);
});

test("a load in a loop is not taken for one like it outside", () => {
  const loop = (rows) => block(1, [1, 2], [...rows, "S_CBRANCH_SCC1 %bb.1, implicit undef $scc"]);
  const early = machineFunction(
    block(0, [1], [load(0, 0)]),
    loop([load(1, 0), use(1)]),
    block(2, [], [use(0), "S_ENDPGM 0"]),
  );
  const late = machineFunction(
    block(0, [1], []),
    loop([load(5, 0), use(5)]),
    block(2, [], [load(6, 0), use(6), "S_ENDPGM 0"]),
  );
  assert.deepEqual(pairs(compare(early, late).banks.vgpr.noLongerLive), [["%0", "%6", "definition"]]);
});

test("a real function matches itself in full once every register is renumbered", () => {
  const dump = readFixture("budget/blend.txt");
  const { namesKept, banks } = compare(
    dump,
    dump.replace(/%(\d+)/g, (_, number) => `%${9000 - number}`),
  );
  assert.equal(namesKept, false);
  for (const { newlyLive, noLongerLive, unmatchedAfter, unmatchedBefore, keptCount } of Object.values(
    banks,
  )) {
    assert.deepEqual([...newlyLive, ...noLongerLive, ...unmatchedAfter, ...unmatchedBefore], []);
    assert.ok(keptCount > 0);
  }
});

test("blocks are matched by their labels when they are renumbered", () => {
  const before = machineFunction(block("0.entry", [1], []), block("1.exit", [], [load(0, 0), "S_ENDPGM 0"]));
  const after = machineFunction(
    block("0.entry", [1], []),
    block(1, [2], []),
    block("2.exit", [], [load(0, 0), load(1, 4), use(0, 1), "S_ENDPGM 0"]),
  );
  assert.deepEqual(
    compare(before, after).blocks.map((pair) => [pair.before?.name, pair.after.name, pair.change]),
    [
      ["bb.0", "bb.0", {}],
      [undefined, "bb.1", {}],
      ["bb.1", "bb.2", { vgpr: 1 }],
    ],
  );
});

test("two files pair their functions by name, and an error says which file it is in", (t) => {
  const named = (name) => ONE_AT_A_TIME.replace("name: f", `name: ${name}`);
  const other = join(temporaryFolder(t), "after.mir");
  const diff = (before, after) => {
    writeFileSync(other, after);
    return runNative(["--other", other, "-", "diff-json"], { input: before });
  };
  const { functions } = JSON.parse(diff(named("a") + named("b"), named("c") + named("a")).stdout);
  assert.deepEqual(
    functions.map(({ name, onlyIn, comparison }) => [name, onlyIn, comparison?.after.index]),
    [
      ["a", undefined, 1],
      ["b", "before", undefined],
      ["c", "after", undefined],
    ],
  );
  assert.equal(JSON.parse(diff(named("old"), named("new")).stdout).functions[0].comparison.after.name, "new");

  const { status, stderr } = diff(ONE_AT_A_TIME, straight("%0:vgpr_32 = = ("));
  assert.equal(status, 1);
  assert.match(stderr, /in the second text, at line 6: /);
});
