// The ways in which an input can be large.
import { join } from "node:path";
import {
  kernels,
  slotsAcrossBlocks,
  spillingLoops,
  spillSlots,
  straightAssembly,
} from "../../tests/support/assembly-shapes.js";
import { runCli } from "../../tests/support/nextuse.js";
import {
  chain,
  diamonds,
  functions,
  lanes,
  nests,
  phis,
  straight,
  wide,
} from "../../tests/support/shapes.js";
import { SCRATCH, saved } from "../inputs.js";

/** @typedef {{ text: string } | { folder: string, bytes: number, baseline?: string }} Input */

/**
 * @typedef {object} Axis
 * @property {string} name
 * @property {number} size The smaller of the two, unless that takes too long.
 * @property {(size: number) => Input} input
 * @property {boolean} [keepsSize] However long it takes, since a smaller input would show nothing.
 * @property {string[]} [works] Only these.
 * @property {(work: import("./works.js").Work) => string | undefined} [limitOf] Why it is known to grow faster.
 */

/**
 * @param {(size: number) => Input} make
 * @returns {(size: number) => Input}
 */
function remembered(make) {
  const made = new Map();
  return (size) => made.get(size) ?? made.set(size, make(size)).get(size);
}

const texts = (/** @type {(size: number) => string} */ shape) =>
  remembered((size) => ({ text: shape(size) }));

const folders = remembered((count) => {
  for (let i = 0; i < count; i++) saved(`${count}/${i}.s`, kernels(1, `kernel${i}`));
  return { folder: join(SCRATCH, String(count)), bytes: count * kernels(1).length };
});

const TRITON_METADATA = JSON.stringify({
  name: "k_0",
  shared: 0,
  num_warps: 4,
  target: { backend: "hip", arch: "gfx942" },
});
const DESCRIPTOR = [
  "group_segment_fixed_size 0",
  "private_segment_fixed_size 0",
  "next_free_vgpr 8",
  "next_free_sgpr 8",
  "accum_offset 8",
];
const TRITON_KERNEL = `${kernels(1, "k")}.amdhsa_kernel k_0\n${DESCRIPTOR.map((line) => `.amdhsa_${line}\n`).join("")}.end_amdhsa_kernel\n`;

/** Builds of one kernel that only their hashes tell apart, and the baseline of as many under other hashes. */
const caches = remembered((count) => {
  const [old, folder] = ["old", "new"].map((side) => {
    for (let i = 0; i < count; i++) {
      saved(`${side}${count}/${side}${i}/k_0.amdgcn`, TRITON_KERNEL);
      saved(`${side}${count}/${side}${i}/k_0.json`, TRITON_METADATA);
    }
    return join(SCRATCH, `${side}${count}`);
  });
  const baseline = saved(`baseline${count}.json`, runCli(["--format", "overview-json", old]).stdout);
  return { folder, baseline, bytes: count * TRITON_KERNEL.length };
});

/** As users ask: the default model, at a size where the choice of it and the growth of memory matter. */
const AS_ASKED = { keepsSize: true, works: ["summary-auto"] };

/** @type {Axis["limitOf"]} */
const llvmModels = (work) => (["exact", "auto"].includes(work.model) ? undefined : "LLVM's models");

/** @type {Axis[]} */
export const AXES = [
  { name: "MIR: rows in a block", size: 4000, input: texts(straight) },
  { name: "MIR: live values", size: 2000, input: texts(wide) },
  { name: "MIR: lanes of a value", size: 3, input: texts((parts) => lanes(200, parts)), limitOf: llvmModels },
  { name: "MIR: blocks that read lanes", size: 100, input: texts(lanes), limitOf: llvmModels },
  { name: "MIR: blocks", size: 1200, input: texts((n) => diamonds(Math.ceil(n / 6))), limitOf: llvmModels },
  {
    name: "MIR: blocks in loops",
    size: 1200,
    input: texts((n) => nests(Math.ceil(n / 6))),
    limitOf: llvmModels,
  },
  { name: "MIR: PHIs", size: 1000, input: texts(phis), limitOf: llvmModels },
  { name: "MIR: functions", size: 100, input: texts(functions) },
  { name: "assembly: rows in a block", size: 4000, input: texts(straightAssembly) },
  { name: "assembly: blocks in loops", size: 4000, input: texts((size) => spillingLoops(size, 20, 16)) },
  { name: "assembly: spill slots", size: 1000, input: texts(spillSlots) },
  { name: "assembly: functions", size: 200, input: texts(kernels) },
  { name: "assembly: files", size: 200, input: folders, keepsSize: true },
  { name: "MIR: blocks that 200 values pass", size: 2000, input: texts(chain), ...AS_ASKED },
  { name: "MIR: many rows in a block", size: 20_000, input: texts(straight), ...AS_ASKED },
  { name: "assembly: spill slots across blocks", size: 300, input: texts(slotsAcrossBlocks), ...AS_ASKED },
  {
    name: "Triton: a cache against a baseline",
    size: 500,
    input: caches,
    keepsSize: true,
    works: ["overview"],
  },
];
