// The limits for CI. None passes on what it could not measure.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { checkGate, takeGate } from "../../wasm/api/kernels/gate.js";
import { fixturePath, nextuse, runCli, temporaryFolder } from "../support/nextuse.js";
import { assembly, overviewOf, record } from "./support.js";

const FOLDER = temporaryFolder({ after });
const [FITS, SPILLS] = [assembly(join(FOLDER, "fits"), 256), assembly(join(FOLDER, "spills"), 1024)];

const said = (kernels, options) =>
  checkGate(kernels.map(record), takeGate(options).rules)
    .map(({ severity, message }) => `${severity}: ${message}`)
    .join("\n");
const against = (now, before) => said(now, { baseline: { functions: before.map(record) } });

test("each limit passes at the figure, and fails beyond it", () => {
  const { spills, scratch, waves } = overviewOf([SPILLS]).functions[0];
  const figures = {
    spills: spills.stored + spills.reloaded,
    "loop-spills": spills.storedInLoops + spills.reloadedInLoops,
    scratch,
  };
  const text = readFileSync(SPILLS);
  const passes = (options) =>
    nextuse.overview(text, options).diagnostics.every(({ severity }) => severity !== "error");
  for (const [name, figure] of Object.entries(figures))
    assert.deepEqual(
      [figure, figure - 1].map((most) => passes({ max: { [name]: most } })),
      [true, false],
      name,
    );
  assert.deepEqual(
    [waves, waves + 1].map((minWaves) => passes({ minWaves })),
    [true, false],
  );
  assert.equal(
    passes({
      max: new Map([
        ["scratch", scratch],
        ["vgpr", 100],
      ]),
    }),
    false,
  );
});

test("a limit holds under every format, and the result is still printed", () => {
  for (const format of ["summary", "json", "dot", "html", "overview", "overview-markdown"]) {
    const [fits, spills] = [FITS, SPILLS].map((path) =>
      runCli(["--format", format, "--max", "spills=0,sgpr=99", path]),
    );
    assert.deepEqual([fits.status, spills.status], [0, 1], format);
    assert.doesNotMatch(fits.stderr, /error|warning/);
    assert.match(spills.stderr, /smooth\.s:\d+:1: error: 'smooth' has \d+ spills, above the maximum of 0/);
    assert.match(spills.stdout, format === "html" ? /^<!doctype/ : /smooth/);
  }
  assert.match(
    nextuse.report(readFileSync(SPILLS), { max: { spills: 0 } }).diagnostics[0].message,
    /above the maximum/,
  );
});

test("a wrong limit is a wrong call", () => {
  for (const args of [
    ["--max", "spills=few"],
    ["--max", "spills=0,"],
    ["--max", "spill=0"],
    ["--min-waves", "-1"],
    ["--lds", "1k"],
  ])
    assert.equal(runCli([...args, FITS, SPILLS]).status, 2, args.join(" "));
  assert.throws(() => nextuse.overview("", { baseline: {} }), {
    kind: "request",
    message: /baseline must be an overview/,
  });
  assert.match(
    runCli(["--baseline", FITS, FITS]).stderr,
    /a baseline is what --format overview-json printed/,
  );
});

test("what cannot be measured fails", () => {
  for (const [args, why] of [
    [["--max", "scratch=999", "--cpu", "gfx90a", fixturePath("pasted/clean.mir")], /not yet allocated/],
    [["--min-waves", "1", fixturePath("pasted/clean.mir")], /names no target/],
    [["--min-waves", "1", fixturePath("samples/x86_64-ssa.mir")], /cannot be checked for waves/],
    [["--max", "spills=9", "--cpu", "gfx90a", fixturePath("pasted/elided.txt")], /fragment, or lines/],
    [["--max", "spills=9", FITS, "missing.s"], /cannot read/],
  ]) {
    const { status, stderr } = runCli(args);
    assert.equal(status, 1, args.join(" "));
    assert.match(stderr, why);
  }
  assert.match(
    said([{ lds: null, basis: { waves: "bound", lds: "unknown" } }], { minWaves: 1 }),
    /^error: .*--lds/,
  );
  assert.match(said([], { minWaves: 1 }), /^error: there is no function/);
});

