// Each form of input against NVIDIA's own figures.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { nextuse, readFixture } from "../support/nextuse.js";
import {
  byName,
  bytesOf,
  figuresOf,
  KERNELS,
  NEEDS_CUDA,
  overviewOf,
  tableOf,
  textOf,
  WITH_TOOLS,
  WITHOUT_TOOLS,
} from "./support.js";

const TRUTH = tableOf("truth.tsv");
const CUBINS = [...new Set(TRUTH.map(({ folder, cubin }) => join(KERNELS, folder, `${cubin}.gz`)))];
const COUNTS = ["registers", "frame", "stored", "reloaded"];
const LOOPS = ["stored_in_loops", "reloaded_in_loops"];
const LAUNCH = ["arch", "limit", "threads", "shared", "warps"];

const inTruthsTerms = ({ cpu, used, cap, workgroup, scratch, lds, waves, spills }) => ({
  ...{
    arch: cpu,
    registers: used.gpr,
    limit: cap,
    threads: workgroup,
    frame: scratch,
    shared: lds,
    warps: waves,
  },
  ...{ stored: spills?.stored, reloaded: spills?.reloaded },
  ...{ stored_in_loops: spills?.storedInLoops, reloaded_in_loops: spills?.reloadedInLoops },
});

function assertTruth(records, folder, columns) {
  const rows = TRUTH.filter((row) => row.folder === folder);
  assert.equal(records.length, rows.length);
  for (const row of rows) {
    const record = records.find(({ name }) => name === row.function);
    const ours = inTruthsTerms(record);
    const pick = (from) => Object.fromEntries(columns.map((name) => [name, String(from[name] ?? "")]));
    assert.deepEqual(pick(ours), pick(row), `${row.function} in ${folder}`);
    if (columns.includes("stored"))
      assert.equal(record.outcome, row.stored > 0 ? "spills" : "fits", row.function);
  }
}

function assertAllCubins(options, columns) {
  const { functions, status } = overviewOf(CUBINS, options);
  assert.equal(status, 0);
  for (const folder of new Set(TRUTH.map((row) => row.folder)))
    assertTruth(
      functions.filter(({ file }) => file.includes(`/${folder}/`)),
      folder,
      columns,
    );
}

test("with nvdisasm, a cubin gives every figure", NEEDS_CUDA, () =>
  assertAllCubins(WITH_TOOLS, [...COUNTS, ...LOOPS, ...LAUNCH]),
);

test("without it, a cubin gives all but the spills in loops", () =>
  assertAllCubins(WITHOUT_TOOLS, [...COUNTS, ...LAUNCH]));

test("stored text with the cubin's attributes gives every figure", () => {
  const text = textOf("library-sm_90/nvdisasm.txt.gz") + figuresOf("library-sm_90/library.cubin.gz");
  const { functions, diagnostics } = nextuse.overview(text);
  assertTruth(functions, "library-sm_90", [...COUNTS, ...LOOPS, ...LAUNCH]);
  assert.deepEqual(diagnostics, []);
});

for (const name of [
  "attention-spills/nvdisasm",
  "attention-spills/cuobjdump-sass",
  "library-sm_90/nvdisasm",
  "matmul-maxnreg/triton-sass",
])
  test(`${name} alone gives the registers, the frame and the spills`, () => {
    const { functions, diagnostics } = nextuse.overview(textOf(`${name}.txt.gz`));
    assertTruth(functions, name.split("/")[0], [...COUNTS, ...LOOPS]);
    assert.deepEqual(
      diagnostics.filter(({ severity }) => severity !== "note"),
      [],
    );
  });

test("ptxas's lines give the counts, behind any prefix and among other lines", () => {
  for (const folder of new Set(TRUTH.map((row) => row.folder))) {
    const log = textOf(`${folder}/ptxas.txt`)
      .replace(/^(?=.)/gm, "#12 4.071 ")
      .replaceAll("ms\n", "ms\n[ 40%] Building CUDA object k.o\n");
    assertTruth(nextuse.overview(log).functions, folder, ["arch", ...COUNTS]);
  }
});

test("-res-usage gives registers and stack, and tells of spills only where there is no stack", () => {
  const { functions } = nextuse.overview(textOf("library-sm_90/res-usage.txt.gz"), { cpu: "sm_90" });
  assertTruth(functions, "library-sm_90", ["registers", "frame", "shared"]);
  for (const { outcome, scratch } of functions) assert.equal(outcome, scratch ? "unknown" : "fits");
});

test("nvdisasm with no flags gives the attributes too", () => {
  const figures = (name) => {
    const [{ used, cap, basis, scratch, spills }] = nextuse.overview(readFixture(name)).functions;
    return [used.gpr, cap, basis.cap, scratch, spills];
  };
  assert.deepEqual(figures("nvidia/nvdisasm.txt").slice(0, 4), [24, 24, "read", 72]);
  assert.deepEqual(figures("nvidia/nvdisasm.txt"), figures("nvidia/cubin.txt"));
  assert.deepEqual(nextuse.overview(readFixture("nvidia/nvdisasm.txt")).diagnostics, []);
});

