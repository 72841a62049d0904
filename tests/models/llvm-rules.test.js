// Each rule of LLVM's models on a small function. The assertions are made of LLVM 23.1's recorded answers
// too, so a new or changed function needs `npm run record:llvm`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { llvmAnswer, ourAnswer } from "../support/llvm-json.js";
import { mir, nestedLoops } from "../support/mir.js";
import { randomFunction } from "../support/random-function.js";
import { diamonds, nests, wide } from "../support/shapes.js";

/** `check` gets a function that gives an answer: ours, and then LLVM's. */
function rule(name, check) {
  test(name, () => {
    for (const answer of [ourAnswer, llvmAnswer]) check(answer);
  });
}

const rowsOf = ({ blocks }, block) => blocks[block].map((row) => row.distances);

const LOOP = mir("bb.0 -> 1; %0 = def; %1 = def; bb.1 -> 2; use %0; nop 1; bb.2 -> 1 3; nop 1; bb.3; use %1");
const PHIS = mir("bb.0 -> 1; %0 = def; %1 = def; bb.1; %2 = PHI %0, %bb.0; %3 = PHI %0, %bb.0; use %1");
const SIBLINGS = mir(`bb.0 -> 1; %0 = def; bb.1 -> 2; bb.2 -> 2 3; nop 1
  bb.3 -> 4; bb.4 -> 4 5; use %0; bb.5 -> 1 6; bb.6`);

rule("a distance is the rest of the block, the blocks between, and the use counted from 1", (answer) => {
  const found = answer(
    mir("bb.0 -> 1; %0 = def; %1 = def; nop 1; use %0; bb.1 -> 2; nop 2; bb.2; nop 1; use %1"),
  );
  assert.deepEqual(rowsOf(found, 0), ["", "%0=2", "%0=1 %1=7", "%0=0 %1=6", "%1=5"]);
  assert.equal(found.defs, "%0=3 %1=8");
});

rule("a gap takes the cheaper arm", (answer) => {
  const found = answer(mir("bb.0 -> 1 2; %0 = def; bb.1 -> 3; nop 5; bb.2 -> 3; nop 1; bb.3; use %0"));
  assert.deepEqual(rowsOf(found, 0), ["", "%0=4", "%0=3"]);
});

rule("count-phis decides whether PHIs add to a distance", (answer) => {
  assert.deepEqual(rowsOf(answer(PHIS), 1), ["%1=2", "%1=1", "%1=0", ""]);
  assert.deepEqual(rowsOf(answer(PHIS, "count-phis=0"), 1), ["%1=0", "%1=0", "%1=0", ""]);
});

rule("a def without a use is unreachable", (answer) => {
  assert.equal(answer(PHIS).defs, "%0=3 %1=4 %2=<unreachable> %3=<unreachable>");
});

rule("precise-use-modeling moves a PHI's use to the end of its incoming block", (answer) => {
  assert.equal(rowsOf(answer(PHIS), 0)[2], "%0=1 %1=3");
  assert.equal(rowsOf(answer(PHIS, "precise-use-modeling=1"), 0)[2], "%0=0 %1=3");
});

rule("graphics weighs the loop that is left, and does not look round it", (answer) => {
  assert.deepEqual(rowsOf(answer(LOOP), 1), ["%0=0 %1=769", "%1=769", "%1=769"]);
  assert.equal(rowsOf(answer(LOOP), 0)[2], "%0=1 %1=769");
});

rule("compute looks round the loop, and does not weigh one that is only passed", (answer) => {
  const found = answer(LOOP, "config=compute");
  assert.deepEqual(rowsOf(found, 1), ["%0=0 %1=769", "%0=5 %1=769", "%0=4 %1=769"]);
  assert.equal(rowsOf(found, 0)[2], "%0=0 %1=7");
});

rule("without the preheader model, an earlier use in the block wraps round 2^32", (answer) => {
  assert.equal(rowsOf(answer(LOOP, "precise-use-modeling=1"), 1)[1], "%0=4294967295 %1=769");
});

rule("forward-only makes a gap over a back edge infinite, and the sum overflows", (answer) => {
  const latchRow = (...settings) => rowsOf(answer(LOOP, "precise-use-modeling=1", ...settings), 2)[0];
  assert.equal(latchRow(), "%0=-9223372036854775806 %1=769");
  assert.equal(latchRow("forward-only=0"), "%0=3 %1=769");
});

