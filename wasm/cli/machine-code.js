// The core's WebAssembly, ready to run. Compiling it, and running it unoptimised meanwhile, is half of a short run, so
// the build saves V8's machine code. Node has no API for that, and V8's own two functions for it may go away. So the saved
// code is never needed: whenever it cannot be used, the module is compiled as usual.
import { readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { crc32 } from "node:zlib";
import { cannot } from "./failure.js";

const WASM = new URL("../api/nextuse.wasm", import.meta.url);
const CODE = new URL("./nextuse.code", import.meta.url);
const CHECKSUM = new URL("./nextuse.code.sum", import.meta.url);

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

/**
 * @param {"SerializeWasmModule" | "DeserializeWasmModule"} name
 * @param {unknown[]} args
 */
function callV8(name, ...args) {
  const parameters = args.map((_, i) => `a${i}`);
  setFlagsFromString("--allow-natives-syntax");
  try {
    return new Function(...parameters, `return %${name}(${parameters})`)(...args);
  } catch {
    return undefined;
  } finally {
    // Node's own modules load slowly while any flag is changed.
    setFlagsFromString("--no-allow-natives-syntax");
  }
}

/**
 * V8 checks its version, its flags and the processor's features. It trusts all else, which this covers: that the code
 * is whole, and was made from this module by this Node.
 * @param {Uint8Array} wasm
 * @param {Uint8Array} code
 */
function checksumOf(wasm, code) {
  const { execPath, version, platform, arch } = process;
  return String(crc32(code, crc32(wasm, crc32([execPath, version, platform, arch].join()))));
}

/**
 * Undefined when there is none that fits.
 * @returns {WebAssembly.Module | undefined}
 */
export function savedModule() {
  try {
    const [wasm, code] = [readFileSync(WASM), readFileSync(CODE)];
    if (readFileSync(CHECKSUM, "utf8") !== checksumOf(wasm, code)) return undefined;
    return callV8("DeserializeWasmModule", code.buffer, wasm);
  } catch {
    return undefined;
  }
}

export async function compileCore() {
  const module = savedModule();
  if (module) return module;
  setFlagsFromString(FLAGS_FOR_COMPILING.join(" "));
  try {
    return await WebAssembly.compile(readFileSync(WASM));
  } catch (error) {
    throw cannot(`load ${WASM}`, error);
  }
}

/** For the build. Does nothing with a V8 that cannot save its code. */
export function saveMachineCode() {
  const wasm = readFileSync(WASM);
  setFlagsFromString("--no-liftoff --no-wasm-lazy-compilation");
  const module = new WebAssembly.Module(wasm);
  // The code is taken back only under the flags that it was saved with. The first flag above turned two more off.
  setFlagsFromString("--liftoff --wasm-lazy-compilation --wasm-tier-up --wasm-dynamic-tiering");
  const serialized = callV8("SerializeWasmModule", module);
  if (!serialized) return;
  const code = Buffer.from(serialized);
  writeFileSync(CODE, code);
  writeFileSync(CHECKSUM, checksumOf(wasm, code));
}
