// Distances beside LLVM 23's next-use printer, and how the exact model grows.
import { CLI } from "../tests/support/nextuse.js";
import { diamonds, nests, wide } from "../tests/support/shapes.js";
import { load } from "../wasm/api/index.js";
import { saved, unpacked } from "./inputs.js";
import { measureProcess, measureProcesses, median, timeCall } from "./measure.js";
import { describe, printHead, printRow, ratio } from "./table.js";

/** @typedef {{ name: string, text: () => string }} Work */

const NEXTUSE = [process.execPath, CLI];
const REAL_INPUTS = ["cases/acyclic-770bb.mir", "corpus/ocml.ssa.mir"];
const nextuse = await load();

/**
 * @param {(size: number) => string} shape
 * @param {number} size
 * @returns {Work}
 */
const generated = (shape, size) => ({ name: `${shape.name} ${size}`, text: () => shape(size) });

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

/**
 * @param {Work} work
 * @param {string} config
 * @param {string | undefined} llc
 * @param {number} startUp LLVM's, in milliseconds.
 */
function compare(work, config, llc, startUp) {
  const text = work.text();
  const flags = llcFlags(text, config);
  const path = saved("input.mir", text);
  const programs = [[...NEXTUSE, "llc"], ...(llc ? [[llc]] : [])];
  const call = () => nextuse.llc(text, flags);
  for (let warming = 0; warming < 3; warming++) call();
  /** @type {number[]} */
  const calls = [];
  const [ours, theirs] = measureProcesses(
    programs.map((program) => [...program, ...flags, path]),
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
    : [llc ? "fails" : "not run", "", "", ""];
  printRow(work.name, config, describe(ours), ...peer);
}

/**
 * The whole report, since the summary asks only about the peak. Growth leaves out the cost of starting.
 * @param {(size: number) => string} shape
 * @param {number[]} sizes
 */
function scaleExact(shape, sizes) {
  /** @param {number} size */
  const cost = (size) => {
    const command = [...NEXTUSE, "--model", "exact", "--format", "json", saved("input.mir", shape(size))];
    return measureProcess(["sh", "-c", 'exec "$@" >/dev/null', "sh", ...command]);
  };
  const idle = cost(1);
  let previous = null;
  for (const size of sizes) {
    const now = cost(size);
    if (!now || !idle) throw new Error(`nextuse failed on ${shape.name} ${size}`);
    const [time, memory] = [now.milliseconds - idle.milliseconds, now.megabytes - idle.megabytes];
    const growth = previous ? [ratio(time / previous.time), ratio(memory / previous.memory)] : ["", ""];
    printRow(`${shape.name} ${size}`, 6 * size, describe(now), ...growth);
    previous = { time, memory };
  }
}

/** @param {{ llc?: string, reference?: string, only: string }} options */
export function benchPrinter({ llc, reference, only }) {
  const tiny = wide(2);
  const startUp = llc && measureProcess([llc, ...llcFlags(tiny, "graphics"), saved("input.mir", tiny)]);
  if (llc && !startUp) throw new Error(`${llc} does not run LLVM 23's next-use pass`);
  console.log(
    startUp ? `\nLLVM's start-up: ${describe(startUp)}` : "\nGive --llc PATH to run LLVM 23 beside us.",
  );

  /** @type {Work[]} */
  const works = [
    ...(reference
      ? REAL_INPUTS.map((name) => ({ name, text: () => String(unpacked(reference, `${name}.gz`)) }))
      : []),
    ...[generated(diamonds, 128), generated(diamonds, 800), generated(nests, 400), generated(wide, 5000)],
  ];
  printHead("Work", "Model", "nextuse", "LLVM", "Times faster", "Once loaded", "Times less memory");
  for (const work of works.filter(({ name }) => name.includes(only)))
    for (const config of ["graphics", "compute"])
      compare(work, config, llc, startUp ? startUp.milliseconds : 0);
}

export function benchExact() {
  printHead("Exact model", "Blocks", "nextuse", "Growth of time", "Growth of memory");
  for (const shape of [diamonds, nests]) scaleExact(shape, [1200, 12_000, 120_000]);
}
