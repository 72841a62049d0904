import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { fixturePath, nextuse, runNative, toolPath } from "../support/nextuse.js";
import { dump } from "./logs.js";

// Made from horner.cl by the first two commands of the last test.
const LOG = gunzipSync(readFileSync(fixturePath("compare/horner.log.gz"))).toString();

const diff = (text, query, ...options) => runNative(["-", query, ...options], { input: text });
const diffJson = (text, ...options) => JSON.parse(diff(text, "diff-json", ...options).stdout);

test("a real log's history marks the scheduler, and not allocation", () => {
  const analysis = nextuse.open(LOG);
  const { passes, biggestJump } = analysis.passes("horner");
  assert.deepEqual(
    passes.filter(({ jumps }) => jumps.length).map(({ pass, change }) => [pass, change]),
    [["machine-scheduler", { vgpr: 19 }]],
  );
  assert.deepEqual(
    passes.filter(({ recounted }) => recounted.length).map(({ pass, recounted }) => [pass, ...recounted]),
    [
      ["virtregrewriter", "sgpr"],
      ["virtregrewriter", "vgpr"],
    ],
  );
  assert.equal(biggestJump.pass, "machine-scheduler");

  const { namesKept, banks, blocks } = analysis.diff(biggestJump.before, biggestJump.after);
  assert.deepEqual(
    [namesKept, banks.vgpr.before, banks.vgpr.after, blocks[0].change],
    [true, 22, 41, { vgpr: 19 }],
  );
  assert.equal(banks.vgpr.newlyLive.filter(({ def }) => def.text.includes("GLOBAL_LOAD_DWORDX4")).length, 6);
});

test("between any two dumps in a row, the values account for the change", () => {
  const analysis = nextuse.open(LOG);
  const { passes } = analysis.passes();
  const total = (...lists) =>
    lists.flat().reduce((sum, { weight, otherWeight }) => sum + weight - otherWeight, 0);
  for (let i = 1; i < passes.length; i++)
    for (const bank of Object.values(analysis.diff(passes[i - 1].index, passes[i].index).banks))
      assert.equal(
        total(bank.newlyLive, bank.unmatchedAfter) - total(bank.noLongerLive, bank.unmatchedBefore),
        bank.change,
      );
});

test("the text names the pass and the values", () => {
  const { stdout, status } = diff(LOG, "diff-text", "function=horner");
  assert.equal(status, 0);
  assert.match(stdout, /41 {2}machine-scheduler {2}<- VGPR \+19\n/);
  assert.match(stdout, /The biggest jump: machine-scheduler raises the VGPR peak from 22 to 41\./);
  assert.match(stdout, /Newly live at the peak: 7 values, \+25\n/);
  assert.ok(!stdout.includes("\x1b") && diff(LOG, "diff-text", "color=1").stdout.includes("\x1b["));
});

test("passes are chosen by name or number", () => {
  const chosen = (...options) => {
    const { before, after } = diffJson(LOG, "function=horner", ...options).functions[0].comparison;
    return [before.pass, after.pass, after.allocated.length];
  };
  assert.deepEqual(chosen("to=machine-scheduler"), ["rewrite-partial-reg-uses", "machine-scheduler", 0]);
  assert.deepEqual(chosen("from=1", "to=41"), ["amdgpu-isel", "machine-scheduler", 0]);
  assert.deepEqual(chosen("from=1", "to=virtregrewriter"), ["amdgpu-isel", "virtregrewriter", 1]);
  assert.deepEqual(chosen("from=virtregrewriter", "to=virtregrewriter"), [
    "virtregrewriter",
    "virtregrewriter",
    1,
  ]);
});

test("a wrong choice gets a message", () => {
  const log = dump("After A (a)", 64) + dump("After B (b)", 256);
  for (const [text, option, message] of [
    [log, "to=c", /'f' has no pass 'c'.*from 1 to 2/],
    [log, "from=0", /has no pass '0'/],
    [log, "from=3", /has no pass '3'/],
    [log, "to=a", /no dump comes before 'a'/],
    [log, "function=g", /no function 'g'/],
    [dump("After A (a)", 64), "color=0", /nothing to compare/],
  ]) {
    const { status, stderr } = diff(text, "diff-text", option);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test("in a log of -print-before-all, the earlier banner names the pass", () => {
  const log = dump("Before A (a)", 64) + dump("Before B (b)", 64) + dump("Before C (c)", 256);
  assert.equal(nextuse.open(log).passes().biggestJump.pass, "b");
});

test("a jump that lasts goes before a greater one that is undone", () => {
  const biggest = (...widths) => {
    const { pass, lasts } = nextuse
      .open(widths.map((width, i) => dump(`After P (p${i})`, width)).join(""))
      .passes().biggestJump;
    return [pass, lasts];
  };
  assert.deepEqual(biggest(64, 1024, 64, 256), ["p3", true]);
  assert.deepEqual(biggest(64, 1024, 64), ["p1", false]);
});

test("a dump that cannot be read is left out of the history, with a warning", () => {
  const log =
    dump("After A (a)", 64) +
    dump("After B (b)", 64).replace("IMPLICIT_DEF", "= = (") +
    dump("After C (c)", 256);
  const { passes, diagnostics } = nextuse.open(log).passes();
  assert.deepEqual(
    passes.map(({ number, pass }) => [number, pass]),
    [
      [1, "a"],
      [3, "c"],
    ],
  );
  assert.deepEqual(
    diagnostics.map(({ severity, line }) => [severity, line]),
    [["warning", 13]],
  );
});

test("LLVM's own pressure report confirms the jump", () => {
  const flags = [
    "--target=amdgcn-amd-amdhsa",
    "-mcpu=gfx942",
    "-nogpulib",
    "-O2",
    "-fno-ident",
    "-S",
    "-emit-llvm",
  ];
  const ir = execFileSync(toolPath("clang22"), [...flags, fixturePath("compare/horner.cl"), "-o", "-"]);
  const llc = (input, ...args) =>
    spawnSync(toolPath("llc22"), args, { input, encoding: "utf8", maxBuffer: 1 << 26 });
  const { passes, biggestJump } = nextuse
    .open(llc(ir, "-print-after-all", "-filetype=null").stderr)
    .passes("horner");
  const ours = [biggestJump.before, biggestJump.after].map(
    (index) => passes.find((pass) => pass.index === index).peaks.vgpr.need,
  );
  // -stop-after would also run the passes that the target inserts after this one.
  const before = llc(ir, `-stop-before=${biggestJump.pass}`).stdout;
  const theirs = [before, llc(before, "-x=mir", `-run-pass=${biggestJump.pass}`).stdout].map((mir) => {
    const report = llc(mir, "-x=mir", "-run-pass=amdgpu-print-rp", "-filetype=null").stderr;
    const kernel = report.split(/^name: /m).find((part) => part.startsWith("horner\n"));
    return Math.max(...[...kernel.matchAll(/^ +\d+ +(\d+) /gm)].map((match) => Number(match[1])));
  });
  assert.equal(biggestJump.pass, "machine-scheduler");
  assert.deepEqual(ours, theirs);
});
