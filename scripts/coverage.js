// npm run coverage [-- PATH...]: which lines of the core the tests run.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { buildCore } from "./lib/cmake.js";
import { filesUnder } from "./lib/files.js";
import { ROOT } from "./lib/run.js";
import { build, PRODUCT } from "./lib/steps.js";
import { needTestTools, testsPass } from "./lib/tests.js";
import { needTools, toolPath } from "./lib/tools.js";

const COUNTS = /\.gcda$/;

/**
 * For each file of the core, whether each of its lines was run.
 * @param {string} folder
 */
function readCoverage(folder) {
  /** @type {Map<string, Map<number, boolean>>} */
  const files = new Map();
  for (const counts of filesUnder([folder], COUNTS)) {
    const json = execFileSync(toolPath("gcov"), ["--json-format", "--stdout", counts], { encoding: "utf8" });
    for (const { file, lines } of JSON.parse(json).files) {
      const name = relative(ROOT, file);
      const ran = files.get(name) ?? new Map();
      for (const { line_number: line, count } of lines) ran.set(line, ran.get(line) || count > 0);
      if (name.startsWith("core/") && ran.size > 0) files.set(name, ran);
    }
  }
  return [...files].sort(([a], [b]) => a.localeCompare(b));
}

/**
 * @param {string} name
 * @param {boolean[]} lines
 */
function printRow(name, lines) {
  const ran = lines.filter(Boolean).length;
  const percent = ((100 * ran) / lines.length).toFixed(1);
  console.log(`${percent.padStart(5)}% ${`${ran}/${lines.length}`.padStart(11)}  ${name}`);
}

needTestTools();
needTools(["gcov"]);
await build([...PRODUCT, "types"]);
const folder = buildCore("coverage");
for (const file of filesUnder([folder], COUNTS)) rmSync(file);
const passed = testsPass(process.argv.slice(2), { NEXTUSE_NATIVE_BUILD: "coverage" });

const files = readCoverage(folder);
for (const [name, lines] of files) printRow(name, [...lines.values()]);
printRow(
  "in all",
  files.flatMap(([, lines]) => [...lines.values()]),
);
const missed = files.flatMap(([name, lines]) =>
  [...lines].flatMap(([line, ran]) => (ran ? [] : `${name}:${line}\n`)),
);
writeFileSync(join(folder, "missed.txt"), missed.join(""));
console.log(`The lines that were never run are in ${relative(ROOT, folder)}/missed.txt.`);
process.exitCode = passed ? 0 : 1;
