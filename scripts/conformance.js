// npm run conformance -- [--quick] [FOLDER]: holds the command line against LLVM 23, and against
// real inputs that cannot be kept in this repository. docs/development/README.md says what FOLDER holds.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { fail, ROOT, succeeds } from "./lib/run.js";
import { build } from "./lib/steps.js";
import { testsPass } from "./lib/tests.js";
import { needTools, toolPath } from "./lib/tools.js";

/** @import { Report } from "../wasm/api/types/report.js" */

const CLI = join(ROOT, "wasm/cli/nextuse.cjs");
const LARGE_CASE = "cases/acyclic-770bb";
const SWITCH_MIXES = Array.from({ length: 16 }, (_, bits) => bits.toString(2).padStart(4, "0")).join(",");

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" } },
  allowPositionals: true,
});
const { quick } = values;
const reference = positionals[0]
  ? resolve(process.env.INIT_CWD ?? "", positionals[0])
  : join(ROOT, "../shared");

/** @param {string} path */
const unzip = (path) => gunzipSync(readFileSync(join(reference, path)));

/**
 * @param {string} folder
 * @param {RegExp} name
 */
const filesIn = (folder, name) =>
  readdirSync(join(reference, folder)).flatMap((file) => (name.test(file) ? join(folder, file) : []));

/** @param {string[]} args */
function agreesWithLlvm(...args) {
  const command = args[0] === "--pressure" ? [CLI] : [CLI, "llc"];
  return succeeds(join(reference, "reference/compare"), [...args, "--", process.execPath, ...command], {
    cwd: reference,
  });
}

/** Runs the RUN lines as they are written, with our own `llc` first on PATH. */
function runLinesPass() {
  const folder = mkdtempSync(join(tmpdir(), "nextuse-"));
  const text = unzip(`${LARGE_CASE}.mir.gz`).toString();
  writeFileSync(join(folder, "test.mir"), text);
  writeFileSync(join(folder, "llc"), '#!/bin/sh\nexec "$NODE" "$NEXTUSE" llc "$@"\n', { mode: 0o755 });
  symlinkSync(toolPath("filecheck"), join(folder, "FileCheck"));
  const env = {
    ...process.env,
    PATH: folder + delimiter + process.env.PATH,
    NODE: process.execPath,
    NEXTUSE: CLI,
  };
  const lines = [...text.matchAll(/^# RUN: (.*)$/gm)].map((match) => match[1]);
  const commands = lines.join("\n").replaceAll("\\\n", " ").replaceAll("%s", "test.mir").split("\n");
  const passed = commands.filter((command) =>
    succeeds("bash", ["-o", "pipefail", "-c", command], { cwd: folder, env }),
  );
  rmSync(folder, { recursive: true });
  console.error(`${passed.length} of ${commands.length} RUN lines pass`);
  return passed.length === 3 && commands.length === 3;
}

/**
 * @param {Buffer} input
 * @param {string} model
 */
function distances(input, model) {
  const { status, stdout } = spawnSync(process.execPath, [CLI, "--format=json", `--model=${model}`], {
    input,
    maxBuffer: 2 ** 29,
  });
  if (status !== 0) return [];
  /** @type {Report} */
  const report = JSON.parse(stdout.toString());
  return report.functions.flatMap(({ blocks }) =>
    blocks.flatMap(({ name, instructions }) => instructions.map((row) => [name, row.distances])),
  );
}

function oneLineCopyAgrees() {
  const [clean, oneLine] = ["mir.gz", "one-line.txt.gz"].map((ending) => unzip(`${LARGE_CASE}.${ending}`));
  return ["auto", "exact"].every((model) => {
    const expected = distances(clean, model);
    return expected.length > 0 && isDeepStrictEqual(distances(oneLine, model), expected);
  });
}

/** The tests hold what each of these must give, so it is enough that they test these very files. */
function fixturesAreTheReference() {
  const stale = ["pasted", "samples"]
    .flatMap((folder) => filesIn(folder, /^(?!README).*\./))
    .filter((path) => {
      const copy = join(ROOT, "tests/fixtures", path);
      return !existsSync(copy) || !readFileSync(copy).equals(readFileSync(join(reference, path)));
    });
  if (stale.length > 0) console.error(`Missing or different in tests/fixtures: ${stale.join(", ")}`);
  return stale.length === 0;
}

/** LLVM 12's own tests, for all of its targets. */
function oldTestsAreRead() {
  const folder = mkdtempSync(join(tmpdir(), "nextuse-"));
  succeeds("tar", ["-xf", join(reference, "cases/llvm12-mir-tests.tar.xz"), "-C", folder]);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".mir"),
  );
  const refused = files.filter((file) => {
    const { diagnostics } = nextuse.report(readFileSync(join(folder, file), "utf8"), { model: "exact" });
    return diagnostics.some(({ severity }) => severity === "error");
  });
  rmSync(folder, { recursive: true });
  console.error(
    `${files.length - refused.length} of ${files.length} files are read; refused: ${refused.join(", ")}`,
  );
  // One holds no code. The others have two `body` keys, which LLVM 22 refuses too.
  const rightly = /\/(empty-MF|mi-peephole|jump-tables-collapse-rotate-remove-SrcMI)\.mir$/;
  return files.length === 2518 && refused.every((file) => rightly.test(file));
}

