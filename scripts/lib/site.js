// The static site, in dist/.
import { copyFileSync, cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { thirdPartyNotices } from "./notices.js";
import { ROOT } from "./run.js";

const DIST = join(ROOT, "dist");
const ENTRIES = ["web/main.js", "web/worker.js", "web/embed.js"];
const COPIED = ["wasm/nextuse.wasm", "wasm/report.schema.json", "LICENSE"];

/** @type {import("esbuild").BuildOptions} */
const FOR_BROWSERS = {
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  minify: true,
  target: "es2022",
  loader: { ".mir": "text", ".txt": "text" },
  legalComments: "none",
  logLevel: "warning",
};

/**
 * Each entry is bundled alone, so that the embed carries nothing of the page. Chunks stay in the
 * top folder, since nextuse.wasm is looked for beside them.
 * @param {string} entry
 * @returns {import("esbuild").BuildOptions}
 */
function moduleBundle(entry) {
  const chunkNames = `${basename(entry, ".js")}-[name]-[hash]`;
  return { entryPoints: [entry], format: "esm", splitting: true, chunkNames };
}

/**
 * The API as the global `nextuse`, for a plain script tag or `importScripts`.
 * @type {import("esbuild").BuildOptions}
 */
const SCRIPT_TAG_BUNDLE = {
  entryPoints: { nextuse: "wasm/index.js" },
  format: "iife",
  globalName: "nextuse",
  define: { "import.meta.url": "scriptAddress" },
  inject: ["scripts/lib/script-address.js"],
};

/** @param {string} path */
const exists = (path) => existsSync(join(ROOT, path));

export async function buildSite() {
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(DIST);
  if (exists("public")) cpSync(join(ROOT, "public"), DIST, { recursive: true });
  for (const path of COPIED.filter(exists)) copyFileSync(join(ROOT, path), join(DIST, basename(path)));

  const bundles = [...ENTRIES.filter(exists).map(moduleBundle), SCRIPT_TAG_BUNDLE];
  const results = await Promise.all(
    bundles.map((bundle) => build({ ...FOR_BROWSERS, ...bundle, metafile: true })),
  );
  const bundledFiles = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync(join(DIST, "THIRD-PARTY-NOTICES.txt"), thirdPartyNotices(bundledFiles));
}
