// node scripts/doc-commands.js: runs every command of the docs that need Triton or HIP, and those that
// messages suggest for their sources. `npm run conformance` calls it, with the command line built.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, ROOT } from "./lib/run.js";
import { needTools, toolPath } from "./lib/tools.js";
import { needTriton } from "./lib/triton.js";

const CLI = join(ROOT, "wasm/cli/nextuse.cjs");
const HIP_KERNEL = `#include <hip/hip_runtime.h>

__global__ void scale(float *values, float factor) { values[threadIdx.x] *= factor; }
`;

/** @typedef {{ command: string, shown?: string }} Step `shown` is output, with "…" for lines left out. */

/** @param {string} path */
const read = (path) => readFileSync(join(ROOT, path), "utf8");

/**
 * The programs by the names that the docs use, and the files that they speak of.
 * @param {string} folder
 */
function prepare(folder) {
  needTools(["llc22", "clang22", "lld22", "objdump22", "readelf22", "bundler22"]);
  const triton = needTriton();
  const [bin, rocm] = ["bin", "rocm"].map((name) => join(folder, name));
  for (const path of [bin, rocm]) mkdirSync(path);
  symlinkSync(triton.hipHeaders, join(rocm, "include"));
  symlinkSync(triton.deviceLibraries, join(rocm, "amdgcn"));
  const programs = {
    nextuse: [process.execPath, CLI],
    python: [triton.python, "-B"],
    hipcc: [toolPath("clang22"), "-x", "hip", `--rocm-path=${rocm}`],
    clang: [toolPath("clang22")],
    llc: [toolPath("llc22")],
    "llvm-objdump": [toolPath("objdump22")],
    "llvm-readelf": [toolPath("readelf22")],
  };
  for (const [name, words] of Object.entries(programs)) {
    const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
    writeFileSync(join(bin, name), `#!/bin/sh\nexec ${quoted} "$@"\n`, { mode: 0o755 });
  }
  cpSync(join(ROOT, "docs/tutorial"), folder, { recursive: true });
  writeFileSync(join(folder, "model.py"), read("docs/tutorial/attention.py"));
  writeFileSync(join(folder, "kernel.hip"), HIP_KERNEL);
  writeFileSync(join(folder, "kernel.cl"), read("tests/fixtures/samples/kernel.cl"));
  writeFileSync(join(folder, "kernel.ll"), read("tests/fixtures/samples/amdgpu.ll"));
  return { ...process.env, HOME: folder, PATH: bin + delimiter + process.env.PATH };
}

/** @type {(page: string) => Step[]} */
const shellSteps = (page) =>
  [...page.matchAll(/```sh\n(.*?)\n```/gs)]
    .flatMap((block) => block[1].replaceAll("\\\n", "").split("\n"))
    .map((command) => ({ command }));

/** @type {(page: string) => Step[]} */
const consoleSteps = (page) =>
  [...page.matchAll(/^\$ (.*)\n((?:(?![$`]).*\n)*)/gm)].map(([, command, shown]) => ({ command, shown }));

/**
 * The command that the message about a file suggests, with its gaps filled.
 * @param {string} folder
 * @param {string} file
 * @returns {Step}
 */
function suggestedFor(folder, file) {
  const { stdout } = spawnSync(process.execPath, [CLI, "--format=json", file], { cwd: folder });
  const { command } = JSON.parse(stdout.toString()).diagnostics[0];
  return { command: command.replace("<CPU>", "gfx942").replace("<PROGRAM>", "model") };
}

const folder = mkdtempSync(join(tmpdir(), "nextuse-"));
const env = prepare(folder);
const hasNvcc = spawnSync("nvcc", ["--version"]).status === 0;
if (!hasNvcc) console.error("NOT RUN: the commands that need nvcc, which is not on PATH");
const steps = [
  // What a reader of the docs has already: a cache, and a code object.
  { command: "python model.py && cp ~/.triton/cache/*/attention.hsaco kernel.hsaco" },
  ...shellSteps(read("docs/tutorial/llvm.md")),
  ...consoleSteps(read("docs/tutorial/triton.md")),
  ...consoleSteps(read("docs/tutorial/hip-cuda.md")),
  ...shellSteps(read("docs/tutorial/hip-cuda.md")).filter(
    ({ command }) => hasNvcc || !command.includes("nvcc"),
  ),
  suggestedFor(folder, "model.py"),
  suggestedFor(folder, "kernel.hip"),
  { command: "nextuse kernel.s" },
];
const failed = steps.filter(({ command, shown = "" }) => {
  const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd: folder, env, encoding: "utf8" });
  const missing = shown.split(/ *…\n/).find((part) => !stdout.includes(part));
  if (status === 0 && missing === undefined) return false;
  console.error(`$ ${command}\n${stdout}${stderr}${missing ? `lacks\n${missing}` : `status ${status}`}`);
  return true;
});
rmSync(folder, { recursive: true });
if (failed.length > 0) fail(`${failed.length} of ${steps.length} commands fail`);
console.error(`All ${steps.length} commands run, and print what the docs show.`);
