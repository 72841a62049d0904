// Kernels of a chosen size, and what llc makes of them.
import { execFileSync } from "node:child_process";
import { nextuse, toolPath } from "../support/nextuse.js";

const times = (count, line) => Array.from({ length: count }, (_, i) => `  ${line(i)}\n`).join("");

/**
 * LLVM IR of a function that has `vgprs` (a multiple of 4) and `sgprs` live at once.
 * With `wide`, they are loaded: inline assembly cannot reach the VGPRs above 255.
 */
export function functionIr({
  name,
  vgprs,
  sgprs = 0,
  lds = 0,
  attributes = {},
  wide,
  convention,
  body = "",
}) {
  const shown = Object.entries(attributes).map(([key, value]) => `"${key}"="${value}"`);
  const [make, use] = wide
    ? [
        "load volatile <4 x i32>, ptr addrspace(1) %p",
        (i) => `store volatile <4 x i32> %v${i}, ptr addrspace(1) %p`,
      ]
    : [
        `call <4 x i32> asm sideeffect "", "=v"()`,
        (i) => `call void asm sideeffect "", "v"(<4 x i32> %v${i})`,
      ];
  return [
    lds ? `@${name}.lds = addrspace(3) global [${lds} x i8] undef\n` : "",
    `define ${convention ?? "amdgpu_kernel"} void @${name}(${wide ? "ptr addrspace(1) %p" : ""}) ${shown.join(" ")} {\n`,
    lds ? `  store volatile i8 1, ptr addrspace(3) @${name}.lds\n` : "",
    times(sgprs, (i) => `%s${i} = call i32 asm sideeffect "", "=s"()`),
    times(vgprs / 4, (i) => `%v${i} = ${make}`),
    body,
    times(vgprs / 4, use),
    times(sgprs, (i) => `call void asm sideeffect "", "s"(i32 %s${i})`),
    "  ret void\n}\n",
  ].join("");
}

export const SCHEDULED = "-stop-after=machine-scheduler";
export const ALLOCATED = "-stop-after=virtregrewriter,2";

export function llc(ir, cpu, ...flags) {
  const triple = ir.includes("target triple") ? [] : ["-mtriple=amdgcn-amd-amdhsa"];
  return execFileSync(toolPath("llc22"), [...triple, `-mcpu=${cpu}`, ...flags, "-o", "-"], {
    input: ir,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: "pipe",
  });
}

/** The compiler's own figures for each kernel of an assembly file, in order. */
export function compilerFigures(assembly) {
  return assembly
    .split("; Kernel info:")
    .slice(1)
    .map((info) => {
      const figure = (key) => Number(new RegExp(`; ${key}: (\\d+)`).exec(info.split("\t.text")[0])?.[1] ?? 0);
      return {
        vgprs: figure("TotalNumVgprs") || figure("NumVgprs"),
        scratch: figure("ScratchSize"),
        waves: figure("Occupancy"),
      };
    });
}

/** Ours, with their evidence, for each function of the text. */
export function verdictsOf(text, whatIf) {
  const analysis = nextuse.open(text);
  const verdicts = analysis.functions.map((_, index) => analysis.function(index).verdict(whatIf));
  analysis.close();
  return verdicts;
}
