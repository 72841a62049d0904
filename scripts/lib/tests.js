import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT, succeeds } from "./run.js";
import { needTools } from "./tools.js";

/** @param {string} path */
function testFiles(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".test.js"))
    .map((file) => join(path, file))
    .sort();
}

export function needTestTools() {
  needTools(["cc", "git", "chromium", "firefox", "graphviz", "filecheck", "xmllint", "sphinx", "mkdocs"]);
}

/**
 * @param {string[]} args Files, folders, and flags for `node --test` with their values attached.
 * @param {NodeJS.ProcessEnv} [variables]
 */
export function testsPass(args, variables) {
  const flags = args.filter((word) => word.startsWith("-"));
  const paths = args.filter((word) => !word.startsWith("-"));
  const files = (paths.length > 0 ? paths : ["tests"]).flatMap((path) => testFiles(resolve(ROOT, path)));
  return succeeds(process.execPath, ["--test", "--test-reporter=spec", ...flags, ...files], {
    stdio: "inherit",
    env: { ...process.env, ...variables },
  });
}