/** @param {string} path Tests that `npm test` leaves out, for what they need. */
const checkPasses = (path) =>
  succeeds(process.execPath, ["--test", "--test-reporter=spec", path], {
    stdio: "inherit",
    env: { ...process.env, NEXTUSE_REFERENCE: reference },
  });

/** @type {Record<string, () => boolean>} */
const QUICK_CHECKS = {
  "the RUN lines of LLVM's 770-block test": runLinesPass,
  "the 770-block function, with its instructions": () => agreesWithLlvm("--instr", `${LARGE_CASE}.body.mir`),
  "the 770-block test on one line": oneLineCopyAgrees,
  "the .mir tests of LLVM 12": oldTestsAreRead,
  "random functions": () => agreesWithLlvm("--random", quick ? "1:25" : "1:500"),
  "large random functions": () => agreesWithLlvm("--random", quick ? "1:4:40" : "1:60:40"),
  "all mixes of the switches": () =>
    agreesWithLlvm("--config", SWITCH_MIXES, "--random", quick ? "1:2" : "1:40"),
  "the verdicts on real kernels": () =>
    succeeds(process.execPath, ["scripts/verdicts.js", join(reference, "kernels")]),
  "pressure in the matrix kernels": () =>
    agreesWithLlvm("--pressure", ...filesIn("samples", /^amdgpu-matrix-/)),
};

/** @type {Record<string, () => boolean>} */
const LONG_CHECKS = {
  "distances in the corpus": () => agreesWithLlvm(...filesIn("corpus", /\.ssa\.mir\.gz$/)),
  "pressure in the corpus": () => agreesWithLlvm("--pressure", ...filesIn("corpus", /\.non-ssa\.mir\.gz$/)),
  "the samples and pasted files": () => fixturesAreTheReference() && testsPass(["tests/read"]),
  "the spills of real kernels": () =>
    testsPass(["tests/spills/kernels.test.js"], { NEXTUSE_KERNELS: join(reference, "kernels") }),
  "assembly: roles, loops and registers": () => checkPasses("tests/assembly/reference.check.js"),
  "the receiver sees the sender's verdict": () => checkPasses("tests/share/same-verdict.check.js"),
  "the advice, compiled": () => checkPasses("tests/verdict/advice.check.js"),
  "the cures for real kernels": () => checkPasses("tests/fix/reference.check.js"),
  "the commands of the docs, with Triton and HIP": () =>
    succeeds(process.execPath, ["scripts/doc-commands.js"]),
  "10,000 functions against the checker": () =>
    testsPass(["tests/models/checker.test.js"], { NEXTUSE_CHECKER_RUNS: "10000" }),
};

if (!existsSync(join(reference, "reference/compare")))
  fail(`There is no reference material in ${reference}. Run: npm run conformance -- FOLDER`);
needTools(["filecheck", "python"]);
if (!quick) needTools(["llvmHeaders22"]);
await build(quick ? ["wasm", "cli"] : ["wasm", "cli", "sanitized"]);
const nextuse = await (await import("../wasm/api/index.js")).load();
const checks = Object.entries({ ...QUICK_CHECKS, ...(quick ? {} : LONG_CHECKS) });
const failed = checks.filter(([name, passes]) => {
  console.error(`\n== ${name}`);
  return !passes();
});
if (failed.length > 0) fail(`\nFailed: ${failed.map(([name]) => name).join("; ")}`);
console.error(`\nAll ${checks.length} checks pass.`);
