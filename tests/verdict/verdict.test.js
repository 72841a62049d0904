import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { block, machineFunction } from "../budget/mir.js";
import { fixturePath, nextuse, readFixture, runCli } from "../support/nextuse.js";
import { ALLOCATED, compilerFigures, functionIr, llc, SCHEDULED, verdictsOf } from "./compile.js";

const kernelFile = (path) => readFileSync(fixturePath(`kernels/${path}`));
const libraryVerdicts = (file, whatIf) =>
  Object.fromEntries(
    verdictsOf(kernelFile(`library-gfx942-clang22/${file}`), whatIf).map((verdict) => [
      verdict.name,
      verdict,
    ]),
  );
const pick = (object, keys) => keys.split(" ").map((key) => object[key]);
const notes = (verdict) => verdict.assumed.join("\n");
const SMALL_GROUP = { "amdgpu-flat-work-group-size": "1,256" };

for (const file of ["scheduled.mir.gz", "allocated.mir.gz", "final.s.gz"])
  test(`the library's kernels get the same story from ${file}`, () => {
    const kernels = libraryVerdicts(file);
    const story = (name) => pick(kernels[name], "outcome fault cap capSetBy waves limitedBy");
    assert.deepEqual(story("stencil_nobounds"), ["spills", "cap", 128, "default-workgroup", 4, ["vgpr"]]);
    assert.match(kernels.stencil_nobounds.advice.tries[0].text, /__launch_bounds__\(512\)/);
    assert.deepEqual(story("stencil_bounds"), ["fits", null, 512, "hardware", 3, ["vgpr"]]);
    assert.deepEqual(story("lds_bound"), ["fits", null, 512, "hardware", 1, ["lds"]]);
    assert.equal(kernels.lds_bound.advice.lds, 32768);
    assert.deepEqual(story("private_hist"), ["fits", null, 512, "hardware", 8, ["hardware"]]);
    assert.equal(kernels.calls_heavy.outcome, "fits");
    assert.match(kernels.calls_heavy.message, /its callee/);
    assert.equal(kernels.stencil_nobounds.spills.counted, file !== "scheduled.mir.gz");
  });

test("remarks give what they can support, and the way to learn more", () => {
  const { stencil_nobounds: spilling, private_hist: histogram } = libraryVerdicts("remarks.txt");
  assert.deepEqual(pick(spilling, "stage outcome waves scratch demand cap spills"), [
    "counts",
    "spills",
    4,
    300,
    null,
    null,
    null,
  ]);
  assert.match(spilling.message, /-save-temps/);
  assert.deepEqual(pick(histogram, "outcome scratch"), ["unknown", 1040]);
  const withCpu = libraryVerdicts("remarks.txt", { cpu: "gfx942" }).stencil_nobounds;
  assert.deepEqual(pick(withCpu, "cap capSetBy"), [128, "workgroup"]);
  assert.match(notes(withCpu), /inferred/);
});

test("a cap that assembly does not show is inferred, and can be asked about", () => {
  const text = kernelFile("attention-three-waves/attn.amdgcn.gz");
  const [alone] = verdictsOf(text);
  assert.deepEqual(pick(alone, "outcome fault cap capSetBy"), ["spills", "cap", 168, "waves-per-eu"]);
  assert.match(alone.message, /waves_per_eu=3/);
  assert.match(notes(alone), /inferred/);
  const [told] = verdictsOf(text, { wavesPerEu: 3, lds: 16384 });
  assert.deepEqual([told.spills.counted, told.spills.stored, told.assumed], [true, 81, []]);
  const [asked] = verdictsOf(text, { wavesPerEu: 0 });
  assert.deepEqual([asked.outcome, asked.cap, asked.spills.counted, asked.used], ["fits", 512, false, null]);
  assert.match(notes(asked), /forecast/);
});

test("a kernel just under its cap is tight, and its assembly does not settle whose fault the spills are", () => {
  assert.deepEqual(
    pick(verdictsOf(kernelFile("matmul-near-cap/scheduled.mir.gz"))[0], "outcome demand cap"),
    ["tight", 255, 256],
  );
  const [compiled] = verdictsOf(kernelFile("matmul-near-cap/final.s.gz"));
  assert.equal(compiled.outcome, "spills");
  assert.match(notes(compiled), /may have fitted/);
});

test("spills well under the cap are the allocator's", () => {
  const [verdict] = verdictsOf(kernelFile("matmul-allocator-spills/matmul.amdgcn.gz"));
  assert.deepEqual([verdict.fault, verdict.spills.reloaded, verdict.estimate.reloaded], ["allocator", 48, 0]);
  assert.equal(verdict.advice.numWarps, 8);
});

