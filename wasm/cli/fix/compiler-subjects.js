// The kernels that a hipcc, clang or nvcc command compiles.
import { join } from "node:path";
import { worstFirst } from "../../api/kernels/order.js";
import { printError } from "../terminal.js";
import { readBuilds } from "./builds.js";
import { unitsOf } from "./compiler-command.js";
import { leversOf } from "./compiler-levers.js";
import { failureOf } from "./failures.js";

/** @import { Build } from "./builds.js" */
/** @import { Unit } from "./compiler-command.js" */
/** @import { Context, Subject } from "./types.js" */

/** @typedef {{ builds?: Build[], failure?: string, complaints?: string } | undefined} CompiledUnit */

/**
 * @param {Context} context
 * @param {Unit} unit
 * @param {(folder: string) => string[]} commandIn
 * @returns {Promise<CompiledUnit>}
 */
async function compileUnit(context, unit, commandIn) {
  const { workspace } = context;
  const ending = await workspace.inTurn(async (folder, seconds) => {
    const output = join(folder, `kernels${unit.ending}`);
    const env = { TMPDIR: folder, CLANG_CRASH_DIAGNOSTICS_DIR: folder, CCACHE_DISABLE: "1" };
    return { output, ...(await workspace.run([...commandIn(folder), "-o", output], { env, seconds })) };
  });
  if (ending?.status === 0)
    return readBuilds(context, ending.output).then(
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
 * @returns {Promise<Subject[]>}
 */
async function subjectsOfUnit(context, unit) {
  const unchanged = await compileUnit(context, unit, () => unit.words);
  if (!unchanged?.builds) {
    if (!context.workspace.interruption) printError(unchanged?.complaints ?? "");
    throw new Error(
      `cannot compile '${unit.source}' for a GPU: ${unchanged?.failure ?? "the --timeout is up"}`,
    );
  }
  const names = unchanged.builds.map(({ record }) => record.name);
  /** @type {Map<string, Promise<CompiledUnit>>} */
  const compiled = new Map([["{}", Promise.resolve(unchanged)]]);
  return unchanged.builds.map(({ record }) => {
    const { command, ...levers } = leversOf(unit, record, context.minWaves);
    return {
      ...levers,
      before: { ...record, file: unit.source },
      async compile(change) {
        const key = JSON.stringify(change);
        if (!compiled.has(key))
          compiled.set(
            key,
            compileUnit(context, unit, (folder) => command(change, folder, names)),
          );
        const result = await compiled.get(key);
        const build = result?.builds?.find((other) => other.record.name === record.name);
        return result && { build, failure: result.failure, isSame: () => result === unchanged };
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
  const subjects = (await Promise.all(unitsOf(command).map((unit) => subjectsOfUnit(context, unit)))).flat();
  if (subjects.length === 0) throw new Error("the command compiles no GPU kernel");
  return worstFirst(subjects.map((subject) => ({ ...subject.before, subject }))).map(
    ({ subject }) => subject,
  );
}
