// What all the scripts share: the project's folder, and running programs in it.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Its output goes to standard error unless `options` say otherwise, since `npm pack --json` and
 * the like own standard output.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function succeeds(program, args, options) {
  const result = spawnSync(program, args, { cwd: ROOT, stdio: ["inherit", 2, 2], ...options });
  if (result.error) console.error(result.error.message);
  return result.status === 0;
}

/**
 * Ends the script when the program fails.
 * @param {Parameters<typeof succeeds>} call
 */
export function run(...call) {
  if (!succeeds(...call)) fail(`Failed: ${[call[0], ...call[1].slice(0, 8)].join(" ")}`);
}

/** @param {string} name A program that an npm package installed. */
export function packageProgram(name) {
  return join(ROOT, "node_modules/.bin", name);
}
