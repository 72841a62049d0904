// The command line as one CommonJS file, which Node starts much sooner than a tree of ES modules.
import { build } from "esbuild";
import { ROOT } from "./run.js";

export async function buildCli() {
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["wasm/cli/main.js"],
    // Beside its sources, so that their addresses relative to import.meta.url still hold.
    outfile: "wasm/cli/nextuse.cjs",
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["sirv"],
    // Its build for Node loads worker_threads, which costs time at every start and is never used.
    alias: { fflate: "fflate/browser" },
    define: { "import.meta.url": "bundleAddress" },
    banner: { js: '"use strict"; const bundleAddress = require("node:url").pathToFileURL(__filename);' },
    logLevel: "warning",
  });
}
