// The ways in which an input can be large.
import { join } from "node:path";
import { kernels, spillingLoops, spillSlots, straightAssembly } from "../../tests/support/assembly-shapes.js";
import { diamonds, functions, lanes, nests, phis, straight, wide } from "../../tests/support/shapes.js";
import { SCRATCH, saved } from "../inputs.js";

/** @typedef {{ text: string } | { folder: string, bytes: number }} Input */

/**
 * @typedef {object} Axis
 * @property {string} name
 * @property {number} size The smaller of the two, unless that takes too long.
 * @property {(size: number) => Input} input
 * @property {boolean} [isFolder]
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

/** @type {Axis["limitOf"]} */
const llvmModels = (work) => (work.model === "exact" ? undefined : "LLVM's models");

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
  { name: "assembly: files", size: 200, input: folders, isFolder: true },
];
