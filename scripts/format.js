// npm run format [-- PATH...]
import { cFiles } from "./lib/files.js";
import { packageProgram, run } from "./lib/run.js";
import { needNodeModules, needTools, toolPath } from "./lib/tools.js";

needNodeModules();
needTools(["clangFormat"]);
const paths = process.argv.slice(2);
const files = cFiles(paths);
if (files.length > 0) run(toolPath("clangFormat"), ["-i", ...files]);
run(packageProgram("biome"), [
  "check",
  "--write",
  "--linter-enabled=false",
  "--no-errors-on-unmatched",
  ...paths,
]);
