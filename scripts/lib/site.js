// The static site, in dist/.
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { thirdPartyNotices } from "./notices.js";
import { ROOT } from "./run.js";
import { buildReportSchema } from "./schema.js";

const DIST = join(ROOT, "dist");
/** Each is one file, so that it can be inlined, or loaded with one request. */
const WHOLE_ENTRIES = ["web/embed.js", "web/embed-frame.js"];
const COPIED = ["wasm/api/nextuse.wasm", "wasm/report.schema.json", "LICENSE"];

/** @type {import("esbuild").BuildOptions} */
const FOR_BROWSERS = {
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2022",
  loader: { ".mir": "text", ".txt": "text", ".s": "text", ".hip": "text", ".cu": "text", ".sass": "text" },
  // The same functions on the browser's own TextDecoder, which spares the embed 5 KB gzipped.
  alias: { "@exodus/bytes/encoding-lite.js": "@exodus/bytes/encoding-browser.js" },
  legalComments: "none",
  logLevel: "warning",
};

/**
 * The editor is a chunk that loads later. Chunks stay in the top folder, since nextuse.wasm is
 * looked for beside them.
 * @type {import("esbuild").BuildOptions}
 */
const PAGE_BUNDLE = { entryPoints: ["web/main.js"], splitting: true, chunkNames: "main-[name]-[hash]" };

/**
 * The API as the global `nextuse`, for a plain script tag or `importScripts`.
 * @type {import("esbuild").BuildOptions}
 */
const SCRIPT_TAG_BUNDLE = {
  entryPoints: { nextuse: "wasm/api/index.js" },
  format: "iife",
  globalName: "nextuse",
  define: { "import.meta.url": "scriptAddress" },
  inject: ["scripts/lib/script-address.js"],
};

/**
 * The page tells it where the core is.
 * @type {import("esbuild").BuildOptions}
 */
const WORKER_BUNDLE = {
  entryPoints: ["web/worker.js"],
  format: "iife",
  define: { "import.meta.url": "location.href" },
};

export async function buildSite() {
  await buildReportSchema();
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(DIST);
  cpSync(join(ROOT, "public"), DIST, { recursive: true });
  for (const path of COPIED) copyFileSync(join(ROOT, path), join(DIST, basename(path)));

  const bundle = (/** @type {import("esbuild").BuildOptions} */ options) =>
    build({ ...FOR_BROWSERS, ...options, metafile: true });
  const results = await Promise.all(
    [PAGE_BUNDLE, WORKER_BUNDLE, { entryPoints: WHOLE_ENTRIES }, SCRIPT_TAG_BUNDLE].map(bundle),
  );
  const WORKER_SCRIPT = JSON.stringify(readFileSync(join(DIST, "worker.js"), "utf8"));
  results.push(await bundle({ entryPoints: ["web/standalone.js"], define: { WORKER_SCRIPT } }));
  const bundledFiles = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync(join(DIST, "THIRD-PARTY-NOTICES.txt"), thirdPartyNotices(bundledFiles));
}
