import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { block, machineFunction, viewOf } from "../budget/mir.js";
import { nextuse, readFixture, toolPath } from "../support/nextuse.js";

const LAUNCH = { workgroup: 32, wavesPerEu: 0, lds: 0 };
const HAS_AGPRS = /^gfx9(08|0a|42|50|-4-generic)$/;

function occupancyOf(vgprs, agprs, options) {
  const defs = [...Array(vgprs + agprs).keys()].map((i) => `%${i}:${i < vgprs ? "v" : "a"}gpr_32`);
  const analysis = nextuse.open(
    machineFunction(
      block(0, [], [`S_NOP 0${defs.map((def) => `, implicit-def ${def}`).join("")}`, "S_ENDPGM 0"]),
    ),
  );
  const occupancy = analysis.function(0).occupancy({ ...LAUNCH, ...options });
  analysis.close();
  return occupancy;
}

// Each kernel clobbers its highest VGPR and AGPR, and so makes llc count all below them.
function wavesFromLlc(cpu, wave, counts) {
  const kernels = counts.map(([vgprs, agprs], i) => {
    const clobbers = `~{v${vgprs - 1}}${agprs ? `,~{a${agprs - 1}}` : ""}`;
    return `define amdgpu_kernel void @k${i}() #0 {\n call void asm sideeffect "", "${clobbers}"()\n ret void\n}\n`;
  });
  const input = `${kernels.join("")}attributes #0 = { "amdgpu-flat-work-group-size"="1,256" }`;
  const flags = ["-mtriple=amdgcn-amd-amdhsa", `-mcpu=${cpu}`, `-mattr=+wavefrontsize${wave}`];
  const assembly = execFileSync(toolPath("llc22"), flags, { input, encoding: "utf8", maxBuffer: 1 << 26 });
  return [...assembly.matchAll(/; Occupancy: (\d+)/g)].map((match) => Number(match[1]));
}

test("every threshold recorded from llc is there, with the right waves on each side", () => {
  const table = readFixture("budget/occupancy.tsv");
  const rows = table
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
  for (const [i, [cpu, wave, vgprs, waves]] of rows.entries()) {
    const options = { cpu, wave: Number(wave) };
    const at = occupancyOf(Number(vgprs), 0, options);
    const recorded = rows.filter((row) => row[0] === cpu && row[1] === wave);
    assert.deepEqual(
      at.thresholds.map((step) => [cpu, wave, `${step.vgprs}`, `${step.waves}`]),
      recorded,
    );
    assert.equal(at.waves, Number(waves));
    const over = occupancyOf(Number(vgprs) + 1, 0, options);
    // Where there are AGPRs, they take what the VGPRs cannot hold.
    assert.equal(over.fits, vgprs !== "256" || HAS_AGPRS.test(cpu));
    if (vgprs !== "256") assert.equal(over.waves, Number(rows[i + 1][3]));
    // Near the register limit, the cut is to leave room to spare.
    if (Number(vgprs) >= 240) continue;
    assert.deepEqual([over.next.waves, over.next.cuts[0].fewer], [Number(waves), 1]);
  }
});

test("occupancy agrees with llc on each side of every threshold", () => {
  const help = spawnSync(toolPath("llc22"), ["-mtriple=amdgcn", "-mcpu=help"], {
    encoding: "utf8",
    input: "",
  });
  const known = help.stderr.match(/(?<=^ {2})gfx\S+(?= +- Select the)/gm);
  const { cpus } = occupancyOf(1, 0, {});
  assert.ok(known.length > 50);
  for (const cpu of known)
    for (const wave of cpus.find(({ name }) => name === cpu).waveSizes) {
      const hasAgprs = HAS_AGPRS.test(cpu);
      const sides = (agprs) =>
        occupancyOf(1, agprs, { cpu, wave })
          .thresholds.flatMap(({ vgprs }) => [vgprs, vgprs + 1])
          .filter((vgprs) => vgprs <= 256);
      const counts = (hasAgprs ? [0, 1, 30, 64, 200, 256] : [0]).flatMap((agprs) =>
        sides(agprs).map((vgprs) => [vgprs, agprs]),
      );
      if (hasAgprs) for (const agprs of sides(0)) counts.push([4, agprs], [4, agprs - 4], [5, agprs - 4]);
      assert.deepEqual(
        counts.map(([vgprs, agprs]) => [
          cpu,
          wave,
          vgprs,
          agprs,
          occupancyOf(vgprs, agprs, { cpu, wave }).waves,
        ]),
        wavesFromLlc(cpu, wave, counts).map((waves, i) => [cpu, wave, ...counts[i], waves]),
      );
    }
});

