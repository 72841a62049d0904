// npm run verdicts -- [FOLDER]: our verdicts on real kernels beside the compiler's own figures, as the table
// of docs/verdict.md. Fails when one of them is not what that page promises.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { load } from "../wasm/api/index.js";
import { fail, ROOT } from "./lib/run.js";

/** @import { VerdictRecord } from "../wasm/api/types/verdict.js" */
/** @typedef {Record<string, string>} Truth A row of truth.tsv. */
/** @typedef {(ours: VerdictRecord, truth: Truth) => boolean} Check */

const folder = process.argv[2]
  ? resolve(process.env.INIT_CWD ?? "", process.argv[2])
  : join(ROOT, "tests/fixtures/kernels");
const [columns, ...lines] = readFileSync(join(folder, "truth.tsv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const truths = lines.map((cells) => Object.fromEntries(columns.map((name, i) => [name, cells[i]])));
const nextuse = await load();

/** @param {Truth} truth */
const spills = (truth) => Number(truth.stored) > 0;
/** @type {(ours: VerdictRecord, truth: Truth, tolerance: number) => boolean} */
const trafficWithin = ({ spills: ours }, truth, tolerance) =>
  [
    [ours?.stored, truth.stored],
    [ours?.reloaded, truth.reloaded],
    [ours?.storedInLoops, truth.stored_in_loops],
    [ours?.reloadedInLoops, truth.reloaded_in_loops],
  ].every(([figure, real]) => Math.abs(Number(figure) - Number(real)) <= tolerance * Number(real));
/** @param {VerdictRecord} ours */
const mayMoveToAgprs = (ours) => ours.assumed.some((note) => note.includes("idle registers"));
/** @type {Check} */
const sameRegisters = ({ used, scratch, waves }, truth) =>
  [used?.vgpr, used?.agpr, used?.sgpr, scratch, waves].join() ===
  [truth.vgprs, truth.agprs, truth.sgprs, truth.scratch, truth.waves].join();

/**
 * `file` is the text to give, or by default the assembly that the truth is from. `of` picks the kernels to
 * ask, and `least` is the share of them that must hold.
 * @type {{ file?: string, claim: string, holds: Check, of?: Check, least?: number }[]}
 */
const CLAIMS = [
  {
    file: "scheduled.mir.gz",
    claim: "The register limit",
    holds: (ours, truth) => ours.cap === Number(truth.cap),
  },
  {
    file: "scheduled.mir.gz",
    claim: "The waves",
    holds: (ours, truth) => ours.waves === Number(truth.waves),
    least: 50 / 54,
  },
  {
    file: "scheduled.mir.gz",
    claim: "Never fewer waves",
    holds: (ours, truth) => Number(ours.waves) >= Number(truth.waves),
  },
  {
    file: "scheduled.mir.gz",
    claim: "Spills, when told that it will",
    of: (ours) => ours.outcome === "spills",
    holds: (_, truth) => spills(truth),
  },
  {
    file: "scheduled.mir.gz",
    claim: "Does not spill, when told that it fits",
    of: (ours) => ours.outcome === "fits",
    holds: (_, truth) => !spills(truth),
  },
  {
    file: "scheduled.mir.gz",
    claim: "Is told that it will spill, when it does",
    of: (_, truth) => spills(truth),
    holds: (ours) => ours.outcome === "spills",
    least: 14 / 16,
  },
  {
    file: "allocated.mir.gz",
    claim: "Stores and reloads within a tenth, or a note on idle AGPRs",
    holds: (ours, truth) => trafficWithin(ours, truth, 0.1) || mayMoveToAgprs(ours),
  },
  { claim: "Registers, scratch and waves", holds: sameRegisters },
  { claim: "Stores and reloads, in and out of loops", holds: (ours, truth) => trafficWithin(ours, truth, 0) },
  {
    claim: "The register limit, when it spills",
    of: (_, truth) => spills(truth),
    holds: (ours, truth) => ours.cap === Number(truth.cap),
  },
  {
    file: "remarks.txt",
    claim: "Registers, scratch, waves, and whether it spills",
    holds: (ours, truth) => sameRegisters(ours, truth) && (ours.outcome === "spills") === spills(truth),
  },
];

/** @type {Map<string, VerdictRecord[]>} */
const overviews = new Map();

/** @param {string | undefined} file */
function pairsFor(file) {
  return truths.flatMap((truth) => {
    const path = join(folder, truth.folder, file ?? truth.assembly);
    if ((file && truth.assembly !== "final.s.gz") || !existsSync(path)) return [];
    if (!overviews.has(path)) overviews.set(path, nextuse.overview(readFileSync(path)).functions);
    const ours = overviews.get(path)?.find(({ name }) => name === truth.function);
    return ours ? [{ ours, truth }] : fail(`${path} gives no ${truth.function}.`);
  });
}

console.log("| From | Agrees with the compiler on | Kernels |\n| --- | --- | --- |");
for (const { file, claim, holds, of = () => true, least = 1 } of CLAIMS) {
  const asked = pairsFor(file).filter(({ ours, truth }) => of(ours, truth));
  const wrong = asked.filter(({ ours, truth }) => !holds(ours, truth));
  const right = asked.length - wrong.length;
  console.log(
    `| ${file ? `\`${file.replace(".gz", "")}\`` : "Assembly"} | ${claim} | ${right} of ${asked.length} |`,
  );
  for (const { truth } of wrong) console.error(`  not ${truth.folder}/${truth.assembly}: ${truth.function}`);
  if (right === 0 || right < least * asked.length) process.exitCode = 1;
}
