// Grows each axis of the input tenfold, and names the work that grows faster than its input and its output.
// docs/development/performance.md has the method and the results.
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { AXES } from "./growth/axes.js";
import { printHead, printRow } from "./table.js";

const USAGE = "usage: npm run bench:growth -- [--axis TEXT] [--work NAME,…] [--size N] [--all]";

// A quadratic cost grows ten times as fast as a linear one. Caches and logarithms account for less than this.
const MOST_EXCESS = 2.5;
// The smaller input is halved until it takes no longer, since the larger may take a hundred times as long.
const LONGEST_SMALL_RUN_MS = 15;

/** @import { Axis } from "./growth/axes.js" */
/** @import { Run, Work } from "./growth/works.js" */

const { values: flags } = parseArgs({
  options: {
    axis: { type: "string", default: "" },
    work: { type: "string" },
    size: { type: "string" },
    all: { type: "boolean" },
  },
});

// Otherwise the first runs are of baseline code, and the optimiser's time is counted with later ones.
setFlagsFromString("--no-liftoff");
const { WORKS } = await import("./growth/works.js");

/** @type {(a: Run, b: Run) => Run} */
const quicker = (a, b) => (b.milliseconds < a.milliseconds ? b : a);

/**
 * Null when the work does not take this input.
 * @param {Axis} axis
 * @param {Work} work
 */
function measure(axis, work) {
  if (axis.works?.includes(work.name) === false) return null;
  const run = (/** @type {number} */ size) => work.run(axis.input(size));
  const twice = (/** @type {number} */ size) => quicker(run(size), run(size));
  let size = Number(flags.size ?? axis.size);
  let small = run(size);
  if (small.refused) return null;
  if (!flags.size && !axis.keepsSize) {
    small = quicker(small, run(size));
    while (small.milliseconds > LONGEST_SMALL_RUN_MS && size > 10) {
      size = Math.round(size / 2);
      small = twice(size);
    }
  }
  let large = run(10 * size);
  const due = Math.max(large.input / small.input, large.output / small.output);
  const excess = () => large.milliseconds / small.milliseconds / due;
  const limit = axis.limitOf?.(work);
  // Fresh memory or a busy spell may have slowed it.
  if (excess() > MOST_EXCESS && !limit) large = quicker(large, run(10 * size));
  return { axis, work, size, small, large, due, excess: excess(), limit };
}

/** @typedef {NonNullable<ReturnType<typeof measure>>} Result */

const whole = (/** @type {number} */ number) => Math.round(number).toLocaleString("en");
const isNamed = (/** @type {Result} */ { excess, large }) => excess > MOST_EXCESS || large.refused;

/** @param {Result[]} results Of one axis. */
function printAxis(results) {
  const usual = results.filter((result) => !isNamed(result)).sort((a, b) => a.excess - b.excess);
  const [middle, steepest] = [usual[usual.length >> 1], usual.at(-1)];
  const silent = results.reduce((a, b) => (b.large.silence > a.large.silence ? b : a));
  printRow(
    results[0].axis.name,
    `${usual.length} of ${results.length}`,
    middle?.excess.toFixed(1) ?? "",
    steepest ? `${steepest.excess.toFixed(1)}, \`${steepest.work.name}\`` : "",
    silent.large.silence ? `${whole(silent.large.silence)} ms, \`${silent.work.name}\`` : "",
  );
}

/** @param {Result} result */
function printResult(result) {
  const { axis, work, size, small, large, due, limit } = result;
  printRow(
    axis.name,
    `\`${work.name}\``,
    `${whole(size)} to ${whole(10 * size)}`,
    `${whole(small.milliseconds)} to ${whole(large.milliseconds)} ms`,
    large.refused ? "failed" : (large.milliseconds / small.milliseconds).toFixed(1),
    due.toFixed(1),
    isNamed(result) ? (limit ?? "**not known**") : "",
  );
}

const axes = AXES.filter(({ name }) => name.includes(flags.axis));
const works = WORKS.filter(({ name }) => flags.work?.split(",").includes(name) ?? true);
if (axes.length === 0 || works.length === 0) {
  const names = (/** @type {{ name: string }[]} */ list) => list.map(({ name }) => name).join("; ");
  console.error(`${USAGE}\naxes: ${names(AXES)}\nworks: ${names(WORKS)}`);
  process.exit(2);
}

printHead("Axis", "Works that keep pace", "Median excess", "Greatest excess", "Longest silence");
const results = axes.flatMap((axis) => {
  const ofAxis = works.flatMap((work) => measure(axis, work) ?? []);
  if (ofAxis.length > 0) printAxis(ofAxis);
  return ofAxis;
});
const listed = results.filter((result) => flags.all || isNamed(result));
if (listed.length > 0) {
  printHead("Axis", "Work", "Size", "Time", "Growth of time", "Of input or output", "Cause");
  listed.forEach(printResult);
}
process.exitCode = results.some((result) => isNamed(result) && !result.limit) ? 1 : 0;
