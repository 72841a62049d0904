import { filesUnder } from "./files.js";
import { fail, succeeds } from "./run.js";
import { needTools } from "./tools.js";

export function needTestTools() {
  needTools(["cc", "git", "script", "llc22", "clang22", "lld22", "objdump22", "readelf22"]);
  needTools(["chromium", "firefox", "graphviz", "filecheck", "xmllint", "sphinx", "mkdocs"]);
}

/**
 * @param {string[]} args Files, folders, and flags for `node --test` with their values attached.
 * @param {NodeJS.ProcessEnv} [variables]
 */
export function testsPass(args, variables) {
  const flags = args.filter((word) => word.startsWith("-"));
  const paths = args.filter((word) => !word.startsWith("-"));
  const files = filesUnder(paths.length > 0 ? paths : ["tests"], /\.test\.js$/);
  if (files.length === 0) fail(`There are no tests in ${paths.join(", ")}.`);
  return succeeds(process.execPath, ["--test", "--test-reporter=spec", ...flags, ...files], {
    stdio: "inherit",
    env: { ...process.env, ...variables },
  });
}
