// npm run format [-- PATH...]
import { cFiles } from "./lib/files.js";
import { pythonChecker, pythonFiles } from "./lib/python.js";
import { packageProgram, run } from "./lib/run.js";
import { needNodeModules, needTools, toolPath } from "./lib/tools.js";

needNodeModules();
needTools(["clangFormat"]);
const paths = process.argv.slice(2);
const files = cFiles(paths);
if (files.length > 0) run(toolPath("clangFormat"), ["-i", ...files]);
const python = pythonFiles(paths);
if (python.length > 0) {
  run(pythonChecker("ruff"), ["check", "--quiet", "--select=I", "--fix", ...python]);
  run(pythonChecker("ruff"), ["format", "--quiet", "--force-exclude", ...python]);
}
run(packageProgram("biome"), [
  "check",
  "--write",
  "--linter-enabled=false",
  "--no-errors-on-unmatched",
  ...paths,
]);
