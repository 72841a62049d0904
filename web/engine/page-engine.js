import { createHost } from "./host.js";

/**
 * Runs the core in the page's own thread, for where no worker can be started.
 * @param {Promise<unknown>} loading What `load()` returns.
 * @returns {import("./engine.js").Engine}
 */
export function createPageEngine(loading) {
  const host = loading.then(createHost);
  return { call: async (operation, ...parameters) => (await host)(operation, parameters) };
}
