import { Interrupted } from "./engine.js";

/** @import { Engine, Operation } from "./engine.js" */

/**
 * Runs the core in a worker, which is replaced when it dies or its work is cancelled.
 * @implements {Engine}
 */
export class WorkerEngine {
  /** @type {Engine["onDeath"]} */
  onDeath;
  /** @type {Engine["onProgress"]} */
  onProgress;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, { resolve: (value: unknown) => void, reject: (error: Error) => void }>} */
  #calls = new Map();
  #lastCall = 0;
  #script;
  #wasm;

  /**
   * @param {string} script The address of worker.js.
   * @param {string | Uint8Array} wasm The core's address, or its bytes.
   */
  constructor(script, wasm) {
    this.#script = script;
    this.#wasm = wasm;
  }

  /**
   * @param {Operation} operation
   * @param {unknown[]} parameters
   */
  call(operation, ...parameters) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastCall;
      this.#calls.set(id, { resolve, reject });
      (this.#worker ?? this.start()).postMessage({ id, operation, parameters });
    });
  }

  // The next call starts the new worker, so one that cannot load is not started over and over.
  restart() {
    this.#worker?.terminate();
    this.#worker = null;
    for (const call of this.#calls.values()) call.reject(new Interrupted());
    this.#calls.clear();
  }

  /** The first call does this, if it has not been done. */
  start() {
    const worker = new Worker(this.#script);
    worker.postMessage({ wasm: this.#wasm });
    const died = (/** @type {string} */ reason) => {
      if (worker !== this.#worker) return;
      this.restart();
      this.onDeath?.(reason);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      died(event.message || "its script could not be loaded");
    };
    worker.onmessage = ({ data }) => {
      if (data.fatal) died(data.fatal);
      // A worker that is killed sends no event, but the lock that it held comes free.
      else if (data.lock) navigator.locks.request(data.lock, () => died("it was shut down"));
      else if (data.id) this.#settle(data);
      else this.onProgress?.(data.progress);
    };
    this.#worker = worker;
    return worker;
  }

  /** @param {{ id: number, value?: unknown, error?: object }} answer */
  #settle({ id, value, error }) {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(Object.assign(new Error(), error));
    else call?.resolve(value);
  }
}
