// The checkers of the project's Python. Their settings are in ruff.toml and mypy.ini.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeEnvironment } from "./conda.js";
import { filesUnder } from "./files.js";
import { fail, ROOT } from "./run.js";

const PREFIX = join(ROOT, "build/python-checkers");

/**
 * Its path. It is fetched at the first need.
 * @param {"ruff" | "mypy"} name
 */
export function pythonChecker(name) {
  const path = join(PREFIX, "bin", name);
  const reason = existsSync(path) ? undefined : makeEnvironment(PREFIX, ["ruff=0.16", "mypy=2.3"]);
  return reason ? fail(reason) : path;
}

/**
 * Fixtures are left as they came.
 * @param {string[]} paths With none, all of the project's.
 */
export const pythonFiles = (paths) =>
  filesUnder(paths.length > 0 ? paths : ["wasm", "docs", "tests", "scripts", "bench"], /\.py$/).filter(
    (path) => !path.startsWith(join(ROOT, "tests/fixtures")),
  );
