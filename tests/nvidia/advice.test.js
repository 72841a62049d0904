// Limits, their causes, what-ifs, and advice that is tried on ptxas.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nextuse, runProgram, temporaryFolder } from "../support/nextuse.js";
import {
  byName,
  CUDA,
  figuresOf,
  listing,
  NEEDS_CUDA,
  overviewOf,
  textOf,
  verdictOf,
  WITH_TOOLS,
} from "./support.js";

const LIBRARY = textOf("library-sm_90/nvdisasm.txt.gz") + figuresOf("library-sm_90/library.cubin.gz");
const firstTry = ({ advice: { tries } }) => [tries[0].lever, tries[0].value];

test("a limit's cause is named in NVIDIA's words, with the step that lifts it", () => {
  const [bounded, fourBlocks] = ["stencil_1024", "stencil_four_blocks"].map((name) =>
    verdictOf(LIBRARY, name),
  );
  assert.deepEqual([bounded.capSetBy, ...firstTry(bounded)], ["workgroup", "workgroup", 512]);
  assert.deepEqual([fourBlocks.capSetBy, ...firstTry(fourBlocks)], ["min-blocks", "min-blocks", 2]);
  for (const { message } of [bounded, fourBlocks]) assert.match(message, /local memory.*__launch_bounds__/);
  const summary = nextuse.format(LIBRARY, "summary", { verbose: true });
  assert.equal(summary.match(/.*(VGPR|wave|of LDS|workgroup |SIMD|[Ss]cratch).*/)?.[0], undefined);
});

/** Compiles Triton's matrix product again, with its PTX edited. */
function matmulWith(t, edit) {
  const folder = temporaryFolder(t);
  const [ptx, cubin] = ["k.ptx", "k.cubin"].map((name) => join(folder, name));
  writeFileSync(ptx, edit(textOf("matmul-maxnreg/matmul.ptx.gz")));
  assert.equal(runProgram(join(CUDA, "ptxas"), ["-arch=sm_89", ptx, "-o", cubin]).status, 0);
  return overviewOf([cubin], WITH_TOOLS).functions[0];
}

test(
  "the advised register limit and number of blocks end the spills when they are compiled",
  NEEDS_CUDA,
  (t) => {
    const text = textOf("matmul-maxnreg/triton-sass.txt.gz") + figuresOf("matmul-maxnreg/matmul.cubin.gz");
    const verdict = verdictOf(text, 0, { built: { language: "triton", lds: 32768 } });
    const [lever, value] = firstTry(verdict);
    assert.equal(lever, "register-limit");
    assert.match(verdict.message, new RegExp(`maxnreg=${value}`));
    const raised = matmulWith(t, (ptx) => ptx.replace(".maxnreg 96", `.maxnreg ${value}`));
    assert.deepEqual([raised.outcome, raised.cap], ["fits", verdict.advice.tries[0].cap]);

    const withBlocks = (count) =>
      matmulWith(t, (ptx) =>
        ptx
          .replaceAll(".py", ".cu")
          .replace(".reqntid", ".maxntid")
          .replace(".maxnreg 96", `.minnctapersm ${count}`),
      );
    const [three, two] = [withBlocks(3), withBlocks(2)];
    assert.deepEqual([three.outcome, three.cap, three.capSetBy], ["spills", 80, "min-blocks"]);
    assert.match(three.message, /__launch_bounds__ to 2/);
    assert.equal(two.outcome, "fits");
  },
);

test("it is said when ptxas has given up, and only then", () => {
  const gaveUp = (folder) =>
    nextuse
      .overview(figuresOf(`${folder}/library.cubin.gz`))
      .functions.flatMap(({ name, assumed }) =>
        assumed.some((note) => note.includes("ptxas has given up")) ? name : [],
      );
  assert.deepEqual(["library-sm_80", "library-sm_90", "library-sm_120"].map(gaveUp), [
    ["stencil_huge"],
    [],
    ["_Z4gemmILi4ELi4ELi512EEvPK6__halfS2_Pfii"],
  ]);
});

