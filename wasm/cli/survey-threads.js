// Surveys many files on several cores. Each thread holds one file at a time, and only its records come back.
import { statSync } from "node:fs";
import { NextUseError } from "../api/error.js";

/** @import { Worker } from "node:worker_threads" */
/** @import { BinaryOptions } from "../api/index.js" */
/** @import { ChosenFile } from "../api/kernels/files.js" */
/** @import { Listed } from "../api/kernels/listed.js" */
/** @import { FileOnDisk } from "./survey-file.js" */

/** Less than this is read in about the time that threads take to start. */
const LEAST_BYTES = 4e6;
/** Each thread has memory of its own, and a build server may have hundreds of cores. */
const MOST_THREADS = 8;
/** With its next file waiting, a thread need not stop for the main one. */
const FILES_AHEAD = 2;

/** @param {ChosenFile[]} files */
function areLarge(files) {
  let bytes = 0;
  return files.some(({ path, ifCode }) => {
    try {
      // A gzip file holds about ten times as much text.
      if (!ifCode) bytes += statSync(path).size * (path.endsWith(".gz") ? 10 : 1);
    } catch {
      // Reading it will say what is wrong.
    }
    return bytes >= LEAST_BYTES;
  });
}

/**
 * One means that no thread need be started.
 * @param {ChosenFile[]} files
 * @param {number} [jobs] The user's choice.
 */
export function threadsFor(files, jobs) {
  const cores = () => process.getBuiltinModule("node:os").availableParallelism();
  if (files.length < 2) return 1;
  return Math.min(files.length, jobs ?? (areLarge(files) ? Math.min(cores(), MOST_THREADS) : 1));
}

export class SurveyThreads {
  /** @type {Worker[]} */
  #workers;
  /** @type {ChosenFile[]} */
  #files = [];
  #sent = 0;
  /** @type {Map<number, { found?: FileOnDisk, failure?: Pick<NextUseError, "kind" | "diagnostics"> }>} */
  #answers = new Map();
  /** @type {Error | undefined} */
  #crash;
  #wake = () => {};

  /**
   * @param {number} count
   * @param {{ wasm: WebAssembly.Module, options: BinaryOptions }} workerData
   */
  constructor(count, workerData) {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    this.#workers = Array.from({ length: count }, () => {
      const worker = new Worker(new URL("./nextuse.thread.cjs", import.meta.url), { workerData });
      worker.on("message", ({ index, ...answer }) => {
        this.#answers.set(index, answer);
        this.#sendNext(worker);
        this.#wake();
      });
      return worker.on("error", (error) => {
        this.#crash = error;
        this.#wake();
      });
    });
  }

  /**
   * Starts on the next files, once all the last have been taken.
   * @param {ChosenFile[]} files
   * @param {Listed} listed
   */
  start(files, listed) {
    this.#files = files;
    this.#sent = 0;
    for (const worker of this.#workers) worker.postMessage({ batch: { listed } });
    // Of a few large files, none should wait behind another while a thread is idle.
    const ahead = files.length > 10 * this.#workers.length ? FILES_AHEAD : 1;
    for (let round = 0; round < ahead; round++) for (const worker of this.#workers) this.#sendNext(worker);
  }

  /** @param {Worker} worker */
  #sendNext(worker) {
    if (this.#sent < this.#files.length)
      worker.postMessage({ index: this.#sent, file: this.#files[this.#sent++] });
  }

  /**
   * Waits for one file's kernels. Each can be taken once.
   * @param {number} index
   */
  async take(index) {
    for (;;) {
      const { found, failure } = this.#answers.get(index) ?? {};
      this.#answers.delete(index);
      if (found) return found;
      if (failure) throw new NextUseError(failure.kind, failure.diagnostics);
      if (this.#crash) throw this.#crash;
      await new Promise((resolve) => {
        this.#wake = () => resolve(undefined);
      });
    }
  }

  stop() {
    for (const worker of this.#workers) worker.terminate();
  }
}
