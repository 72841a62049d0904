// One of the threads of survey-threads.js. It is sent files, and answers each with its kernels.
import { parentPort, workerData } from "node:worker_threads";
import { load, NextUseError } from "../api/index.js";
import { surveyOnDisk } from "./survey-file.js";

const loading = load({ wasm: workerData.wasm });

/** @type {import("../api/kernels/listed.js").Listed} */
let listed = new Map();

parentPort?.on("message", async ({ index, file, batch }) => {
  if (batch) {
    listed = batch.listed;
    return;
  }
  try {
    const found = await surveyOnDisk(await loading, file, workerData.options, { listed });
    parentPort?.postMessage({ index, found });
  } catch (error) {
    if (!(error instanceof NextUseError)) throw error;
    // An error loses its class and its members on the way.
    parentPort?.postMessage({ index, failure: { kind: error.kind, diagnostics: error.diagnostics } });
  }
});
