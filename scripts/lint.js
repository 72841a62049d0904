// npm run lint [-- PATH...]: every checker runs, so that one run shows all that is wrong.
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { configureCore } from "./lib/cmake.js";
import { cFiles } from "./lib/files.js";
import { pythonChecker, pythonFiles } from "./lib/python.js";
import { fail, packageProgram, ROOT, succeeds } from "./lib/run.js";
import { needNodeModules, needTools, toolPath } from "./lib/tools.js";

/** @param {string[]} files */
async function tidyPasses(files) {
  const fetched = join(configureCore("native"), "_deps");
  const compilerFlags = [
    ...["-std=gnu11", "-Icore", "-Icore/include"],
    ...["libyaml-src/include", "cjson-src", "libmpack-src/src", "libzstd-src/lib", "lz4-src/lib"].map(
      (folder) => `-isystem${join(fetched, folder)}`,
    ),
  ];
  const waiting = files.filter((file) => file.endsWith(".c"));
  let passed = true;
  async function work() {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      // It has WebAssembly's attributes and instructions, which the native compiler does not know.
      const target = file.startsWith(join(ROOT, "wasm")) ? ["--target=wasm32", "-ffreestanding"] : [];
      const args = ["--quiet", file, "--", ...compilerFlags, ...target];
      await promisify(execFile)(toolPath("clangTidy"), args, { cwd: ROOT }).catch((error) => {
        console.error(error.stdout || error.message);
        passed = false;
      });
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return passed;
}

needNodeModules();
needTools(["clangFormat", "clangTidy"]);
const paths = process.argv.slice(2);
const files = cFiles(paths);
const python = pythonFiles(paths);
const results = {
  Biome: succeeds(packageProgram("biome"), [
    "check",
    "--error-on-warnings",
    "--no-errors-on-unmatched",
    ...paths,
  ]),
  tsc: succeeds(packageProgram("tsc"), []),
  "clang-format":
    files.length === 0 || succeeds(toolPath("clangFormat"), ["--dry-run", "--Werror", ...files]),
  "clang-tidy": await tidyPasses(files),
  ruff: python.length === 0 || succeeds(pythonChecker("ruff"), ["check", "--quiet", ...python]),
  "ruff format":
    python.length === 0 ||
    succeeds(pythonChecker("ruff"), ["format", "--check", "--force-exclude", ...python]),
  mypy: python.length === 0 || succeeds(pythonChecker("mypy"), []),
};
const failed = Object.entries(results).flatMap(([name, passed]) => (passed ? [] : name));
if (failed.length > 0) fail(`Failed: ${failed.join(", ")}. 'npm run format' mends what is only layout.`);
console.log(`Passed: ${Object.keys(results).join(", ")}.`);
