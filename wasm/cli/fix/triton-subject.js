// A Triton kernel as the search sees it: its options and constants, and a `triton.Config` for a change.
import { readBuilds } from "./builds.js";
import { bytesOf, hasSameCode } from "./entry-files.js";
import { failureOf } from "./failures.js";

/** @import { Kernel } from "../../api/index.js" */
/** @import { Answer } from "./triton-servers.js" */
/** @import { Change, Context, Subject, Tunable, Value } from "./types.js" */

/**
 * A `tl.constexpr` argument.
 * @typedef {object} Constant
 * @property {Value} value
 * @property {string} spelled In Python.
 * @property {[Value, string][]} tuned Its value in each configuration of the autotuner, also as Python spells it.
 */

/**
 * @typedef {object} TritonKernel
 * @property {Kernel} before
 * @property {string} stem The path of its files in a cache, without their endings.
 * @property {Record<string, any>} metadata
 * @property {(job: { folder: string, seconds: number, options: Change, constants: Change }) => Promise<Answer>} compile
 * @property {Record<string, Constant>} [constants] Only a command shows them.
 * @property {string[]} [vary]
 * @property {string | null} [preHook] The name of the function that the autotuner's configurations call first.
 */

/**
 * Those that leave a kernel's result as it is. Each counts only where the metadata has it.
 * @type {Omit<Tunable, "value">[]}
 */
const OPTIONS = [
  { name: "num_warps", movement: "warps" },
  { name: "num_stages", movement: "stages" },
  { name: "waves_per_eu", movement: "waves", choices: [0] },
  { name: "maxnreg", movement: "registers", choices: [null] },
  { name: "schedule_hint", movement: "told", choices: ["attention", "none"] },
  { name: "matrix_instr_nonkdim", movement: "told", choices: [16, 0] },
  { name: "kpack", movement: "told", choices: [1] },
];

/** Without these operations in a kernel, the option does nothing. */
const ACTS_ON = new Map([
  ["num_stages", "scf.for"],
  ["matrix_instr_nonkdim", "tt.dot"],
  ["kpack", "tt.dot"],
]);

/** `triton.Config` has parameters for these. Any other option goes among the constants. */
const CONFIG_PARAMETERS = ["num_warps", "num_stages", "num_ctas", "maxnreg"];

/** @type {Change} */
const DEFAULTS = {
  num_ctas: 1,
  maxnreg: null,
  waves_per_eu: 0,
  schedule_hint: "none",
  matrix_instr_nonkdim: 0,
  kpack: 1,
};

/** @param {Value} value */
export const inPython = (value) =>
  value === null ? "None" : value === true ? "True" : value === false ? "False" : JSON.stringify(value);

/** @type {Subject["follow"]} */
function follow({ lever, value = null }) {
  if (lever === "tile" || lever === "lds") return { "*": value };
  if (lever === "register-limit") return { maxnreg: value || null };
  return { [lever.replaceAll("-", "_")]: value };
}

/**
 * Any other constant may be a dimension of the problem, and changing that changes the result.
 * @param {TritonKernel} kernel
 * @returns {Tunable[]}
 */
function tunableConstants({ constants = {}, vary = [] }) {
  return Object.entries(constants).flatMap(([name, { value, tuned }]) => {
    const others = [...new Set(tuned.map(([other]) => other))].filter((other) => other !== value);
    if (new Set(tuned.map(([other]) => other)).size < 2 && !vary.includes(name)) return [];
    // Small numbers, and any beside a 0 or a 3, may as well stand for modes, of which only those listed are known.
    const isSize = (/** @type {Value} */ size) =>
      typeof size === "number" && size > 0 && Math.log2(size) % 1 === 0;
    const halves = vary.includes(name)
      ? typeof value === "number"
      : [value, ...others].every(isSize) && Number(value) >= 16;
    const choices = halves ? [] : typeof value === "boolean" ? [!value] : others;
    return [{ name, value, movement: halves ? "size" : "told", choices }];
  });
}

