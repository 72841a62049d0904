// The other end of engine/worker-engine.js. It is built as a classic script, since a page that was opened from
// disk can start no module as a worker.
import { load } from "../wasm/api/index.js";
import { createHost } from "./engine/host.js";

/** @type {Promise<ReturnType<typeof createHost>>} The first message says where the core is. */
let host;

const lock = `nextuse-worker-${Math.random()}`;
// There are no locks on a page served by plain HTTP from another machine, and a browser may refuse them to a file.
navigator.locks
  ?.request(lock, () => {
    postMessage({ lock });
    return new Promise(() => {});
  })
  .catch(() => {});

addEventListener("message", async ({ data: { wasm, id, operation, parameters } }) => {
  try {
    if (wasm) host = load({ wasm, onProgress: (progress) => postMessage({ progress }) }).then(createHost);
    else postMessage({ id, value: (await host)(operation, parameters) });
  } catch (/** @type {any} */ error) {
    // Anything but a refusal by the core, such as a trap, leaves its memory in doubt.
    if (error.diagnostics)
      postMessage({ id, error: { message: error.message, diagnostics: error.diagnostics } });
    else postMessage({ fatal: String(error.message) });
  }
});