test("AGPRs have a file of their own on gfx908, and share one after it", () => {
  assert.equal(occupancyOf(20, 30, { cpu: "gfx908" }).waves, 8);
  assert.equal(occupancyOf(60, 4, { cpu: "gfx90a" }).waves, 8);
  assert.equal(occupancyOf(61, 3, { cpu: "gfx90a" }).waves, 7);
  assert.equal(occupancyOf(256, 4, { cpu: "gfx942" }).waves, 1);
});

test("making the cuts of the next step gives its waves", () => {
  const sizes = [0, 3, 30, 65, 130, 256, 300];
  for (const cpu of ["gfx908", "gfx942"])
    for (const vgprs of sizes)
      for (const agprs of sizes.slice(1)) {
        const { waves, fits, next } = occupancyOf(vgprs, agprs, { cpu });
        if (!next) {
          assert.equal(waves, cpu === "gfx908" ? 10 : 8, `${cpu} ${vgprs} ${agprs}`);
          continue;
        }
        const fewer = (bank) => next.cuts.find((cut) => cut.bank === bank)?.fewer ?? 0;
        const after = occupancyOf(vgprs - fewer("vgpr"), agprs - fewer("agpr"), { cpu });
        assert.deepEqual([cpu, vgprs, agprs, after.waves, after.fits], [cpu, vgprs, agprs, next.waves, true]);
        assert.ok(next.waves > waves || !fits || vgprs + agprs > 256);
      }
});

test("the next step names the stretches that are over, and what idles in them", () => {
  const rows = [
    "%0:vreg_512 = IMPLICIT_DEF",
    "%1:vreg_128 = IMPLICIT_DEF",
    "%2:vreg_256 = IMPLICIT_DEF",
    "S_NOP 0, implicit %2, implicit %1",
    "S_NOP 0",
    "%3:vreg_160 = IMPLICIT_DEF",
    "S_NOP 0, implicit %3",
    "S_ENDPGM 0, implicit %0, implicit %1",
  ];
  const { waves, message, next } = viewOf(machineFunction(block(0, [], rows))).occupancy({ cpu: "gfx900" });
  assert.equal(waves, 9);
  assert.match(message, /upper bound/);
  assert.equal(next.message, "4 VGPRs fewer gives 10 waves, unless its launch limits them.");
  assert.deepEqual(
    next.cuts[0].stretches.map(({ firstRow, lastRow, need, idle }) => [
      firstRow,
      lastRow,
      need,
      idle.map((value) => value.register),
    ]),
    [
      [2, 3, 28, ["%0"]],
      [5, 6, 25, ["%0", "%1"]],
    ],
  );
});

test("without a CPU it lists those to choose from, and a wrong choice is refused", () => {
  const { waves, cpu, cpus, message } = occupancyOf(4, 0, {});
  assert.deepEqual([waves, cpu], [null, null]);
  assert.match(message, /names no target/);
  assert.deepEqual(cpus.find(({ name }) => name === "gfx1100").waveSizes, [32, 64]);
  assert.throws(() => occupancyOf(4, 0, { cpu: "gfx9000" }), /choose from gfx600/);
  assert.throws(() => occupancyOf(4, 0, { cpu: "gfx942", wave: 32 }), /only waves of 64/);
  assert.throws(() => occupancyOf(4, 0, { wave: 48 }), /32 or 64/);
});
