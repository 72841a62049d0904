// The core that the embeds of a page share. It runs in the page's thread, since a worker cannot be started from
// another origin.
import { load } from "../../wasm/api/index.js";
import { createHost } from "../engine/host.js";

/** @import { Engine } from "../engine/engine.js" */

/** @type {Promise<Engine> | undefined} */
let loading;

/** @returns {Promise<Engine>} */
async function loadEngine() {
  const wasm = new URL("nextuse.wasm", import.meta.url);
  try {
    const host = createHost(await load({ wasm }));
    return { call: async (operation, ...parameters) => host(operation, parameters) };
  } catch (/** @type {any} */ error) {
    loading = undefined;
    throw new Error(
      `This needs ${wasm}. Check that it is there, and that CORS and this page's Content-Security-Policy allow it (${error.message}).`,
    );
  }
}

/** Downloads the core when the first embed is about to be seen. */
export const sharedEngine = () => (loading ??= loadEngine());
