// The one way in which views reach the core. It is asynchronous so that the core may be in a worker.

/** @import { Diagnostic } from "../../wasm/api/types/report.js" */

/**
 * What a host does; see host.js. A text is known by the handle that it was opened under.
 * @typedef {"open" | "close" | "analysis" | "function" | "facts" | "peak" | "figures" | "write" | "compare" | "nextuse"} Operation
 */

/**
 * @typedef {object} Engine
 * @property {(operation: Operation, ...parameters: unknown[]) => Promise<any>} call
 * @property {() => void} [restart] Drops all work and every open text. Only a worker can.
 * @property {(reason: string) => void} [onDeath] Set by the engine's user. By then it has restarted.
 * @property {(done: number) => void} [onProgress] Likewise set by its user; `done` is from 0 to 1.
 */

/** The answer to a call that a restart cut short. */
export class Interrupted extends Error {}

let lastHandle = 0;
export const newHandle = () => ++lastHandle;

/**
 * @param {any} error
 * @returns {Diagnostic[]}
 */
export function diagnosticsOf(error) {
  if (error.diagnostics?.length) return error.diagnostics;
  return [{ severity: "error", line: null, column: null, message: error.message }];
}
