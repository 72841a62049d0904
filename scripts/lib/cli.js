// The command line, in the form that starts soonest: one script, and its bytecode.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";
import { ROOT } from "./run.js";

/** All is built beside its sources, so that their addresses relative to import.meta.url still hold. */
const FOLDER = join(ROOT, "wasm/cli");

/**
 * These packages fill their tables as they load, which would add a tenth to every short run, and only a gzip file, a link
 * or a text in UTF-16 needs them. A getter stands in for each export, and loads the package.
 * @type {import("esbuild").Plugin}
 */
const LAZY_PACKAGES = {
  name: "lazy-packages",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(fflate$|@exodus\/bytes\/)/ }, ({ path, namespace }) =>
      namespace === "lazy" ? { path, external: true } : { path, namespace: "lazy" },
    );
    onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => ({
      contents: `for (const name of ${JSON.stringify(Object.keys(await import(path)))})
        Object.defineProperty(exports, name, { enumerable: true, get: () => require("${path}")[name] });`,
    }));
  },
};

/**
 * @param {string} entry
 * @param {string} name
 * @param {[before: string, after: string]} [wrapper]
 */
async function bundle(entry, name, [before, after] = ["", ""]) {
  await build({
    absWorkingDir: ROOT,
    entryPoints: [join(FOLDER, entry)],
    outfile: join(FOLDER, name),
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["sirv"],
    plugins: [LAZY_PACKAGES],
    define: { "import.meta.url": "bundleAddress" },
    banner: {
      js: `${before}"use strict"; const bundleAddress = require("node:url").pathToFileURL(__filename);`,
    },
    footer: { js: after },
    logLevel: "warning",
  });
  return join(FOLDER, name);
}

/** @param {string} filename */
function bytecodeOf(filename) {
  // Otherwise V8 leaves each function until its first call. It takes bytecode only under the flags that it was saved with.
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(filename, "utf8"), { filename });
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

export async function buildCli() {
  const main = await bundle("main.js", "nextuse.bundle.js", ["(function (require, __filename) {", "})"]);
  writeFileSync(join(FOLDER, "nextuse.bytecode"), bytecodeOf(main));
  await bundle("survey-thread.js", "nextuse.thread.cjs");
  copyFileSync(join(FOLDER, "start.cjs"), join(FOLDER, "nextuse.cjs"));
  chmodSync(join(FOLDER, "nextuse.cjs"), 0o755);
}
