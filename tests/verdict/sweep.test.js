// The cap and the waves, against llc, over processors, workgroups, LDS and attributes.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { compilerFigures, functionIr, llc, SCHEDULED, verdictsOf } from "./compile.js";

const RUNS = Number(process.env.NEXTUSE_SWEEP_RUNS ?? 12);

// One of each family that LLVM 22 knows, with the most LDS that a workgroup can have.
const SETUPS = [
  ["gfx600", 32],
  ["gfx700", 64],
  ["gfx802", 64],
  ["gfx906", 64],
  ["gfx908", 64],
  ["gfx90a", 64],
  ["gfx942", 64],
  ["gfx950", 160],
  ["gfx1010", 64],
  ["gfx1030", 64, "+cumode"],
  ["gfx1030", 64, "+wavefrontsize64"],
  ["gfx1100", 64],
  ["gfx1200", 64, "+wavefrontsize64"],
  ["gfx1250", 320],
];

const sometimes = (arbitrary, oneIn) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(), weight: oneIn - 1 });
const evenly = (least, most) => fc.noBias(fc.integer({ min: least, max: most }));

function kernels(ldsKib, seed) {
  const threads = fc.constantFrom(32, 64, 128, 192, 256, 320, 512, 768, 1024);
  const kernel = fc.record({
    quads: fc.oneof(evenly(1, 24), evenly(1, 62)),
    lds: sometimes(fc.oneof(evenly(1, 9000), evenly(1, ldsKib * 1024)), 2),
    threads: fc.option(fc.tuple(threads, fc.boolean()), { nil: undefined }),
    waves: sometimes(fc.tuple(evenly(0, 11), sometimes(evenly(1, 17), 2)), 2),
    request: sometimes(evenly(6, 50), 6),
  });
  return fc.sample(kernel, { numRuns: RUNS, seed }).map(({ quads, lds, threads, waves, request }, i) => ({
    name: `k${i}`,
    vgprs: 4 * quads,
    lds,
    attributes: {
      "amdgpu-agpr-alloc": "0",
      ...(threads && { "amdgpu-flat-work-group-size": `${threads[1] ? threads[0] : 1},${threads[0]}` }),
      ...(waves && { "amdgpu-waves-per-eu": waves.filter((count) => count !== undefined).join(",") }),
      ...(request && { "amdgpu-num-vgpr": 4 * request }),
    },
  }));
}

for (const [seed, [cpu, ldsKib, feature]] of SETUPS.entries())
  test(`the cap and the waves are llc's on ${cpu} ${feature ?? ""}`, () => {
    const flags = feature ? [`-mattr=${feature}`] : [];
    const specs = kernels(ldsKib, seed);
    const ir = specs.map(functionIr).join("");
    const verdicts = verdictsOf(llc(ir, cpu, ...flags, SCHEDULED));
    const assembly = llc(ir, cpu, ...flags);
    const figures = compilerFigures(assembly);
    const fromAssembly = verdictsOf(assembly);
    assert.equal(verdicts.length, RUNS);

    // The same kernels with more live than any cap: the allocator uses up what it may.
    const files = cpu === "gfx908" ? 2 : 1;
    const greedy = specs.map((spec, i) =>
      functionIr({
        ...spec,
        vgprs: 4 * Math.ceil((files * verdicts[i].cap) / 4) + 32,
        wide: cpu === "gfx1250",
      }),
    );
    const atCap = compilerFigures(llc(greedy.join(""), cpu, ...flags));

    for (const [i, { cap, waves, outcome }] of verdicts.entries()) {
      const about = JSON.stringify({ ...specs[i], cap, waves, llc: [figures[i], atCap[i]] });
      assert.equal(waves, figures[i].waves, about);
      assert.equal(fromAssembly[i].waves, figures[i].waves, about);
      if (outcome !== "tight") assert.equal(outcome === "spills", figures[i].scratch > 0, about);
      assert.ok(atCap[i].scratch > 0 && atCap[i].vgprs <= cap && atCap[i].vgprs >= cap - 4, about);
    }
  });