rule("each level of loops weighs 128 times more", (answer) => {
  assert.deepEqual(
    rowsOf(answer(mir("bb.0 -> 1; %0 = def; bb.1 -> 1 2; nop 1; bb.2; use %0")), 1)[0],
    "%0=385",
  );
  assert.deepEqual(rowsOf(answer(nestedLoops(2)), 2), ["%0=49537"]);
});

rule("use-preheader-model moves a use in a loop to the end of the preheader", (answer) => {
  const text = mir("bb.0 -> 1; %0 = def; bb.1 -> 2; nop 1; bb.2 -> 2 3; nop 4; use %0; bb.3");
  assert.deepEqual(rowsOf(answer(text), 1), ["%0=6", "%0=5"]);
  assert.deepEqual(rowsOf(answer(text, "use-preheader-model=1"), 1), ["%0=1", "%0=0"]);
});

rule("a use in the enclosing loop costs only the inner one", (answer) => {
  const text = mir("bb.0 -> 1; %0 = def; bb.1 -> 2; bb.2 -> 2 3; nop 1; bb.3 -> 1 4; use %0; bb.4");
  assert.deepEqual(rowsOf(answer(text), 2), ["%0=385", "%0=385", "%0=385"]);
});

rule("for a use in a sibling loop, graphics weighs a one-block loop by its whole depth", (answer) => {
  assert.equal(rowsOf(answer(SIBLINGS), 2)[0], "%0=49154");
  assert.equal(rowsOf(answer(SIBLINGS, "config=compute"), 2)[0], "%0=385");
});

rule("the reachability cache loses a live register in one arm of a branch", (answer) => {
  const arms = (order) => mir(`bb.0 -> ${order}; %0 = def; bb.1 -> 2; bb.2 -> 3; bb.3 -> 4; bb.4; use %0`);
  assert.deepEqual(rowsOf(answer(arms("2 1")), 1), [""]);
  assert.deepEqual(rowsOf(answer(arms("1 2")), 1), ["%0=3"]);
});

rule("a register is live in an unreachable block, at an infinite gap", (answer) => {
  const found = answer(mir("bb.0 -> 2; %0 = def; bb.1 -> 2; nop 1; bb.2; use %0"));
  assert.deepEqual(rowsOf(found, 1), ["%0=-9223372036854775807", "%0=-9223372036854775808"]);
});

rule("the reachability cache does not start with unreachable predecessors", (answer) => {
  const found = answer(mir("bb.0 -> 1; %0 = def; bb.1; use %0; bb.2 -> 4 3; bb.3 -> 4; bb.4 -> 1"));
  assert.deepEqual(rowsOf(found, 3), [""]);
});

rule("a sum that wraps round is closer than a PHI's that stops at infinity", (answer) => {
  const text = mir("bb.0 -> 2; %0 = def; bb.1 -> 2; bb.2; %1 = PHI %0, %bb.0, %0, %bb.1; use %0");
  const found = answer(text, "count-phis=0", "use-preheader-model=1", "forward-only=0");
  assert.deepEqual(rowsOf(found, 1), ["%0=-9223372036854775808"]);
});

rule("lanes have slots of their own, and a whole use fills two", (answer) => {
  const { blocks } = answer(mir("bb.0; %0:vreg_128 = def; use %0.sub1; nop 1; use %0; use %0.sub3"));
  assert.deepEqual(blocks[0][1], { distances: "%0:sub1=0 %0=2", furthest: "%0=0", furthestPart: "%0=2" });
  assert.deepEqual(blocks[0][4], { distances: "%0:sub3=0", furthest: "%0=0", furthestPart: "%0:sub3=0" });
});

rule("reuse turns an old slot into the main entry, though another lane is nearer", (answer) => {
  const text = mir("bb.0; %0:vreg_96 = def; use %0.sub0; use %0.sub1; use %0.sub1_sub2");
  assert.equal(answer(text).blocks[0][2].furthest, "%0=1");
  assert.equal(answer(text, "distance-cache=0").blocks[0][2].furthest, "%0=0");
});

