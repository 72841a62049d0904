// What can be built. A step imports npm packages only when it runs, as they may not be installed yet.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { buildCore } from "./cmake.js";
import { fail, packageProgram, ROOT, run } from "./run.js";
import { needNodeModules } from "./tools.js";

/** @type {Record<string, () => unknown>} */
const STEPS = {
  wasm: () => copyFileSync(join(buildCore("wasm"), "nextuse.wasm"), join(ROOT, "wasm/api/nextuse.wasm")),
  cli: async () => (await import("./cli.js")).buildCli(),
  site: async () => (await import("./site.js")).buildSite(),
  types: () => run(packageProgram("tsc"), ["--project", "wasm/api/tsconfig.types.json"]),
  native: () => buildCore("native"),
  sanitized: () => buildCore("sanitized"),
};

/** What it takes to run nextuse. The package also has its types. */
export const PRODUCT = ["wasm", "cli", "site"];

/** @param {string[]} names */
export async function build(names) {
  const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
  if (unknown) fail(`There is no step '${unknown}'; there are ${Object.keys(STEPS).join(", ")}.`);
  needNodeModules();
  for (const name of names) await STEPS[name]();
}
