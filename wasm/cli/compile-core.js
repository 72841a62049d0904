// Compiles the core's WebAssembly, in the way that suits a short run.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { cannot } from "./failure.js";

const WASM = new URL("../api/nextuse.wasm", import.meta.url);

/**
 * By default V8 optimises some ninety functions even in a run of a twentieth of a second, on more threads than
 * a small machine has cores, and that takes longer than the run. These keep it to the functions that have had real
 * work, one at a time, and without the costliest passes. A function is also checked only when it is first called.
 */
const FLAGS_FOR_COMPILING = [
  "--wasm-tiering-budget=60000000",
  "--wasm-num-compilation-tasks=1",
  "--wasm-lazy-validation",
  "--no-wasm-loop-unrolling",
  "--no-wasm-loop-peeling",
];

export async function compileCore() {
  setFlagsFromString(FLAGS_FOR_COMPILING.join(" "));
  try {
    return await WebAssembly.compile(readFileSync(WASM));
  } catch (error) {
    throw cannot(`load ${WASM}`, error);
  }
}
