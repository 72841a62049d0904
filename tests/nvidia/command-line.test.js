// Caches, finding nvdisasm, the gate, diff and links.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { decodeFragment } from "../../wasm/api/permalink.js";
import { save } from "../kernels/support.js";
import { fixturePath, nextuse, runCli, temporaryFolder } from "../support/nextuse.js";
import {
  bytesOf,
  CUDA,
  KERNELS,
  NEEDS_CUDA,
  overviewOf,
  textOf,
  WITH_TOOLS,
  WITHOUT_TOOLS,
} from "./support.js";

const cubinOf = (name) => join(KERNELS, `${name}.cubin.gz`);
const SEED = fixturePath("nvidia/seed.cubin");

/** An entry of Triton's cache, which is also what PyTorch Inductor keeps. */
function cacheEntry(folder, changes) {
  save(join(folder, "matmul.cubin"), bytesOf("matmul-maxnreg/matmul.cubin.gz"));
  save(join(folder, "matmul.ptx"), bytesOf("matmul-maxnreg/matmul.ptx.gz"));
  save(join(folder, "__grp__matmul.json"), '{"child_paths": {}}');
  save(
    join(folder, "matmul.json"),
    JSON.stringify({ ...JSON.parse(textOf("matmul-maxnreg/matmul.json")), ...changes }),
  );
}

test("Inductor's cache gives a row for each kernel, and without nvdisasm says how to get the rest", (t) => {
  const cache = temporaryFolder(t);
  cacheEntry(join(cache, "triton/0/AB12"));
  cacheEntry(join(cache, "triton/0/CD34"), { shared: 120000 });
  save(join(cache, "xy/cxy.py"), "import triton\n");
  save(join(cache, "xy/cxy.best_config"), '{"XBLOCK": 256, "num_warps": 4}');
  const { functions, diagnostics, status } = overviewOf([cache], WITHOUT_TOOLS);
  assert.deepEqual(
    functions.map(({ outcome, lds }) => [outcome, lds]),
    [
      ["cannot-launch", 120000],
      ["spills", 32768],
    ],
  );
  assert.match(functions[1].message, /maxnreg=96/);
  assert.equal(status, 0);
  assert.equal(runCli([cache], WITHOUT_TOOLS).stderr.match(/conda-forge/g).length, 1);
  assert.ok(
    diagnostics.length > 0 && diagnostics.every(({ message }) => /nvdisasm.*conda-forge/.test(message)),
  );
});

test(
  "nvdisasm is found under CUDA_HOME and in the user's Triton, and never inside the cache",
  NEEDS_CUDA,
  (t) => {
    const root = temporaryFolder(t);
    const install = (packages) => {
      const backend = join(root, packages, "triton/backends/nvidia");
      mkdirSync(join(backend, "bin"), { recursive: true });
      symlinkSync(join(CUDA, "nvdisasm"), join(backend, "bin/nvdisasm"));
      return [["libdevice", join(backend, "lib/libdevice.10.bc")]];
    };
    const stageWith = (variables, changes) => {
      cacheEntry(join(root, "cache/AB12"), changes);
      return overviewOf([join(root, "cache/AB12")], { env: { ...WITHOUT_TOOLS.env, ...variables } })
        .functions[0].stage;
    };
    const libraries = install("env/lib/python3.13/site-packages");
    assert.equal(stageWith({ CUDA_HOME: dirname(CUDA) }), "assembly");
    assert.equal(stageWith({ PATH: join(root, "env/bin") }), "assembly");
    assert.equal(stageWith({}, { extern_libs: libraries }), "assembly");
    assert.equal(stageWith({}, { extern_libs: install("cache/site-packages") }), "counts");
  },
);

test("a cubin that this nvdisasm does not know still gives its figures", NEEDS_CUDA, () => {
  const { functions, diagnostics, status } = overviewOf([cubinOf("own/sm_70")], {
    env: { ...WITHOUT_TOOLS.env, PATH: CUDA },
  });
  assert.deepEqual([status, functions.length, functions[0].outcome], [0, 3, "spills"]);
  assert.match(diagnostics[0].message, /SM70/);
});

test("--cpu sm_90 takes sm_90a out of a fat binary", () => {
  const { functions } = overviewOf(["--cpu", "sm_90", fixturePath("binaries/zstd.fatbin")], WITHOUT_TOOLS);
  assert.deepEqual(
    functions.map(({ cpu, outcome }) => [cpu, outcome]),
    [["sm_90a", "fits"]],
  );
});

test("the gate goes by spills, each register file and occupancy, and passes a local array", () => {
  const status = (...args) => runCli(args, WITHOUT_TOOLS).status;
  const library = cubinOf("library-sm_90/library");
  assert.equal(status("--max", "spills=0", SEED), 1);
  assert.equal(status("--max", "loop-spills=0", SEED), 1);
  assert.equal(status("--max", "spills=0", "--function", "private_hist", library), 0);
  assert.deepEqual(
    [23, 24].map((most) => status("--max", `gpr=${most}`, SEED)),
    [1, 0],
  );
  assert.deepEqual(
    [1, 63].map((most) => status("--max", `uniform=${most}`, fixturePath("nvidia/cubin.txt"))),
    [1, 0],
  );
  assert.deepEqual(
    [8, 9].map((least) => status("--min-waves", least, cubinOf("attention-eight-warps/attn"))),
    [0, 1],
  );
});

test("CSV has a column for each of NVIDIA's register files", () => {
  const [heading, , row] = runCli(["--format", "csv", fixturePath("nvidia/cubin.txt")]).stdout.split("\n");
  assert.match(heading, /,gpr_pressure,.*,predicate_need,uniform_pressure,uniform_need$/);
  assert.match(row, /,\d+,\d+$/);
});

test("diff tells that more warps ended the spills", NEEDS_CUDA, () => {
  const { stdout, status } = runCli(
    ["diff", cubinOf("attention-spills/attn"), cubinOf("attention-eight-warps/attn")],
    WITH_TOOLS,
  );
  assert.equal(status, 0);
  assert.match(stdout, /Before: Spills.*After: +Does not spill.*kernels\.py:52/s);
});

test("a link to a cubin holds its code and its attributes", NEEDS_CUDA, () => {
  const { stdout } = runCli(["link", "--base", "http://localhost/", SEED], WITH_TOOLS);
  const { mir } = decodeFragment(new URL(stdout.trim()).hash).state;
  const [{ stage, cap, basis, spills }] = nextuse.overview(mir).functions;
  assert.deepEqual([stage, cap, basis.cap, spills.stored], ["assembly", 24, "read", 23]);
});

test("more tensor memory than a block can have is no launch, and fails a limit", (t) => {
  const cache = temporaryFolder(t);
  cacheEntry(join(cache, "most"), { tmem_size: 512 });
  cacheEntry(join(cache, "over"), { tmem_size: 768 });
  const { functions, stderr } = overviewOf([cache, "--max=spills=1000"], WITHOUT_TOOLS);
  assert.deepEqual(
    functions.map(({ outcome, launch }) => [outcome, launch]),
    [
      ["cannot-launch", { resource: "tensor-memory", asked: 768, allowed: 512 }],
      ["spills", undefined],
    ],
  );
  assert.match(functions[0].message, /tensor memory to 512 columns/);
  assert.match(stderr, /768 columns of tensor memory/);
});
