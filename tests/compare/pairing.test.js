import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse } from "../support/nextuse.js";
import { diffJson, diffText, dump } from "./logs.js";

const log = (...steps) => steps.map(([pass, width]) => dump(`After P (${pass})`, width)).join("");
const FIRST = log(["a", 64], ["dce", 64], ["b", 256], ["dce", 128], ["c", 128]);
const SECOND = log(["a", 64], ["new", 64], ["dce", 96], ["b", 256], ["dce", 512], ["c", 160]);
const pair = ({ comparison }) => [comparison.before.index, comparison.after.index];
const compare = (first, second, chosen) =>
  nextuse.open(first).compare(0, chosen, second && nextuse.open(second));

test("the API's default pair is that of nextuse diff", () => {
  for (const [second, expected] of [
    [SECOND, [4, 5]],
    [undefined, [1, 2]],
  ]) {
    assert.deepEqual(pair(compare(FIRST, second)), expected);
    assert.deepEqual(diffJson(FIRST, second).functions[0].comparison, compare(FIRST, second).comparison);
  }
});

test("a pass that runs several times pairs with the same run", () => {
  assert.deepEqual(pair(compare(FIRST, SECOND, { before: 3 })), [3, 4]);
  assert.deepEqual(pair(compare(FIRST, SECOND, { after: 2 })), [1, 2]);
  assert.deepEqual(pair(diffJson(FIRST, SECOND, { pass: 4 }).functions[0]), [3, 4]);
  assert.deepEqual(pair(diffJson(FIRST, SECOND, { from: 4, to: "dce" }).functions[0]), [3, 4]);
  const lacking = compare(FIRST, SECOND, { after: 1 });
  assert.match(lacking.diagnostics[0].message, /first.*'new'/);
});

test("in one log, a dump alone goes with its neighbour, and a pass with what it did", () => {
  assert.deepEqual(pair(compare(FIRST, undefined, { after: 3 })), [2, 3]);
  assert.deepEqual(pair(compare(FIRST, undefined, { before: 3 })), [3, 4]);
  assert.deepEqual(pair(diffJson(FIRST, undefined, { pass: "b" }).functions[0]), [1, 2]);
  assert.deepEqual(pair(compare(FIRST, undefined, { before: 99 })), [1, 2]);
});

test("a function without a namesake is only in the first text", () => {
  const named = (name) => dump("After P (a)", 64).replaceAll("function f", `function ${name}`);
  const { onlyIn, comparison, choices } = compare(named("f") + named("g"), named("g"));
  assert.deepEqual([onlyIn, comparison, choices], ["before", undefined, { before: [0], after: [] }]);
  assert.deepEqual(pair(compare(named("f"), named("g"))), [0, 0]);
});

test("a log that is cut inside its last dump shows no false jump", () => {
  const whole = log(["a", 1024], ["b", 1024]);
  const cut = whole + dump("After P (c)", 1024).replace(/%0:vreg_1024 = .*/s, "%1:vgpr_32 = IMPLICIT_DEF\n");
  const { passes, diagnostics } = nextuse.open(cut).passes();
  assert.deepEqual(
    passes.map(({ pass }) => pass),
    ["a", "b"],
  );
  assert.match(diagnostics[0].message, /dump 3.*cut off/);
  assert.doesNotMatch(diffText(cut), /<-/);

  const against = compare(whole, cut);
  assert.match(against.comparison.caveat, /after.*cut off/);
  assert.deepEqual(against.diagnostics, diffJson(whole, cut).diagnostics);
  assert.ok(against.diagnostics.some(({ severity }) => severity === "warning"));
  assert.ok(diffText(whole, cut).includes(against.comparison.caveat));
});

test("the biggest jump is one sentence, with the pass that ran and the bank that rose", () => {
  const text = [64, 64, 512].map((width, i) => dump(`Before P (p${i})`, width, "sgpr")).join("");
  const { biggestJump, passes, shownBanks } = nextuse.open(text).passes();
  assert.equal(biggestJump.message, "p1 raises the SGPR peak from 2 to 16.");
  assert.ok(diffText(text).includes(`The biggest jump: ${biggestJump.message}`));
  assert.match(diffText(text), /before p2 {2}<- SGPR \+14, by p1\n/);
  assert.deepEqual([passes[2].changedBy, shownBanks[0]], ["p1", "sgpr"]);
  assert.deepEqual(pair(diffJson(text, undefined, { pass: "p1" }).functions[0]), [1, 2]);
});

test("a value that is partly live changes by its part", () => {
  const narrow = dump("After P (a)", 128).replace("implicit %0:", "implicit %0.sub0:");
  const grown = (text) =>
    text.replace("  S_ENDPGM 0,", "  %1:vreg_256 = IMPLICIT_DEF\n  S_ENDPGM 0, implicit %1,");
  const { vgpr } = compare(grown(narrow) + grown(dump("After P (b)", 128))).comparison.banks;
  assert.deepEqual(
    [vgpr.change, vgpr.newlyLive.map(({ weight, change }) => [weight, change])],
    [3, [[4, 3]]],
  );
});
