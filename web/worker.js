// The other end of engine/worker-engine.js.
import { load } from "../wasm/api/index.js";
import { createHost } from "./engine/host.js";

const host = load({ onProgress: (progress) => postMessage({ progress }) }).then(createHost);

const lock = `nextuse-worker-${Math.random()}`;
// There are no locks on a page served by plain HTTP from another machine.
navigator.locks?.request(lock, () => {
  postMessage({ lock });
  return new Promise(() => {});
});

addEventListener("message", async ({ data: { id, operation, parameters } }) => {
  try {
    postMessage({ id, value: (await host)(operation, parameters) });
  } catch (/** @type {any} */ error) {
    // Anything but a refusal by the core, such as a trap, leaves its memory in doubt.
    if (error.diagnostics)
      postMessage({ id, error: { message: error.message, diagnostics: error.diagnostics } });
    else postMessage({ fatal: String(error.message) });
  }
});
