// The command line as one CommonJS file, which Node starts much sooner than a tree of ES modules.
import { build } from "esbuild";
import * as fflate from "fflate";
import { ROOT } from "./run.js";

/**
 * fflate fills its tables as it loads, which would add a tenth to every short run. This stands a getter in for
 * each of its exports, so that it is loaded only when a gzip file or a link needs it.
 * @type {import("esbuild").Plugin}
 */
const LAZY_FFLATE = {
  name: "lazy-fflate",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^fflate$/ }, ({ path }) => ({ path, namespace: "lazy" }));
    onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: `for (const name of ${JSON.stringify(Object.keys(fflate))})
        Object.defineProperty(exports, name, { enumerable: true, get: () => require("fflate/node")[name] });`,
    }));
  },
};

export async function buildCli() {
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["wasm/cli/main.js"],
    // Beside its sources, so that their addresses relative to import.meta.url still hold.
    outfile: "wasm/cli/nextuse.cjs",
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["sirv", "fflate/node"],
    plugins: [LAZY_FFLATE],
    define: { "import.meta.url": "bundleAddress" },
    banner: { js: '"use strict"; const bundleAddress = require("node:url").pathToFileURL(__filename);' },
    logLevel: "warning",
  });
}
