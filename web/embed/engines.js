// What an embed downloads. It starts with a small core that knows only distances, and takes the whole one when
// more is asked. The embeds of a page share each. They run in the page's thread, since a worker cannot be started
// from another origin.
import { createHost } from "../engine/host.js";
import { load } from "./api.js";

/** @import { Engine } from "../engine/engine.js" */

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/**
 * Loads a file that lies beside the script, once.
 * @template T
 * @param {string} name
 * @param {(address: URL) => Promise<T>} loadFrom
 * @returns {Promise<T>}
 */
function loadOnce(name, loadFrom) {
  const address = new URL(name, import.meta.url);
  const loading =
    loaded.get(name) ??
    loadFrom(address).catch((error) => {
      loaded.delete(name);
      throw new Error(
        `This needs ${address}. Check that it is there, and that CORS and this page's Content-Security-Policy allow it (${error.message}).`,
      );
    });
  loaded.set(name, loading);
  return loading;
}

/**
 * @param {boolean} isSmall
 * @returns {Promise<Engine>}
 */
export const sharedEngine = (isSmall) =>
  loadOnce("nextuse.wasm", async (address) => {
    const host = createHost(await load(address));
    return { isSmall, call: async (operation, ...parameters) => host(operation, parameters) };
  });

export const loadLateViews = () => loadOnce("embed-more.js", (address) => import(address.href));
