// What AMDGPU's names tell of the processor, the wave size and the room that a value takes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mir } from "../support/mir.js";
import { nextuse, readFixture } from "../support/nextuse.js";

const verdictOf = (text, options) => nextuse.report(text, options).functions[0].verdict;

test("a triple of LLVM 23 names the processor, unless the text names one itself", () => {
  const text = readFixture("machines/subarch-triple.mir");
  const cpuOf = (flags) => verdictOf(text.replace("amdgpu9.42-amd-amdhsa", flags)).cpu;
  // As Clang 23 reads them.
  const spellings = {
    6: "gfx600",
    8: "gfx801",
    9: "gfx9-generic",
    "8.10": "gfx810",
    "9.0a": "gfx90a",
    9.4: "gfx9-4-generic",
    9.42: "gfx942",
    10.3: "gfx10-3-generic",
    "10.30": "gfx1030",
    12.51: "gfx1251",
  };
  for (const [version, cpu] of Object.entries(spellings))
    assert.equal(cpuOf(`amdgpu${version}-amd-amdhsa`), cpu);
  assert.equal(cpuOf("amdgpu9-amd-amdhsa -mcpu=gfx906"), "gfx906");
  assert.equal(cpuOf("amdgcn-amd-amdhsa -mcpu=gfx90a:xnack+"), "gfx90a");
  assert.equal(cpuOf("amdgcn-amd-amdhsa--gfx90a:sramecc-:xnack+"), "gfx90a");
});

test("the masks that comparisons and carries write show the wave size", () => {
  const dump = verdictOf(readFixture("machines/wave64-dump.txt"), { cpu: "gfx1100" });
  assert.deepEqual([dump.waveSize, dump.waves], [64, 10]);
  const sizeOf = (line) => verdictOf(mir(`bb.0; %0 = def; ${line}`), { cpu: "gfx1100" }).waveSize;
  assert.equal(sizeOf("%1:vgpr_32, %2:sreg_64_xexec = V_ADD_CO_U32_e64 %0, %0, 0, implicit $exec"), 64);
  assert.equal(sizeOf("$sgpr0_sgpr1 = V_CMP_EQ_U32_e64 0, %0, implicit $exec"), 64);
  assert.equal(sizeOf("%1:sreg_32 = V_CMP_EQ_U32_e64 0, %0, implicit $exec"), 32);
  assert.equal(sizeOf("%1:sreg_64 = S_MOV_B64 0"), 32);
});

test("two 16-bit values share a register, in the peak and in a plan", () => {
  const names = Array.from({ length: 9 }, (_, number) => `%${number}`);
  const text = mir(
    ["bb.0", ...names.map((name) => `${name}:vgpr_16 = def`), ...names.map((name) => `use ${name}`)].join(
      ";",
    ),
  );
  const planned = (vgpr) => nextuse.report(text, { budget: { vgpr } }).functions[0];
  assert.equal(planned(5).peaks.vgpr.need, 5);
  const stores = (vgpr) => planned(vgpr).spills.filter(({ kind }) => kind === "spill").length;
  assert.deepEqual([stores(5), stores(4), stores(3)], [0, 1, 3]);
});