test("a block size gives the occupancy that the cubin lacks, or is too large to launch", () => {
  const told = (workgroup) => verdictOf(LIBRARY, "stencil_free", { workgroup });
  assert.deepEqual([told(undefined).waves, told(256).waves, told(256).outcome], [null, 16, "fits"]);
  assert.equal(told(1024).outcome, "spills");
  assert.equal(told(1024).compiled.outcome, "fits");
  assert.match(told(1024).compiled.assumed.join(), /with 1024 threads: its registers allow 640/);
  const gate = { function: "stencil_free", workgroup: 1024, max: { spills: 0 } };
  assert.match(nextuse.overview(LIBRARY, gate).diagnostics.at(-1).message, /cannot be launched/);
  assert.deepEqual(verdictOf(LIBRARY, "divergent", { lds: 240000 }).launch, {
    resource: "lds",
    asked: 240000,
    allowed: 232448,
  });
});

test("a what-if is a forecast beside what was compiled", () => {
  const outcomes = (name, whatIf) => {
    const { outcome, cap, compiled } = verdictOf(LIBRARY, name, whatIf);
    return [outcome, cap, compiled.outcome];
  };
  assert.deepEqual(outcomes("stencil_1024", { workgroup: 512 }), ["fits", 128, "spills"]);
  assert.deepEqual(outcomes("stencil_free", { maxRegisters: 64 }), ["spills", 64, "fits"]);
  assert.deepEqual(outcomes("stencil_four_blocks", { wavesPerEu: 16 }), ["fits", 128, "spills"]);
  assert.equal(verdictOf(LIBRARY, "private_hist", { cpu: "sm_86" }).waves, 48);
});

test("setmaxnreg lets the pressure pass the limit at launch", () => {
  const registers = Array.from({ length: 200 }, (_, i) => `R${i + 2}`);
  const code = listing([
    "USETMAXREG.TRY_ALLOC.CTAPOOL UP0, 0xe8",
    ...registers.map((name) => `MOV ${name}, RZ`),
    ...registers.map((name) => `STS [RZ], ${name}`),
    "EXIT",
  ]);
  const attributes =
    ".cubin_function k sm_90a kernel=1 registers=168 register_limit=168 threads=384 frame=0 spills= ;\n";
  const { k } = byName(nextuse.overview(code + attributes));
  assert.deepEqual([k.outcome, k.cap, k.demand, k.waves], ["fits", 168, 201, 12]);
  assert.ok(k.assumed.some((note) => /setmaxnreg.*232/.test(note)));
  assert.equal(nextuse.overview(code, { workgroup: 384 }).functions[0].outcome, "fits");
});

test("a limit is in NVIDIA's words, and is not passed for a target that nothing was compiled for", () => {
  const errors = (options) =>
    nextuse
      .overview(LIBRARY, options)
      .diagnostics.flatMap(({ severity, message }) => (severity === "error" ? message : []))
      .join("\n");
  const failed = errors({ function: "stencil_1024", max: { scratch: 0 }, minWaves: 64 });
  assert.match(failed, /bytes of local memory.*\n.* 32 warps/);
  const clean = { function: "stencil_free", max: { spills: 0 } };
  assert.equal(errors({ ...clean, cpu: "sm_90" }), "");
  assert.match(errors({ ...clean, cpu: "sm_86" }), /for sm_86: it was compiled for sm_90/);
});

test("code for sm_90a is checked for sm_90, under a what-if too", () => {
  const options = { cpu: "sm_90", maxRegisters: 128, max: { spills: 1000 } };
  const { functions, diagnostics } = nextuse.overview(textOf("attention-spills/nvdisasm.txt.gz"), options);
  assert.equal(functions[0].compiled.cpu, "sm_90a");
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === "error"),
    [],
  );
});