test("what a loop carries is told from what another order could shorten", () => {
  const wide = (count, first) => Array.from({ length: count }, (_, i) => `%${first + i}`);
  const make = (registers) => registers.map((name) => `${name}:vreg_1024 = IMPLICIT_DEF`);
  const use = (registers) => registers.map((name) => `S_NOP 0, implicit ${name}`);
  const verdictOf = (carried, brief) =>
    verdictsOf(
      machineFunction(
        block(0, [1], make(carried)),
        block(
          1,
          [1, 2],
          [...make(brief), ...use(brief), ...use(carried), "S_CBRANCH_SCC1 %bb.1, implicit undef $scc"],
        ),
        block(2, [], ["S_ENDPGM 0"]),
      ),
      { cpu: "gfx1100" },
    )[0];
  const [carries, crowds] = [verdictOf(wide(9, 0), wide(1, 20)), verdictOf(wide(2, 0), wide(8, 20))];
  assert.deepEqual([carries.demand, carries.fault, carries.held.registers], [320, "loop", 288]);
  assert.deepEqual([crowds.demand, crowds.fault, crowds.held.registers], [320, "order", 64]);
  assert.equal(carries.spills.reloadedInLoops >= 64, true);
});

test("verdicts that once were wrong are the compiler's", () => {
  const fault = (name) => readFixture(`faults/${name}`);
  const of = (text, keys, whatIf) => pick(verdictsOf(text, whatIf).at(-1), keys);
  assert.deepEqual(of(fault("work-group-cap.mir"), "outcome cap waves"), ["spills", 128, 4]);
  assert.deepEqual(of(llc(fault("true16.ll"), "gfx1100", SCHEDULED), "demand waves"), [76, 16]);
  assert.deepEqual(of(llc(fault("dynamic-vgpr.ll"), "gfx1200", SCHEDULED), "outcome waves"), ["spills", 12]);
  const [used, waves] = of(llc(fault("after-ra-call.ll"), "gfx906", ALLOCATED), "used waves");
  assert.deepEqual([used.vgpr, waves], [32, 8]);
  assert.deepEqual(of(llc(fault("after-ra-call.ll"), "gfx906", SCHEDULED), "waves"), [8]);
  assert.deepEqual(of(fault("wave64-dump.txt"), "waveSize waves", { cpu: "gfx1100" }), [64, 10]);
  assert.deepEqual(of(fault("subarch-triple.mir"), "cpu"), ["gfx942"]);
});

test("a processor can be named in any way that LLVM names it", () => {
  const text = readFixture("faults/work-group-cap.mir");
  const caps = {
    "gfx90a:sramecc+:xnack-": 128,
    "amdgcn-amd-amdhsa--gfx1100": 192,
    fiji: 64,
    "gfx11-generic": 128,
    gfx1310: 192,
    "amdgpu9.42": 128,
  };
  for (const [cpu, cap] of Object.entries(caps)) assert.equal(verdictsOf(text, { cpu })[0].cap, cap, cpu);
});

test("a callee's registers are spread by the calling convention", () => {
  for (const cpu of ["gfx906", "gfx942"])
    for (const vgprs of [24, 60, 100, 160]) {
      const attributes = { ...SMALL_GROUP, "amdgpu-agpr-alloc": "0" };
      const ir =
        functionIr({ name: "callee", vgprs, convention: "", attributes }) +
        functionIr({ name: "k", vgprs: 0, attributes, body: "  call void @callee()\n" });
      assert.equal(
        verdictsOf(llc(ir, cpu, SCHEDULED))[1].waves,
        compilerFigures(llc(ir, cpu))[0].waves,
        `${cpu} ${vgprs}`,
      );
    }
});

test("what is not known is asked for, or said to be assumed", () => {
  const dump = readFixture("faults/wave64-dump.txt");
  const [bare] = verdictsOf(dump);
  assert.deepEqual(pick(bare, "outcome cap waves spills"), ["unknown", null, null, null]);
  assert.match(bare.message, /--cpu/);
  const [withCpu] = verdictsOf(dump, { cpu: "gfx1100" });
  assert.deepEqual(pick(withCpu, "workgroup lds advice"), [null, null, null]);
  for (const option of ["--workgroup", "--waves-per-eu", "--lds"]) assert.ok(notes(withCpu).includes(option));
  assert.deepEqual(
    verdictsOf(dump, { cpu: "gfx1100", workgroup: 256, wavesPerEu: 0, lds: 0 })[0].assumed,
    [],
  );

  const [fragment] = verdictsOf(readFixture("pasted/elided.txt"), { cpu: "gfx942" });
  assert.deepEqual(pick(fragment, "outcome whole waves"), ["unknown", false, null]);
  const ir = `declare void @elsewhere()\n${functionIr({ name: "k", vgprs: 4, body: "  call void @elsewhere()\n" })}`;
  assert.equal(verdictsOf(llc(ir, "gfx942", SCHEDULED))[0].outcome, "unknown");
  assert.equal(verdictsOf(dump, { cpu: "gfx1100", lds: 70000 })[0].outcome, "cannot-launch");
});

test("the summary, the report and the overview say the same", () => {
  const text = readFixture("faults/work-group-cap.mir");
  const { verdict } = nextuse.report(text, { workgroup: 512 }).functions[0];
  const { index, file, ...record } = nextuse.overview(text, { workgroup: 512 }).functions[0];
  assert.deepEqual(record, verdict);
  assert.equal(verdict.cap, 256);
  const { stdout } = runCli(["--workgroup", "512"], { input: text });
  assert.ok(stdout.split("\n\n")[1].replace(/\s+/g, " ").includes(verdict.message));
});
