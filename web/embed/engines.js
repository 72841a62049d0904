// All the embeds of a page share one instance. It runs in the page's thread, since a worker cannot
// be started from another origin.
import { load } from "../../wasm/api/index.js";
import { createPageEngine } from "../engine/page-engine.js";
import { isSet } from "../state/store.js";

/** @type {Map<string, Promise<import("../engine/engine.js").Engine>>} */
const engines = new Map();

/** @param {string} name */
async function start(name) {
  const wasm = new URL(name, import.meta.url);
  const loading = load({ wasm });
  await loading.catch((error) => {
    engines.delete(name);
    throw new Error(
      `nextuse could not start. This page must be allowed to fetch and compile ${wasm}; check CORS and its Content-Security-Policy. ${error.message}`,
    );
  });
  return createPageEngine(loading);
}

/** @type {import("../state/store.js").Key[]} */
const BEYOND_THE_SMALL_CORE = ["budget", "cpu", "wave", "workgroup", "wavesPerEu", "lds"];

/** @param {Partial<import("../state/store.js").State>} state */
export const needsWholeCore = (state) => BEYOND_THE_SMALL_CORE.some((key) => isSet(state, key));

/** @param {boolean} budgets Whether spills and occupancy are needed, which the smaller module leaves out. */
export function sharedEngine(budgets) {
  const name = budgets ? "nextuse.wasm" : "nextuse-embed.wasm";
  const engine = engines.get(name) ?? start(name);
  engines.set(name, engine);
  return engine;
}
