import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixturePath, nextuse, runCli } from "../support/nextuse.js";
import { diffJson, diffText, dump } from "./logs.js";

const kernelPath = (path) => fixturePath(`kernels/${path}`);
const kernel = (path) => readFileSync(kernelPath(path));
const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
const ATTENTION = ["attention-spills/attn.amdgcn.gz", "attention-half-tile/attn.amdgcn.gz"];

function assertAddsUp({ fill, verdicts }) {
  assert.deepEqual([fill.before, fill.after], [verdicts.before.demand, verdicts.after.demand]);
  for (const parts of [fill.lines, fill.kinds])
    for (const key of ["before", "after", "change"]) assert.equal(sum(parts, key), fill[key]);
}

test("halving attention's tile: the verdicts, and the lines that shrank", () => {
  const { comparison } = diffJson(...ATTENTION.map(kernel)).functions[0];
  const { before, after } = comparison.verdicts;
  // The compiler's own counts, from truth.tsv.
  assert.deepEqual([before.spills.stored, before.spills.reloaded, after.outcome], [93, 115, "fits"]);
  assertAddsUp(comparison);
  // The tile of v, and the probabilities.
  assert.deepEqual(
    comparison.fill.lines.slice(0, 2).map(({ label, change }) => [label, change < -30]),
    [
      ["kernels.py:51", true],
      ["kernels.py:48", true],
    ],
  );
});

test("the command line leads with the two verdicts, and its rows add up", () => {
  const { stdout, status } = runCli(["diff", ...ATTENTION.map(kernelPath), "--lds", "65536"]);
  assert.equal(status, 0);
  assert.match(
    stdout,
    /^attn\n\n {2}Before: Spills in a loop;[^:]*2 waves\.\n {2}After: {2}Does not spill;.*2 waves\./,
  );
  assert.doesNotMatch(stdout, /gives LDS at launch/);
  const changes = [...stdout.matchAll(/^ +([-+]?\d+) +\d+ -> \d+ /gm)].map((match) => Number(match[1]));
  assert.equal(
    changes.reduce((a, b) => a + b),
    Number(/by source line.*\((-\d+)\)/.exec(stdout)[1]),
  );
});

test("each side has its own what-ifs", () => {
  const [first, second] = ATTENTION.map((path) => nextuse.open(kernel(path)));
  const { verdicts } = first.compare(0, { lds: 65536, otherWhatIf: { lds: 1024 } }, second).comparison;
  assert.deepEqual([verdicts.before.lds, verdicts.after.lds], [65536, 1024]);
  assert.throws(() => first.compare(0, { otherWhatIf: { cpu: "z80" } }, second), { kind: "request" });
});

test("lines hold from virtual registers to assembly, where no value can be matched", () => {
  const [before, after] = ["scheduled.mir.gz", "final.s.gz"].map((file) =>
    kernel(`library-gfx942-clang22/${file}`),
  );
  const { comparison } = diffJson(before, after, { function: "stencil_nobounds" }).functions[0];
  assertAddsUp(comparison);
  const stencil = comparison.fill.lines.find(({ line }) => line === 46);
  assert.ok(stencil.before >= 160 && Math.abs(stencil.change) < 5, JSON.stringify(stencil));
});

test("counts alone compare by their verdicts, and show no false change of a peak", () => {
  const [before, after] = ["remarks.txt", "final.s.gz"].map((file) =>
    kernel(`library-gfx942-clang22/${file}`),
  );
  const text = diffText(before, after, { function: "stencil_nobounds" });
  assert.match(text, /only the verdicts compare/);
  assert.doesNotMatch(text, /peak \d+ ->/);
});

const spilling = (banner) =>
  dump(banner, 64).replace(
    "  S_ENDPGM",
    `  SI_SPILL_V64_SAVE %0:vreg_64, %stack.0, $sgpr32, 0, implicit $exec :: (store (s64) into %stack.0, addrspace 5)
  %0:vreg_64 = SI_SPILL_V64_RESTORE %stack.0, $sgpr32, 0, implicit $exec :: (load (s64) from %stack.0, addrspace 5)
  S_ENDPGM`,
  );

test("the pass that made the spills is named, and no more is claimed than the log shows", () => {
  const start = dump("After S (machine-scheduler)", 64);
  const log = start + spilling("After G (greedy)") + spilling("After V (virtregrewriter)");
  const { message, pass } = nextuse.open(log).passes().spilling;
  assert.deepEqual([pass, message.match(/\d+/g)], ["greedy", ["2", "2"]]);
  for (const text of [diffText(log), diffText(start, log), diffText(log, undefined, { from: 1, to: 3 })])
    assert.ok(text.includes(message), text);

  assert.match(diffText(start + spilling("After V (virtregrewriter)")), /or by a pass before it/);
  assert.equal(nextuse.open(spilling("After G (greedy)") + spilling("After V (v)")).passes().spilling, null);
});

test("the changes of 16-bit values add up", () => {
  const halves = (count) => {
    const names = Array.from({ length: count }, (_, i) => `%h${i}`);
    const rows = names.map((name) => `  ${name}:vgpr_16 = IMPLICIT_DEF\n`).join("");
    return `# RUN: llc -mtriple=amdgcn\n${rows}  S_ENDPGM 0, implicit ${names.join(", implicit ")}\n`;
  };
  const { vgpr } = diffJson(halves(3), halves(8)).functions[0].comparison.banks;
  assert.deepEqual([vgpr.change, sum([...vgpr.newlyLive, ...vgpr.unmatchedAfter], "change")], [2, 2]);
});
