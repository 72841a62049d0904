// The kernels that a command compiles with Triton. It runs once, and python/nextuse_record.py records them.
import { delimiter, dirname } from "node:path";
import { diagnostic, wrongCall } from "../../api/error.js";
import { readEntries } from "./triton-cache.js";
import { checkVersion, listenForServers, PYTHON_FOLDER } from "./triton-servers.js";
import { tritonSubject } from "./triton-subject.js";

/** @import { TritonServer } from "./triton-servers.js" */
/** @import { Constant } from "./triton-subject.js" */
/** @import { Context } from "./types.js" */

/** @typedef {{ process: number, hash: string, constants: Record<string, Constant>, preHook: string | null }} Recording */

/**
 * @param {Context} context
 * @param {string[]} command
 */
async function record({ workspace, diagnostics }, command) {
  /** @type {Map<string, Recording>} By their entries. */
  const recordings = new Map();
  /** @type {Map<number, TritonServer>} Each process's latest, which has all that it compiled. */
  const servers = new Map();
  const [versions, hashes] = [new Set(), new Set()];
  const env = await listenForServers(workspace, ({ version, process, hash, kernel }, server) => {
    versions.add(version);
    servers.get(process)?.stop();
    servers.set(process, server);
    // The ranks of a distributed job all compile the same kernels.
    if (kernel && !hashes.has(hash)) recordings.set(kernel.entry, { process, hash, ...kernel });
    hashes.add(hash);
  });
  // A training run may go on for days, and has compiled its kernels at the start.
  const seconds = workspace.secondsLeft / 2;
  const PYTHONPATH = [PYTHON_FOLDER, process.env.PYTHONPATH].filter(Boolean).join(delimiter);
  const { status, signal, timedOut } = await workspace.run(command, {
    env: { ...env, PYTHONPATH },
    seconds,
    isUsers: true,
  });

  const warnings = [...versions].map((version) => checkVersion(version, "the command"));
  const ending = timedOut
    ? `was stopped after ${Math.round(seconds)} s, which is half of the --timeout`
    : status !== 0 && `failed (${signal ?? `status ${status}`})`;
  if (recordings.size === 0)
    throw new Error(
      ending
        ? `the command ${ending}, and had compiled no Triton kernel`
        : "the command compiled no Triton kernel, and is not hipcc, clang or nvcc. Python is recorded through PYTHONPATH, which -I and -E turn off",
    );
  if (ending) warnings.push(`the command ${ending}; these are the kernels that it had compiled by then`);
  diagnostics.push(...warnings.flatMap((warning) => (warning ? diagnostic("warning", warning) : [])));
  return { recordings, servers };
}

/**
 * @param {Context} context
 * @param {string[]} command
 * @param {string[]} vary
 */
export async function subjectsOfCommand(context, command, vary) {
  const { recordings, servers } = await record(context, command);
  const known = new Set([...recordings.values()].flatMap(({ constants }) => Object.keys(constants)));
  const unknown = vary.find((name) => !known.has(name));
  if (unknown)
    throw wrongCall(
      `--vary names '${unknown}', but the kernels' constants are: ${[...known].join(", ") || "none"}`,
    );

  return (await readEntries(context, [...recordings.keys()])).map((entry) => {
    const { process, hash, constants, preHook } = /** @type {Recording} */ (
      recordings.get(dirname(entry.stem))
    );
    const server = /** @type {TritonServer} */ (servers.get(process));
    const given = Object.entries(constants).filter(
      ([name, { tuned }]) => tuned.length > 0 || vary.includes(name),
    );
    // Its constants tell an autotuner's builds apart better than the tile that the cache shows.
    const { tile, ...options } = entry.before.configuration ?? {};
    const sizes =
      given.length > 0
        ? Object.fromEntries(
            given.map(([name, { value, spelled }]) => [name, typeof value === "number" ? value : spelled]),
          )
        : tile && { tile };
    const before = { ...entry.before, file: null, configuration: { ...sizes, ...options } };
    const compile = (/** @type {any} */ job) => server.compile({ ...job, hash });
    return tritonSubject(context, { ...entry, before, constants, vary, preHook, compile });
  });
}
