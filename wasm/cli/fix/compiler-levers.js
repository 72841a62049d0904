// What a compiler's flags can change of a HIP, OpenCL or CUDA kernel, and the source attribute that does the same.
// A block size that the source states is left alone, as the kernel's result may depend on it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ptxasLimitsIn } from "./ptxas-limits.js";
import { movedBy } from "./search.js";

/** @import { Kernel } from "../../api/index.js" */
/** @import { Built } from "../../api/types/verdict.js" */
/** @import { Unit } from "./compiler-command.js" */
/** @import { Change, Spelling, Subject, Tunable } from "./types.js" */

/**
 * How a change is compiled. It applies to all the kernels of a unit, so that one compile serves them all.
 * @typedef {object} Recipe
 * @property {string[]} flags They take the place of the command's own limits for ptxas.
 * @property {string[]} [attributes] LLVM's, as "name=value", for what no flag sets.
 * @property {Built} [built] What the analysis must be told, as the code will not show it.
 */

/**
 * @typedef {object} Levers
 * @property {Tunable[]} tunables
 * @property {Subject["follow"]} follow
 * @property {(change: Change) => Pick<Spelling, "paste" | "caveat">} spell
 * @property {(change: Change) => Recipe} recipeOf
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
  return {
    tunables,
    follow: ({ lever, value = null }) => ({ [AMD_LEVERS[lever] ?? lever]: lever === "inline" || value || 1 }),
    recipeOf: (change) => ({
      flags: [
        ...(THREADS in change ? [`${THREADS}=${change[THREADS]}`] : []),
        ...(change[INLINE] ? INLINING_FLAGS.flatMap((flag) => ["-mllvm", flag]) : []),
      ],
      // In the source 0 means no limit. To LLVM that is a limit beyond the hardware's.
      attributes: attributesOf(change).map((name) => `${name.replaceAll("_", "-")}=${change[name] || 1024}`),
      built: WAVES in change ? { wavesPerEu: Number(change[WAVES]) } : undefined,
    }),
    spell: (change) => ({
      paste: [
        THREADS in change && `__launch_bounds__(${change[THREADS]})`,
        ...attributesOf(change).map((name) => `__attribute__((${name}(${change[name]})))`),
        change[INLINE] && "/* and on the functions that it calls: */ __attribute__((always_inline))",
      ]
        .filter(Boolean)
        .join(" "),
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
  const toPtxas = (/** @type {string[]} */ ...options) =>
    options.flatMap((option) => [kind === "nvcc" ? "-Xptxas" : "-Xcuda-ptxas", option]);
  const overriding = (/** @type {string} */ option) => toPtxas(option, "--override-directive-values");
  if (workgroup) {
    const choices = [Math.ceil(minWarps / Math.ceil(workgroup / WARP_SIZE)) || 1];
    return {
      tunables: [{ name: BLOCKS, value: null, movement: "told", choices }],
      follow: ({ lever, value }) => ({ [lever === "min-blocks" ? BLOCKS : lever]: value || 1 }),
      recipeOf: (change) => ({ flags: overriding(`${BLOCKS}=${change[BLOCKS]}`) }),
      spell: (change) => ({ paste: `__launch_bounds__(${workgroup}, ${change[BLOCKS]})` }),
    };
  }
  // A limit that the command does not set is the source's `__maxnreg__`, to which the plain flag gives way.
  const { limits } = ptxasLimitsIn(words);
  const given = Number(/.*maxrregcount\D+(\d+)/.exec(limits.join(" "))?.[1] ?? 255);
  const takesFlag = kind === "nvcc" && cap === given && !limits.some((limit) => limit.includes("override"));
  /** @param {Change} change */
  const flagsOf = (change) =>
    takesFlag ? [`${REGISTERS}=${change[REGISTERS]}`] : overriding(`${REGISTERS}=${change[REGISTERS]}`);
  return {
    tunables: [{ name: REGISTERS, value: cap, movement: "registers", choices: [255] }],
    follow: ({ lever, value }) => ({ [lever === "register-limit" ? REGISTERS : lever]: value || 255 }),
    recipeOf: (change) => ({ flags: flagsOf(change) }),
    spell: (change) => ({
      paste: `__maxnreg__(${change[REGISTERS]})`,
      caveat:
        "The kernel states no block size. A block's threads times their registers must not pass 65,536.",
    }),
  };
}

/**
 * The command that compiles a recipe, without `-o FILE`.
 * @param {Unit} unit
 * @param {Recipe} recipe
 * @param {string} folder
 * @param {string[]} kernels
 */
export function commandOf({ words }, { flags, attributes = [] }, folder, kernels) {
  const command = [...ptxasLimitsIn(words).others, ...flags];
  if (attributes.length === 0) return command;
  // No flag of Clang's sets these, but LLVM takes attributes from a file.
  const path = join(folder, "attributes.csv");
  writeFileSync(path, kernels.flatMap((name) => attributes.map((text) => `${name},${text}\n`)).join(""));
  return [...command, "-mllvm", `-forceattrs-csv-path=${path}`];
}

/** @type {typeof nvidiaLevers} */
export const leversOf = (unit, before, minWaves) =>
  unit.kind === "amd" ? amdLevers(unit, before) : nvidiaLevers(unit, before, minWaves);
