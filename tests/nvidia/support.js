// Kernels as NVIDIA's tools left them, in kernels/, and those tools where they are installed.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { findCuda } from "../../scripts/lib/cuda.js";
import { nextuse, ROOT, runCli } from "../support/nextuse.js";

export const KERNELS = join(ROOT, "tests/nvidia/kernels");
export const CUDA = findCuda();

/** Options for a test that runs NVIDIA's programs, and for the command line with and without them. */
export const NEEDS_CUDA = { skip: !CUDA && "NVIDIA's tools are not installed" };
export const WITH_TOOLS = { env: { PATH: CUDA ?? "" } };
export const WITHOUT_TOOLS = { env: { PATH: "", CUDA_HOME: KERNELS } };

export function bytesOf(name) {
  const bytes = readFileSync(join(KERNELS, name));
  return name.endsWith(".gz") ? gunzipSync(bytes) : bytes;
}
export const textOf = (name) => bytesOf(name).toString();

/** Gives the path of the unpacked file. */
export function unpack(name, folder) {
  const path = join(folder, basename(name, ".gz"));
  writeFileSync(path, bytesOf(name));
  return path;
}

export function parseTable(text) {
  const [names, ...rows] = text.split("\n").flatMap((line) => (line ? [line.split("\t")] : []));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
}
export const tableOf = (name) => parseTable(textOf(name));

/** The text that stands for a cubin's attributes. */
export const figuresOf = (name) => [...nextuse.binary(bytesOf(name)).codeObjects()][0].figures;

export const byName = ({ functions }) => Object.fromEntries(functions.map((record) => [record.name, record]));

export function overviewOf(args, options) {
  const { status, stdout, stderr } = runCli(["--format", "overview-json", ...args], options);
  return { status, stderr, ...JSON.parse(stdout) };
}

export function verdictOf(text, name, whatIf) {
  const analysis = nextuse.open(text);
  try {
    return analysis.function(name ?? 0).verdict(whatIf);
  } finally {
    analysis.close();
  }
}

/** A whole kernel as cuobjdump prints it. A branch names the index of its target as #3. */
export function listing(instructions, name = "k") {
  const all = [...instructions, `BRA #${instructions.length}`];
  const address = (index) => (16 * index).toString(16);
  const lines = all.map(
    (text, i) =>
      `  /*${address(i).padStart(4, "0")}*/  ${text.replace(/#(\d+)/, (_, to) => `0x${address(to)}`)} ;`,
  );
  return `\tcode for sm_90\n\t\tFunction : ${name}\n${lines.join("\n")}\n`;
}
