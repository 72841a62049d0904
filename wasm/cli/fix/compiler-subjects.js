// The kernels that a hipcc, clang or nvcc command compiles.
import { join } from "node:path";
import { worstFirst } from "../../api/kernels/order.js";
import { printError } from "../terminal.js";
import { readBuilds } from "./builds.js";
import { unitsOf } from "./compiler-command.js";
import { commandOf, leversOf } from "./compiler-levers.js";
import { failureOf } from "./failures.js";
import { harmTo } from "./harm.js";
import { ptxasLimitsIn } from "./ptxas-limits.js";

/** @import { Built } from "../../api/types/verdict.js" */
/** @import { Build } from "./builds.js" */
/** @import { Unit } from "./compiler-command.js" */
/** @import { Recipe } from "./compiler-levers.js" */
/** @import { Context, Harm, Subject } from "./types.js" */

/** @typedef {{ builds?: Build[], failure?: string, complaints?: string } | undefined} CompiledUnit */

/**
 * @typedef {object} OpenUnit
 * @property {Unit} unit
 * @property {Build[]} unchanged
 * @property {(recipe: Recipe) => Promise<CompiledUnit>} compile Once for each recipe.
 */

/**
 * @param {Context} context
 * @param {Unit} unit
 * @param {(folder: string) => string[]} commandIn
 * @param {Built} [built]
 * @returns {Promise<CompiledUnit>}
 */
async function compileUnit(context, unit, commandIn, built) {
  const { workspace } = context;
  const ending = await workspace.inTurn(async (folder, seconds) => {
    const output = join(folder, `kernels${unit.ending}`);
    const env = { TMPDIR: folder, CLANG_CRASH_DIAGNOSTICS_DIR: folder, CCACHE_DISABLE: "1" };
    return { output, ...(await workspace.run([...commandIn(folder), "-o", output], { env, seconds })) };
  });
  if (ending?.status === 0)
    return readBuilds(context, ending.output, built).then(
      (builds) => ({ builds }),
      (error) => ({ failure: error.message }),
    );
  const failure = /\b(?:error|fatal) *: (.*)/.exec(ending?.complaints ?? "")?.[1];
  const failed = failureOf(workspace, ending && { ...ending, failure });
  return failed && { ...failed, complaints: ending?.complaints };
}

/**
 * @param {Context} context
 * @param {Unit} unit
 * @returns {Promise<OpenUnit>}
 */
async function openUnit(context, unit) {
  const unchanged = await compileUnit(context, unit, () => unit.words);
  if (!unchanged?.builds) {
    if (!context.workspace.interruption) printError(unchanged?.complaints ?? "");
    throw new Error(
      `cannot compile '${unit.source}' for a GPU: ${unchanged?.failure ?? "the --timeout is up"}`,
    );
  }
  const names = unchanged.builds.map(({ record }) => record.name);
  /** @type {Map<string, Promise<CompiledUnit>>} */
  const compiled = new Map();
  return {
    unit,
    unchanged: unchanged.builds,
    compile(recipe) {
      const key = JSON.stringify(recipe);
      const result =
        compiled.get(key) ??
        compileUnit(context, unit, (folder) => commandOf(unit, recipe, folder, names), recipe.built);
      compiled.set(key, result);
      return result;
    },
  };
}

/** @type {(result: CompiledUnit, like: Build) => Build | undefined} */
const buildIn = (result, like) => result?.builds?.find(({ record }) => record.name === like.record.name);

/**
 * What a recipe's flags do to the kernels of a unit. One that could not be checked counts as harmed.
 * @param {OpenUnit} opened
 * @param {Recipe} recipe
 * @param {Build} patient The kernel that they are meant for.
 * @returns {Promise<Harm[]>}
 */
async function harmsIn({ unit, unchanged, compile }, recipe, patient) {
  const others = unchanged.filter((build) => build !== patient);
  if (others.length === 0) return [];
  const result = await compile(recipe);
  return others.flatMap((before) => {
    const { name, demangled, cpu } = before.record;
    const after = buildIn(result, before);
    const effect = after
      ? harmTo(before.record, after.record, name === patient.record.name)
      : `could not be checked (${result ? (result.failure ?? "it is gone") : "the --timeout was up"})`;
    return effect ? [{ name, demangled, cpu, file: unit.source, effect }] : [];
  });
}

/**
 * @param {Context} context
 * @param {OpenUnit} own
 * @param {OpenUnit[]} all Flags reach every source and target of the command.
 * @returns {Subject[]}
 */
function subjectsOfUnit(context, { unit, unchanged, compile }, all) {
  const { limits } = ptxasLimitsIn(unit.words);
  return unchanged.map((build) => {
    const { tunables, follow, recipeOf, spell } = leversOf(unit, build.record, context.minWaves);
    return {
      tunables,
      follow,
      before: { ...build.record, file: unit.source },
      async compile(change) {
        if (Object.keys(change).length === 0) return { build, isSame: () => true };
        const result = await compile(recipeOf(change));
        return result && { build: buildIn(result, build), failure: result.failure };
      },
      async spell(change) {
        const recipe = recipeOf(change);
        const spelling = {
          ...spell(change),
          pasteCompiled: false,
          ...(limits.length > 0 && { remove: limits }),
        };
        if (recipe.attributes?.length) return spelling;
        const harms = (await Promise.all(all.map((opened) => harmsIn(opened, recipe, build)))).flat();
        return { ...spelling, ...(harms.length > 0 ? { harms } : { flags: recipe.flags }) };
      },
      furtherStep: "Next, change the source: a smaller tile, or fewer threads in a block.",
    };
  });
}

/**
 * @param {Context} context
 * @param {string[]} command
 */
export async function subjectsOfCompiler(context, command) {
  const all = await Promise.all(unitsOf(command).map((unit) => openUnit(context, unit)));
  const subjects = all.flatMap((own) => subjectsOfUnit(context, own, all));
  if (subjects.length === 0) throw new Error("the command compiles no GPU kernel");
  return worstFirst(subjects.map((subject) => ({ ...subject.before, subject }))).map(
    ({ subject }) => subject,
  );
}