test("occupancy is that of CUDA's calculator", () => {
  const cases = tableOf("occupancy.tsv.gz");
  const lines = cases.map(
    ({ arch, registers, threads, shared }, i) =>
      `.cubin_function k${i} ${arch} kernel=1 registers=${registers} register_limit=255 threads=${threads} frame=0 shared=${shared} ;\n`,
  );
  const records = byName(nextuse.overview(lines.join("")));
  cases.forEach((row, i) => {
    const { outcome, waves } = records[`k${i}`];
    assert.deepEqual(
      [outcome, (waves ?? 0) / (row.threads / 32)],
      [row.blocks > 0 ? "fits" : "cannot-launch", Number(row.blocks)],
      JSON.stringify(row),
    );
  });
});

test("a kernel answers for its callee's spills, in its section or in another", () => {
  for (const text of [
    textOf("own/calls.txt"),
    figuresOf("own/calls.cubin.gz"),
    textOf("own/calls-nvdisasm.txt.gz"),
  ]) {
    const { calls_spiller: caller, prints } = byName(nextuse.overview(text));
    assert.deepEqual([caller.outcome, caller.spills.stored, caller.spills.reloaded], ["spills", 87, 88]);
    assert.notEqual(prints.outcome, "spills");
  }
  for (const text of [textOf("own/separate.txt"), figuresOf("own/separate.cubin.gz")])
    assert.equal(byName(nextuse.overview(text)).calls_spiller.outcome, "unknown");
});

test(
  "with its code, a callee in another section is counted, and printf is no unknown callee",
  NEEDS_CUDA,
  () => {
    const separate = byName(overviewOf([join(KERNELS, "own/separate.cubin.gz")], WITH_TOOLS));
    assert.equal(separate.calls_spiller.outcome, "spills");
    assert.ok(separate.calls_spiller.calleeSpills.stored > 0);
    const whole = byName(overviewOf([join(KERNELS, "own/calls.cubin.gz")], WITH_TOOLS));
    assert.deepEqual([separate.prints.outcome, whole.prints.outcome], ["fits", "fits"]);
  },
);

test("recursion and alloca leave the stack without a bound", () => {
  for (const text of [figuresOf("own/calls.cubin.gz"), textOf("own/calls-nvdisasm.txt.gz")]) {
    const { recursive, with_alloca: allocating, jumps } = byName(nextuse.overview(text));
    assert.deepEqual(
      [recursive, allocating, jumps].map(({ basis }) => basis.scratch),
      ["bound", "bound", "read"],
    );
  }
});

test("a cubin without annotations does not tell a spill from an array", () => {
  const records = byName(nextuse.overview(figuresOf("own/cuda-12.4.cubin.gz")));
  const outcomes = ["stencil_1024", "private_hist", "shared_bound"].map((name) => records[name].outcome);
  assert.deepEqual(outcomes, ["unknown", "unknown", "fits"]);
  assert.deepEqual([records.shared_bound.cpu, records.shared_bound.lds], ["sm_90a", 44000]);
});

test("spills to shared memory are named, and the counts stay ptxas's", () => {
  const [{ spills, assumed }] = nextuse.overview(figuresOf("own/shared-spills.cubin.gz")).functions;
  assert.deepEqual([spills.stored, spills.reloaded], [14, 14]);
  assert.ok(assumed.some((note) => /38 spill stores to shared memory/.test(note)));
});

test("a linked cubin may have two functions of one name", () => {
  const cubin = Buffer.from(bytesOf("own/separate.cubin.gz"));
  while (cubin.includes("_Z3fibi")) cubin.write("prints\0", cubin.indexOf("_Z3fibi"));
  const [{ figures }] = nextuse.binary(cubin).codeObjects();
  const both = nextuse.overview(figures).functions.filter(({ name }) => name === "prints");
  assert.deepEqual(both.map(({ scratch, workgroup }) => `${scratch} ${workgroup}`).sort(), [
    "16 null",
    "8 128",
  ]);
});

test("a cubin that has lost its symbols is damaged, and not empty", () => {
  const cubin = Buffer.from(bytesOf("attention-spills/attn.cubin.gz"));
  const SYMBOL_TABLE = 2;
  const headers = Array.from({ length: cubin.readUInt16LE(60) }, (_, i) => cubin.readUInt32LE(40) + 64 * i);
  const symbols = headers.find((at) => cubin.readUInt32LE(at + 4) === SYMBOL_TABLE);
  const start = cubin.readUInt32LE(symbols + 24);
  cubin.fill(0, start, start + cubin.readUInt32LE(symbols + 32));
  const { diagnostics } = nextuse.binary(cubin).overview({ mayBeEmpty: true });
  assert.match(diagnostics[0].message, /symbols lack/);
});
