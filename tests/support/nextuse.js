// The product, as tests reach it: the API, the command line and the native driver.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/run.js";
import { load } from "../../wasm/api/index.js";
import { mirrorQueries } from "./mirror.js";

export { toolPath } from "../../scripts/lib/tools.js";
export { ROOT };

export const CLI = join(ROOT, "wasm/cli/nextuse.cjs");
export const NATIVE_BUILD = join(ROOT, "build", process.env.NEXTUSE_NATIVE_BUILD ?? "sanitized");

/** One instance for all the tests of a file. */
export const nextuse = await load();

export const fixturePath = (name) => join(ROOT, "tests/fixtures", name);
export const readFixture = (name) => readFileSync(fixturePath(name), "utf8");

/** A folder that is removed when the test `t` ends. */
export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "nextuse-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives { status, stdout, stderr }. `options` are spawnSync's, such as `input` and `env`. */
export function runProgram(program, args, options) {
  const result = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 300_000,
    ...options,
  });
  // A program may rightly end without reading all of its input.
  if (result.error && result.error.code !== "EPIPE") throw result.error;
  return result;
}

export const runCli = (args, options) => runProgram(process.execPath, [CLI, ...args], options);

/**
 * Asks the sanitizer build: runNative([file, query, "name=value"]), with "-" for `options.input`,
 * and "--other", FILE first for a comparison. Throws on a sanitizer's report or a crash.
 */
export function runNative(args, options) {
  const env = {
    ...process.env,
    ASAN_OPTIONS: "exitcode=70",
    UBSAN_OPTIONS: "exitcode=70:print_stacktrace=1",
  };
  const result = runProgram(join(NATIVE_BUILD, "nextuse-native"), args, { env, ...options });
  if (![0, 1, 2].includes(result.status))
    throw new Error(`nextuse-native ${args.join(" ")}: ${result.signal ?? result.status}\n${result.stderr}`);
  return result;
}

if (process.env.NEXTUSE_NATIVE_BUILD === "coverage")
  mirrorQueries((words, input) => runNative(["-", ...words], { input }));

/** LLVM's JSON holds real timings, which differ from run to run. */
export const withoutTimings = (text) => text.replace(/("time\.[^"]*": )\d+\.[-+\de]+/g, "$1 0");
