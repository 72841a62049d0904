// The builds of the core, each in its own folder under build/.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { ROOT, run } from "./run.js";
import { needTools, toolPath } from "./tools.js";

/** @type {Record<string, { compiler: import("./tools.js").ToolName, checks?: string }>} */
const BUILDS = {
  wasm: { compiler: "emscripten" },
  native: { compiler: "cc" },
  sanitized: { compiler: "cc", checks: "sanitize" },
  coverage: { compiler: "cc", checks: "coverage" },
  fuzz: { compiler: "clang", checks: "fuzz" },
};

/**
 * Gives the build's folder.
 * @param {"wasm" | "native" | "sanitized" | "coverage" | "fuzz"} name
 */
export function configureCore(name) {
  const { compiler, checks = "" } = BUILDS[name];
  needTools(["cmake", "make", compiler]);
  const folder = join(ROOT, "build", name);
  if (["build.ninja", "Makefile"].some((file) => existsSync(join(folder, file)))) return folder;

  const generator = basename(toolPath("make")) === "ninja" ? "Ninja" : "Unix Makefiles";
  const args = ["-S", ROOT, "-B", folder, "-G", generator, "--log-level=NOTICE"];
  if (compiler === "emscripten") run(toolPath(compiler), ["cmake", ...args]);
  else run("cmake", [...args, `-DCMAKE_C_COMPILER=${toolPath(compiler)}`, `-DNEXTUSE_CHECKS=${checks}`]);
  return folder;
}

/**
 * Gives the build's folder.
 * @param {Parameters<typeof configureCore>[0]} name
 */
export function buildCore(name) {
  const folder = configureCore(name);
  run("cmake", ["--build", folder, "--parallel", String(availableParallelism())]);
  return folder;
}