test("an estimate passes only with room to spare, and says that it is one", () => {
  const options = { max: { spills: 5 } };
  assert.match(said([{ counted: false }, { counted: false }], options), /^warning: .*estimate[^\n]*$/);
  assert.match(said([{ counted: false, outcome: "tight" }], options), /^error: .*not yet allocated/);
  assert.match(said([{ counted: false, spills: 3 }], options), /^error: 'k' has an estimated 6 spills/);
});

test("against a baseline, each figure may get better and not worse", () => {
  assert.equal(against([{ spills: 1, waves: 5 }], [{ spills: 2 }]), "");
  assert.match(
    against([{ spills: 3, scratch: 8 }], [{ spills: 2 }]),
    /has 6 spills, where the baseline has 4/,
  );
  assert.match(
    against([{ scratch: 16 }], [{}]),
    /^error: 'k' has 16 bytes of scratch, where the baseline has 0$/,
  );
  assert.match(against([{ waves: 3 }], [{}]), /^error: 'k' has 3 waves, where the baseline has 4$/);
  assert.match(against([{ counted: false }], [{}]), /cannot be checked for bytes of scratch/);
  assert.match(against([{ spills: 1 }], [{ spills: 9, counted: false }]), /baseline has no such figure/);
  const unseen = { basis: { spills: "bound", scratch: "bound", waves: "read" } };
  assert.match(against([unseen], [unseen]), /^error: 'k' cannot be checked for spills/);
  assert.match(against([{ whole: false }], [{ whole: false }]), /^error: 'k' cannot be held/);
});

test("new, renamed and missing kernels", () => {
  assert.match(against([{}, { name: "new" }], [{}]), /^note: 'new' is not in the baseline/);
  assert.match(
    against([{}, { name: "new", spills: 1 }], [{}]),
    /^error: 'new' is not in the baseline, and has 2 spills/,
  );
  assert.match(against([{}], [{}, { name: "old" }]), /^warning: the baseline has 'old'/);
  assert.match(against([{ name: "other" }], [{}]), /error: no function is in the baseline/);
});

test("builds of one kernel meet their own twins, wherever they lie", () => {
  const build = (file, num_warps, spills) => ({ file, spills, configuration: { num_warps } });
  const before = [build("A/k.amdgcn", 4, 9), build("B/k.amdgcn", 8, 0)];
  assert.equal(against([build("C/k.amdgcn", 8, 0), build("D/k.amdgcn", 4, 9)], before), "");
  assert.match(
    against([build("C/k.amdgcn", 8, 1), build("D/k.amdgcn", 4, 0)], before),
    /^error: 'k' has 2 spills/,
  );
  const twins = (a, b, ...spills) => [
    { file: a, spills: spills[0] },
    { file: b, spills: spills[1] },
  ];
  assert.equal(against(twins("new/b.s", "new/a.s", 0, 9), twins("old/a.s", "old/b.s", 9, 0)), "");
  assert.match(
    against(twins("c.s", "d.s", 0, 9), twins("a.s", "b.s", 9, 0)),
    /which one it is cannot be told/,
  );
});

test("on compiled code, a register file's maximum goes by the compiler's count", () => {
  const { status, stderr } = runCli([
    "--max",
    "vgpr=240",
    fixturePath("kernels/attention-spills/attn.amdgcn.gz"),
  ]);
  assert.equal(status, 1);
  assert.match(stderr, /error: 'attn' uses 256 VGPRs/);
});

test("a called function's unknown scratch is checked as part of its kernels'", () => {
  const { functions } = nextuse.overview(readFileSync(fixturePath("assembly/calls.objdump.txt")));
  assert.deepEqual(new Set(functions.map(({ callable }) => callable)), new Set([true, undefined]));
  const called = { name: "called", callable: true, scratch: null, basis: { scratch: "unknown" } };
  assert.equal(said([called, { name: "kernel", scratch: 8 }], { max: { scratch: 8 } }), "");
  assert.match(said([called], { max: { scratch: 8 } }), /error: 'called' cannot be checked/);
});
