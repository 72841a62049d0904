// Each kind of advice is followed, the kernel is compiled again, and llc's figures must move as promised.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compilerFigures, functionIr, llc, SCHEDULED, verdictsOf } from "./compile.js";

const GROUP = "amdgpu-flat-work-group-size";
const WAVES = "amdgpu-waves-per-eu";
const SMALL_GROUP = { [GROUP]: "1,256" };

// Advice on SGPRs is given only after allocation.
function compile(cpu, kernel, ...flags) {
  const attributes = { "amdgpu-agpr-alloc": "0", ...kernel.attributes };
  const ir = functionIr({ name: "k", ...kernel, attributes });
  const assembly = llc(ir, cpu, ...flags);
  return {
    verdict: verdictsOf(kernel.sgprs ? assembly : llc(ir, cpu, ...flags, SCHEDULED))[0],
    real: compilerFigures(assembly)[0],
  };
}

/** `follow` gives the changes to the kernel that the advice asks for. */
function stopsSpills({ cpu, kernel, flags = [], kind, says, follow, after: outcome = "fits" }) {
  const { verdict, real } = compile(cpu, kernel, ...flags);
  assert.ok(real.scratch > 0);
  assert.equal(verdict.outcome, "spills");
  assert.equal(verdict.advice.kind, kind);
  assert.equal(verdict.fault === "cap", kind !== "fewer-registers");
  assert.match(verdict.claims.at(-1).text, says);
  const after = compile(cpu, { ...kernel, ...follow(verdict.advice) }, ...flags);
  assert.deepEqual([after.real.scratch, after.real.waves], [0, verdict.advice.waves]);
  assert.deepEqual([after.verdict.outcome, after.verdict.cap], [outcome, verdict.advice.cap]);
}

test("a smaller workgroup stops the spills", () => {
  for (const [cpu, threads] of Object.entries({ gfx906: 256, gfx942: 512, gfx1030: 512 }))
    stopsSpills({
      cpu,
      kernel: { vgprs: 160 },
      kind: "workgroup",
      says: new RegExp(`__launch_bounds__\\(${threads}\\)`),
      follow: ({ workgroup }) => ({ attributes: { [GROUP]: `1,${workgroup}` } }),
    });
});

test("a lower waves-per-eu stops the spills", () =>
  stopsSpills({
    cpu: "gfx942",
    kernel: { vgprs: 140, attributes: { ...SMALL_GROUP, [WAVES]: "6" } },
    kind: "waves-per-eu",
    says: /lower "amdgpu-waves-per-eu" to 3/,
    follow: ({ wavesPerEu }) => ({ attributes: { ...SMALL_GROUP, [WAVES]: wavesPerEu } }),
  }));

test("where both must change, both are named", () =>
  stopsSpills({
    cpu: "gfx942",
    kernel: { vgprs: 200, attributes: { [WAVES]: "5" } },
    kind: "waves-per-eu",
    says: /lower "amdgpu-waves-per-eu" to 2, and launch at most 512 threads/,
    follow: ({ workgroup, wavesPerEu }) => ({
      attributes: { [GROUP]: `1,${workgroup}`, [WAVES]: wavesPerEu },
    }),
  }));

test("larger blocks of dynamic VGPRs stop the spills", () => {
  const blocks = (size) => ({ [GROUP]: "1,32", "amdgpu-dynamic-vgpr-block-size": size });
  stopsSpills({
    cpu: "gfx1200",
    flags: ["-mtriple=amdgcn--amdpal"],
    kernel: { vgprs: 148, convention: "amdgpu_cs", attributes: blocks(16) },
    kind: "dynamic-vgprs",
    says: /block-size"="32"/,
    follow: () => ({ attributes: blocks(32) }),
  });
});

test("removing an attribute that limits registers stops the spills", () => {
  for (const [vgprs, name, value, outcome] of [
    [100, "amdgpu-num-vgpr", "32", "fits"],
    // Above 256 it takes AGPRs, which only its assembly shows to work.
    [280, "amdgpu-agpr-alloc", "0,0", "tight"],
  ])
    stopsSpills({
      cpu: "gfx942",
      kernel: { vgprs, attributes: { ...SMALL_GROUP, [name]: value } },
      kind: "attribute",
      says: new RegExp(`remove ${name}`),
      follow: () => ({ attributes: SMALL_GROUP }),
      after: outcome,
    });
});

test("keeping fewer values live stops the spills", () =>
  stopsSpills({
    cpu: "gfx1100",
    kernel: { vgprs: 300, attributes: SMALL_GROUP },
    kind: "fewer-registers",
    says: /keep 60 fewer/,
    follow: ({ fewerVgprs }) => ({ vgprs: 300 - fewerVgprs }),
  }));

function gainsWaves({ cpu, kernel, limit, follow, fallsShort }) {
  const { verdict, real } = compile(cpu, kernel);
  assert.deepEqual([verdict.waves, verdict.limitedBy], [real.waves, [limit]]);
  const { advice } = verdict;
  assert.equal(advice.kind, "more-waves");
  assert.equal("fewerVgprs" in advice, limit === "vgpr");
  assert.ok(advice.waves > real.waves);
  assert.equal(compile(cpu, { ...kernel, ...follow(advice) }).real.waves, advice.waves);
  if (fallsShort) assert.equal(compile(cpu, { ...kernel, ...fallsShort(advice) }).real.waves, real.waves);
}

test("fewer VGPRs give more waves, and a smaller cut does not", () =>
  gainsWaves({
    cpu: "gfx942",
    kernel: { vgprs: 148, attributes: SMALL_GROUP },
    limit: "vgpr",
    follow: ({ fewerVgprs }) => ({ vgprs: 148 - fewerVgprs }),
    fallsShort: ({ fewerVgprs }) => ({ vgprs: 152 - fewerVgprs }),
  }));

test("less LDS gives more waves", () =>
  gainsWaves({
    cpu: "gfx942",
    kernel: { vgprs: 100, lds: 40000, attributes: SMALL_GROUP },
    limit: "lds",
    follow: ({ lds }) => ({ lds }),
    fallsShort: ({ lds }) => ({ lds: lds + 1 }),
  }));

test("fewer SGPRs give more waves", () =>
  gainsWaves({
    cpu: "gfx906",
    kernel: { vgprs: 8, sgprs: 90, attributes: SMALL_GROUP },
    limit: "sgpr",
    follow: ({ fewerSgprs }) => ({ sgprs: 90 - fewerSgprs }),
  }));

test("removing waves-per-eu gives more waves", () =>
  gainsWaves({
    cpu: "gfx942",
    kernel: { vgprs: 100, attributes: { ...SMALL_GROUP, [WAVES]: "1,2" } },
    limit: "attribute",
    follow: () => ({ attributes: SMALL_GROUP }),
  }));

test("there is no advice where two things limit the waves, or one of them is not known", () => {
  const both = compile("gfx906", { vgprs: 160, lds: 65536, attributes: SMALL_GROUP }).verdict;
  assert.deepEqual([both.limitedBy, both.advice], [["vgpr", "lds"], null]);
  const text = llc(functionIr({ name: "k", vgprs: 148, attributes: SMALL_GROUP }), "gfx942", SCHEDULED);
  assert.equal(verdictsOf(text, { language: "triton" })[0].advice, null);
  assert.equal(verdictsOf(text, { language: "triton", lds: 1024 })[0].advice.fewerVgprs, 20);
});
