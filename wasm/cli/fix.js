// nextuse fix: finds a change that removes a kernel's spills, and proves it by compiling.
import { availableParallelism } from "node:os";
import { Core } from "../api/core.js";
import { diagnostic, isError, wrongCall } from "../api/error.js";
import { NextUse } from "../api/index.js";
import { Session } from "../api/session.js";
import { flagOf, parseOptions } from "./arguments.js";
import { compileCore } from "./compile-core.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { printResult } from "./files.js";
import { compilerCommand } from "./fix/compiler-command.js";
import { subjectsOfCompiler } from "./fix/compiler-subjects.js";
import { findCures } from "./fix/cures.js";
import { reportText } from "./fix/report.js";
import { Search } from "./fix/search.js";
import { subjectsInCache } from "./fix/triton-cache.js";
import { subjectsOfCommand } from "./fix/triton-command.js";
import { Workspace } from "./fix/workspace.js";
import { Job } from "./job.js";
import { printByFile } from "./overview.js";
import { Progress } from "./progress.js";

/** @import { Context, Subject } from "./fix/types.js" */

/** Node's timers hold no more. */
const MOST_SECONDS = 2_000_000;

/** @param {string[]} args */
function readCall(args) {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  const { options, paths } = parseOptions(
    args.slice(0, split),
    ["python", "function", "minWaves", "format", "jobs", "timeout", "compileTimeout"],
    ["vary"],
  );
  const command = args.slice(split + 1);
  if (paths.length > 0 === command.length > 0)
    throw wrongCall("give either Triton's cache, or a command after --; see 'nextuse fix --help'");
  const compiler = command.length > 0 ? compilerCommand(command) : undefined;
  if (options.vary && (paths.length > 0 || compiler))
    throw wrongCall(
      "--vary needs a command that runs Triton, after --: only that shows a kernel's constants",
    );
  if (options.python && command.length > 0)
    throw wrongCall("--python is for a cache; a command brings its own");
  if (!["summary", "json"].includes(options.format ?? "summary"))
    throw wrongCall("--format must be summary or json");

  /** @type {(name: keyof typeof options, usual: number, form?: RegExp) => number} */
  const number = (name, usual, form = /^\d+$/) => {
    const text = options[name];
    if (text === undefined) return usual;
    if (form.test(text) && Number(text) > 0) return Math.min(Number(text), MOST_SECONDS);
    throw wrongCall(`--${flagOf(name)} must be a number above 0, not '${text}'`);
  };
  const limits = {
    jobs: number("jobs", availableParallelism()),
    seconds: number("timeout", 600, /^[\d.]+$/),
    compileSeconds: number("compileTimeout", 120, /^[\d.]+$/),
  };
  return { options, paths, command, compiler, limits, minWaves: number("minWaves", 0) };
}

/**
 * @param {Context} context
 * @param {ReturnType<typeof readCall>} call
 * @returns {Promise<Subject[]>}
 */
async function subjectsOf(context, { options, paths, command, compiler }) {
  const all = await (compiler
    ? subjectsOfCompiler(context, compiler)
    : command.length > 0
      ? subjectsOfCommand(context, command, options.vary?.split(",").map((name) => name.trim()) ?? [])
      : subjectsInCache(context, paths, options.python));
  if (options.function === undefined) return all;
  const chosen = all.filter(({ before: { name, demangled } }) =>
    [name, demangled, demangled?.replace(/^void |\(.*/g, "")].includes(options.function),
  );
  if (chosen.length > 0) return chosen;
  const names = [...new Set(all.map(({ before }) => before.name))];
  throw wrongCall(`there is no kernel '${options.function}', only: ${names.slice(0, 20).join(", ")}`);
}

/** @param {string[]} args */
export async function run(args) {
  const call = readCall(args);
  const wasm = await compileCore();
  const core = await Core.load(wasm);
  const job = new Job(new NextUse(core), wasm, new Progress());
  const workspace = new Workspace(call.limits);
  /** @type {Context} */
  const context = { job, workspace, diagnostics: [], minWaves: call.minWaves };
  const { diagnostics } = context;
  const search = new Search(new Session(core, ""), call.minWaves);
  const kernels = await subjectsOf(context, call)
    .then((subjects) => findCures(workspace, search, subjects))
    .catch((error) => {
      if (error.kind === "request" || error instanceof TypeError) throw error;
      diagnostics.push(diagnostic("error", error.message));
      return [];
    })
    .finally(() => workspace.close());

  if (call.options.format === "json")
    printResult(`${JSON.stringify({ version: 1, diagnostics, kernels }, null, 2)}\n`);
  else printResult(reportText(kernels, call.minWaves));
  printByFile(diagnostics);
  const isDone = kernels.every(({ needsCure, cured }) => cured || !needsCure) && !diagnostics.some(isError);
  return isDone ? SUCCESS : BAD_INPUT;
}