/**
 * @param {TritonKernel} kernel
 * @param {Change} change
 */
function configOf({ metadata, constants = {}, vary = [], preHook }, change) {
  const options = ["num_ctas", ...OPTIONS.map(({ name }) => name)]
    .filter((name) => name in change || (name in metadata && metadata[name] !== DEFAULTS[name]))
    .map((name) => [name, inPython(name in change ? change[name] : metadata[name])]);
  const given = Object.entries(constants)
    .filter(
      ([name, { tuned }]) =>
        (tuned.length > 0 || vary.includes(name)) && !options.some(([other]) => other === name),
    )
    .map(([name, { spelled, tuned }]) => [
      name,
      name in change
        ? (tuned.find(([value]) => value === change[name])?.[1] ?? inPython(change[name]))
        : spelled,
    ]);
  const members = [...given, ...options.filter(([name]) => !CONFIG_PARAMETERS.includes(name))];
  const parameters = [
    ...options.filter(([name]) => CONFIG_PARAMETERS.includes(name)),
    ...(preHook ? [["pre_hook", preHook]] : []),
  ];
  const dictionary = `{${members.map(([name, value]) => `"${name}": ${value}`).join(", ")}}`;
  return `triton.Config(${[dictionary, ...parameters.map((pair) => pair.join("="))].join(", ")})`;
}

/**
 * @param {Context} context
 * @param {TritonKernel} kernel
 * @returns {Subject}
 */
export function tritonSubject(context, kernel) {
  const { workspace } = context;
  const { before, metadata } = kernel;
  const ir = bytesOf(`${kernel.stem}.ttir`);
  const options = OPTIONS.filter(
    ({ name }) => name in metadata && (ir?.includes(ACTS_ON.get(name) ?? "") ?? true),
  );
  const isOption = (/** @type {string} */ name) =>
    name in metadata && OPTIONS.some((option) => option.name === name);
  const constants = tunableConstants(kernel).filter(({ name }) => !isOption(name));
  /** @type {(change: Change, belongs: (name: string) => boolean) => Change} */
  const part = (change, belongs) =>
    Object.fromEntries(Object.entries(change).filter(([name]) => belongs(name)));
  const constantsOf = (/** @type {Change} */ change) => part(change, (name) => !isOption(name));
  // A kernel may declare `num_warps: tl.constexpr`, and is then given the option's value.
  const argumentsOf = (/** @type {Change} */ change) =>
    part(change, (name) => name in (kernel.constants ?? {}));
  const fixed = Object.entries(kernel.constants ?? {})
    .filter(([name, { value }]) => Number(value) >= 16 && !constants.some((other) => other.name === name))
    .map(([name]) => name);
  return {
    before,
    tunables: [...options.map((option) => ({ ...option, value: metadata[option.name] })), ...constants],
    follow,
    async compile(change) {
      const job = { options: part(change, isOption), constants: argumentsOf(change) };
      const answer = await workspace.inTurn((folder, seconds) => kernel.compile({ folder, seconds, ...job }));
      const stem = answer?.stem;
      if (!stem) return failureOf(workspace, answer);
      return readBuilds(context, stem + (metadata.target.backend === "cuda" ? ".cubin" : ".amdgcn")).then(
        ([build]) => ({ build, isSame: () => hasSameCode(kernel.stem, stem) }),
        (error) => ({ failure: error.message }),
      );
    },
    spell: (change) => ({
      paste: configOf(kernel, change),
      caveat: !kernel.constants
        ? "Add the kernel's constants to a Config, or give the change as keywords at its launch."
        : Object.keys(constantsOf(change)).length > 0
          ? "The grid must follow a block size that changes."
          : undefined,
    }),
    furtherStep: !kernel.constants
      ? "A cache has no constants. To try smaller blocks too: nextuse fix --vary BLOCK,... -- python YOUR_PROGRAM.py"
      : fixed.length > 0
        ? `Not varied, since that may change the result: ${fixed.join(", ")}. Name the block sizes among them with --vary.`
        : undefined,
  };
}
