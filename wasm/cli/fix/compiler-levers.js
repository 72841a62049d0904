// What a compiler's flags can change of a HIP, OpenCL or CUDA kernel, and the source attribute that does the same.
// A block size that the source states is left alone, as the kernel's result may depend on it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { movedBy } from "./search.js";

/** @import { Kernel } from "../../api/index.js" */
/** @import { Unit } from "./compiler-command.js" */
/** @import { Change, Spelling, Subject, Tunable } from "./types.js" */

/**
 * @typedef {object} Levers
 * @property {Tunable[]} tunables
 * @property {Subject["follow"]} follow
 * @property {(change: Change) => Spelling} spell
 * @property {(change: Change, folder: string, kernels: string[]) => string[]} command Without `-o FILE`. It is the same
 *   for all the kernels of a unit, so that one compile serves them all.
 */

const THREADS = "--gpu-max-threads-per-block";
const WAVES = "amdgpu_waves_per_eu";
const VGPRS = "amdgpu_num_vgpr";
const INLINE = "inline";
const REGISTERS = "-maxrregcount";
const BLOCKS = "--minnctapersm";

/** @type {Record<string, string>} */
const AMD_LEVERS = { workgroup: THREADS, "waves-per-eu": WAVES };

const INLINING_FLAGS = [
  "-force-remove-attribute=noinline",
  "-amdgpu-early-inline-all=true",
  "-amdgpu-function-calls=false",
];
const WARP_SIZE = 32;

/**
 * @param {Unit} unit
 * @param {Kernel} before
 * @returns {Levers}
 */
function amdLevers({ words, source }, { workgroup, calleeSpills }) {
  const given = words.findLast((word) => word.startsWith(`${THREADS}=`))?.split("=")[1];
  // The flag sets the bound of kernels that state none.
  const takesFlag = workgroup === Number(given ?? 1024) && !/\.(cl|clcpp|ll|bc)$/.test(source);
  /** @type {Tunable[]} */
  const tunables = [
    { name: WAVES, value: null, movement: "waves", choices: [1] },
    { name: VGPRS, value: null, movement: "told", choices: [0] },
  ];
  if (takesFlag)
    tunables.unshift({
      name: THREADS,
      value: workgroup,
      movement: "told",
      choices: [512, 256].filter((n) => n < workgroup),
    });
  if (movedBy(calleeSpills) > 0)
    tunables.push({ name: INLINE, value: false, movement: "told", choices: [true] });
  const attributesOf = (/** @type {Change} */ change) => [WAVES, VGPRS].filter((name) => name in change);
  /** @param {Change} change */
  const flagsOf = (change) => [
    ...(THREADS in change ? [`${THREADS}=${change[THREADS]}`] : []),
    ...(change[INLINE] ? INLINING_FLAGS.flatMap((flag) => ["-mllvm", flag]) : []),
  ];
  return {
    tunables,
    follow: ({ lever, value = null }) => ({ [AMD_LEVERS[lever] ?? lever]: lever === "inline" || value || 1 }),
    command(change, folder, kernels) {
      // In the source 0 means no limit. To LLVM that is a limit beyond the hardware's.
      const attributes = attributesOf(change).map(
        (name) => `${name.replaceAll("_", "-")}=${change[name] || 1024}`,
      );
      if (attributes.length === 0) return [...words, ...flagsOf(change)];
      // No flag of Clang's sets these, but LLVM takes attributes from a file.
      const path = join(folder, "attributes.csv");
      writeFileSync(path, kernels.flatMap((name) => attributes.map((text) => `${name},${text}\n`)).join(""));
      return [...words, ...flagsOf(change), "-mllvm", `-forceattrs-csv-path=${path}`];
    },
    spell: (change) => ({
      paste: [
        THREADS in change && `__launch_bounds__(${change[THREADS]})`,
        ...attributesOf(change).map((name) => `__attribute__((${name}(${change[name]})))`),
        change[INLINE] && "/* and on the functions that it calls: */ __attribute__((always_inline))",
      ]
        .filter(Boolean)
        .join(" "),
      flags: attributesOf(change).length > 0 ? undefined : flagsOf(change),
      caveat:
        THREADS in change
          ? "A launch with more threads than __launch_bounds__ gives will fail."
          : WAVES in change
            ? `${WAVES} takes the place of a second argument of __launch_bounds__.`
            : undefined,
    }),
  };
}

/**
 * ptxas takes a register limit for a kernel without a block size, and for one with it the blocks that must fit an SM.
 * @param {Unit} unit
 * @param {Kernel} before
 * @param {number} minWarps
 * @returns {Levers}
 */
function nvidiaLevers({ words, kind }, { workgroup, cap }, minWarps) {
  const isLimit = (/** @type {string} */ word) => /^--?maxrregcount(=|$)/.test(word);
  const others = words.filter((word, i) => !isLimit(word) && !/^--?maxrregcount$/.test(words[i - 1]));
  const toPtxas = (/** @type {string[]} */ ...options) =>
    options.flatMap((option) => [kind === "nvcc" ? "-Xptxas" : "-Xcuda-ptxas", option]);
  const overriding = (/** @type {string} */ option) => toPtxas(option, "--override-directive-values");
  if (workgroup) {
    const choices = [Math.ceil(minWarps / Math.ceil(workgroup / WARP_SIZE)) || 1];
    const flagsOf = (/** @type {Change} */ change) =>
      BLOCKS in change ? overriding(`${BLOCKS}=${change[BLOCKS]}`) : [];
    return {
      tunables: [{ name: BLOCKS, value: null, movement: "told", choices }],
      follow: ({ lever, value }) => ({ [lever === "min-blocks" ? BLOCKS : lever]: value || 1 }),
      // The bounds of such a kernel beat -maxrregcount, but would not under the override.
      command: (change) => [...others, ...flagsOf(change)],
      spell: (change) => ({
        paste: `__launch_bounds__(${workgroup}, ${change[BLOCKS]})`,
        flags: words.some(isLimit) ? undefined : flagsOf(change),
      }),
    };
  }
  // A limit that the command does not set is the source's `__maxnreg__`, to which the plain flag gives way.
  const takesFlag = kind === "nvcc" && (words.some(isLimit) || cap === 255);
  /** @param {Change} change */
  const flagsOf = (change) =>
    takesFlag ? [`${REGISTERS}=${change[REGISTERS]}`] : overriding(`${REGISTERS}=${change[REGISTERS]}`);
  return {
    tunables: [{ name: REGISTERS, value: cap, movement: "registers", choices: [255] }],
    follow: ({ lever, value }) => ({ [lever === "register-limit" ? REGISTERS : lever]: value || 255 }),
    command: (change) => (REGISTERS in change ? [...others, ...flagsOf(change)] : words),
    spell: (change) => ({
      paste: `__maxnreg__(${change[REGISTERS]})`,
      flags: flagsOf(change),
      caveat:
        "The kernel states no block size. A block's threads times their registers must not pass 65,536.",
    }),
  };
}

/** @type {typeof nvidiaLevers} */
export const leversOf = (unit, before, minWaves) =>
  unit.kind === "amd" ? amdLevers(unit, before) : nvidiaLevers(unit, before, minWaves);
