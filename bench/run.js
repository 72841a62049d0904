// npm run bench -- [--llc PATH] [--only TEXT] [FILE...]
// Runs us and LLVM 23 side by side, on generated functions and on any files given. docs/performance.md
// has the method and the results.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../scripts/lib/run.js";
import { diamonds, nests, wide } from "../tests/support/shapes.js";
import { load } from "../wasm/api/index.js";
import { measureProcess, measureProcesses, median, timeCall } from "./measure.js";

/** @typedef {{ name: string, text: () => string }} Work */

const NEXTUSE = [process.execPath, join(ROOT, "wasm/cli/nextuse.cjs")];
const { values: options, positionals: files } = parseArgs({
  options: { llc: { type: "string" }, only: { type: "string", default: "" } },
  allowPositionals: true,
});
const folder = mkdtempSync(join(tmpdir(), "nextuse-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const nextuse = await load();

/**
 * @param {(size: number) => string} shape
 * @param {number} size
 * @returns {Work}
 */
const generated = (shape, size) => ({ name: `${shape.name} ${size}`, text: () => shape(size) });

/** @param {string} text */
function saved(text) {
  writeFileSync(join(folder, "input.mir"), text);
  return join(folder, "input.mir");
}

/**
 * @param {string} text
 * @param {string} config
 */
const llcFlags = (text, config) => [
  "-mtriple=amdgcn",
  `-mcpu=${/(?:-mcpu=|"target-cpu"=")(\w+)/.exec(text)?.[1] ?? "gfx1200"}`,
  "-run-pass=amdgpu-next-use-printer",
  "-filetype=null",
  `-amdgpu-next-use-analysis-config=${config}`,
  "-amdgpu-next-use-analysis-dump-distance-as-json=-",
];

/**
 * Without each side's own counts and timings, and without the escapes that LLVM forgets.
 * @param {string} printed
 */
const comparable = (printed) => printed.replace(/^\s*"(hits|misses|time\..*)": .*$|\\/gm, "");

/** @param {(string | number)[]} cells */
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string[]} names */
function printHeading(names) {
  console.log();
  printRow(names);
  printRow(names.map(() => "---"));
}

/** @param {{ milliseconds: number, megabytes: number }} cost */
const describe = ({ milliseconds, megabytes }) => `${milliseconds.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`;

/** @param {number} value */
const ratio = (value) => value.toFixed(value < 20 ? 1 : 0);

/**
 * @param {Work} work
 * @param {string} config
 * @param {number} startUp LLVM's, in milliseconds.
 */
function compare(work, config, startUp) {
  const text = work.text();
  const flags = llcFlags(text, config);
  const path = saved(text);
  const programs = [[...NEXTUSE, "llc"], ...(options.llc ? [[options.llc]] : [])];
  const call = () => nextuse.llc(text, flags);
  for (let warming = 0; warming < 3; warming++) call();
  /** @type {number[]} */
  const calls = [];
  const [ours, theirs] = measureProcesses(
    programs.map((program) => [...program, ...flags, path]),
    folder,
    () => calls.push(timeCall(call)),
  );
  if (!ours) throw new Error(`nextuse llc failed on ${work.name}`);
  if (theirs && comparable(theirs.output) !== comparable(ours.output))
    throw new Error(`LLVM's JSON and ours differ on ${work.name} under ${config}`);
  const peer = theirs
    ? [
        describe(theirs),
        ratio(theirs.milliseconds / ours.milliseconds),
        ratio((theirs.milliseconds - startUp) / median(calls)),
        ratio(theirs.megabytes / ours.megabytes),
      ]
    : [options.llc ? "fails" : "not run", "", "", ""];
  printRow([work.name, config, describe(ours), ...peer]);
}

/**
 * The whole report, since the summary asks only about the peak. Growth leaves out the cost of starting.
 * @param {(size: number) => string} shape
 * @param {number[]} sizes
 */
function scaleExact(shape, sizes) {
  /** @param {number} size */
  const cost = (size) => {
    const command = [...NEXTUSE, "--model", "exact", "--format", "json", saved(shape(size))];
    return measureProcess(["sh", "-c", 'exec "$@" >/dev/null', "sh", ...command], folder);
  };
  const idle = cost(1);
  let previous = null;
  for (const size of sizes) {
    const now = cost(size);
    if (!now || !idle) throw new Error(`nextuse failed on ${shape.name} ${size}`);
    const [time, memory] = [now.milliseconds - idle.milliseconds, now.megabytes - idle.megabytes];
    const growth = previous ? [ratio(time / previous.time), ratio(memory / previous.memory)] : ["", ""];
    printRow([`${shape.name} ${size}`, 6 * size, describe(now), ...growth]);
    previous = { time, memory };
  }
}

const tiny = wide(2);
const startUp = options.llc
  ? measureProcess([options.llc, ...llcFlags(tiny, "graphics"), saved(tiny)], folder)
  : null;
if (options.llc && !startUp) throw new Error(`${options.llc} does not run LLVM 23's next-use pass`);
console.log(startUp ? `LLVM's start-up: ${describe(startUp)}` : "Give --llc PATH to run LLVM 23 beside us.");

/** @type {Work[]} */
const works = [
  ...files.map((path) => ({ name: basename(path), text: () => readFileSync(path, "utf8") })),
  ...[generated(diamonds, 128), generated(diamonds, 800), generated(nests, 400), generated(wide, 5000)],
];
printHeading(["Work", "Model", "nextuse", "LLVM", "Times faster", "Once loaded", "Times less memory"]);
for (const work of works.filter(({ name }) => name.includes(options.only)))
  for (const config of ["graphics", "compute"]) compare(work, config, startUp?.milliseconds ?? 0);

if ("exact".includes(options.only)) {
  printHeading(["Exact model", "Blocks", "nextuse", "Growth of time", "Growth of memory"]);
  for (const shape of [diamonds, nests]) scaleExact(shape, [1700, 17_000, 170_000]);
}