rule("registers are numbered by first mention, and a tie goes to the lowest number", (answer) => {
  const { blocks } = answer(mir("bb.0; %9 = def; %sum = def; %4 = def; use %4, %sum, %9"));
  assert.equal(blocks[0][3].distances, "%0=0 %2=0 %sum=0");
  assert.equal(blocks[0][3].furthest, "%0=0");
});

rule("at a tie, a use in a PHI is closer than one just after the PHIs", (answer) => {
  const { blocks } = answer(
    mir("bb.0 -> 1; %0 = def; %1 = def; bb.1; %2 = PHI %0, %bb.0; use %1"),
    "count-phis=0",
  );
  assert.deepEqual(blocks[0][2], { distances: "%0=1 %1=1", furthest: "%1=1", furthestPart: "%1=1" });
});

rule("a bundle has one row, and its members count", (answer) => {
  const found = answer(mir("bb.0; %0 = def; %1 = def; S_NOP 0 {; S_NOP 1; use %0; }; use %1"));
  assert.deepEqual(rowsOf(found, 0), ["", "%0=3", "%0=2 %1=3", "%1=0", ""]);
});

rule("a debug instruction counts, and makes registers leave a row early", (answer) => {
  const found = answer(mir("bb.0; %0 = def; %1 = def; DBG_VALUE %0, $noreg; nop 1; use %0; use %1"));
  assert.deepEqual(rowsOf(found, 0), ["", "%0=3", "%0=2 %1=3", "%0=1 %1=2", "%1=1", "", ""]);
});

const CRASHES = {
  "a sibling loop without a preheader": [
    "bb.0 -> 1; %0 = def; bb.1 -> 2; bb.2 -> 2 3; nop 1; bb.3 -> 3 4; use %0; bb.4 -> 1 5; bb.5",
    "config=compute",
  ],
  "a PHI's empty incoming block": [
    "bb.0 => 1; %0 = def; bb.1 => 2; bb.2 => 3; nop 1; bb.3 => 4; bb.4; %1 = PHI %0, %bb.3",
    "config=compute",
  ],
  "a loop with no exit ahead": [
    "bb.0 -> 1; %0 = def; bb.1 -> 2 3; bb.2 -> 1; bb.3; use %0",
    "precise-use-modeling=1",
  ],
};

for (const [cause, [shorthand, setting]] of Object.entries(CRASHES))
  test(`where LLVM crashes on ${cause}, the use is unreachable`, () => {
    assert.equal(rowsOf(ourAnswer(mir(shorthand), setting), 2)[0], "%0=<unreachable>");
    assert.equal(llvmAnswer(mir(shorthand), setting), null);
  });

test("generated functions give LLVM's rows", () => {
  let compared = 0;
  for (let seed = 1; seed <= 300; seed++) {
    const options = {
      ssa: true,
      mostBlocks: seed % 3 ? 10 : 25,
      debug: seed % 4 === 0,
      bundles: seed % 5 === 0,
    };
    const { text } = randomFunction(seed, options);
    for (const config of ["config=graphics", "config=compute"]) {
      const expected = llvmAnswer(text, config);
      if (!expected) continue;
      assert.deepEqual({ seed, config, ...ourAnswer(text, config) }, { seed, config, ...expected });
      compared++;
    }
  }
  assert.ok(compared > 500, `LLVM answered only ${compared} times`);
});

test("every mix of the switches gives LLVM's rows", () => {
  const switches = ["count-phis", "forward-only", "precise-use-modeling", "use-preheader-model"];
  for (let bits = 0; bits < 2 ** switches.length; bits++) {
    const settings = switches.map((name, i) => `${name}=${(bits >> i) & 1}`);
    // Under some mixes LLVM crashes on loops.
    const answered = [diamonds(2), nests(2), LOOP, SIBLINGS, PHIS, wide(6)].filter((text) =>
      llvmAnswer(text, ...settings),
    );
    assert.ok(answered.length >= 2, `LLVM answered only ${answered.length} times under ${settings}`);
    for (const text of answered)
      assert.deepEqual(
        { settings, ...ourAnswer(text, ...settings) },
        { settings, ...llvmAnswer(text, ...settings) },
      );
  }
});
