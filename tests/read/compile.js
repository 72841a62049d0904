// What the compiler and its tools print for the sources in tests/fixtures/forms.
import assert from "node:assert/strict";
import { fixturePath, nextuse, runProgram, toolPath } from "../support/nextuse.js";

const HIP = "-x hip -nogpuinc -nogpulib -O3 --cuda-device-only --no-gpu-bundle-output".split(" ");
const OPENCL = "-x cl -target amdgcn-amd-amdhsa -nogpulib -O3".split(" ");

function run(tool, args, options) {
  const result = runProgram(toolPath(tool), args, options);
  assert.equal(result.status, 0, String(result.stderr));
  return result;
}

/** Gives { stdout, stderr }. `source` is a fixture's name, or an absolute path. */
export function compile(source, target, flags, options) {
  const usual = source.endsWith(".cl")
    ? [...OPENCL, `-mcpu=${target}`]
    : [...HIP, `--offload-arch=${target}`];
  const path = source.startsWith("/") ? source : fixturePath(`forms/${source}`);
  return run("clang22", [...usual, ...flags, path, "-o", "-"], options);
}

export const assemblyOf = (source, target, ...flags) => compile(source, target, ["-S", ...flags]).stdout;

export const objectOf = (assembly, target) =>
  run(
    "clang22",
    ["-x", "assembler", "-target", "amdgcn-amd-amdhsa", `-mcpu=${target}`, "-c", "-", "-o", "-"],
    {
      input: Buffer.from(assembly),
      encoding: "buffer",
    },
  ).stdout;

export const disassemble = (input) =>
  run("objdump22", ["-d", "-r", "-"], { input }).stdout +
  run("readelf22", ["--notes", "-"], { input }).stdout;

export const disassemblyOf = (source, target, ...flags) =>
  disassemble(objectOf(assemblyOf(source, target, ...flags), target));

/** The records of the text's functions, and what was said about it. */
export function overviewOf(text, options) {
  const analysis = nextuse.open(text);
  try {
    return analysis.overview(options);
  } finally {
    analysis.close();
  }
}

export const recordsOf = (text) => Object.fromEntries(overviewOf(text).functions.map((fn) => [fn.name, fn]));

export const passesGate = (text, options) =>
  !overviewOf(text, { max: { spills: 0 }, ...options }).diagnostics.some((item) => item.severity === "error");
