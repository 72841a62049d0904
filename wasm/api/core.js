// One instance of the WebAssembly, and its memory. exports.c is the other side.
import { FILE_KINDS } from "./attachments.js";
import { Unpacker } from "./binaries/unpacker.js";
import { Demangler } from "./demangler.js";
import { NextUseError } from "./error.js";

/** @import { WantedSource } from "./attachments.js" */
/** @import { Diagnostic } from "./types/report.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(address: number) => void} free
 * @property {(text: number, length: number) => number} open
 * @property {(session: number, words: number, other: number) => number} ask
 * @property {(session: number) => void} nu_close
 * @property {() => number} stackPointer
 * @property {(address: number) => void} setStackPointer
 */

/**
 * @typedef {object} Listener
 * @property {(bytes: Uint8Array) => void} write The bytes are valid only during the call.
 * @property {(diagnostic: Diagnostic) => void} diagnose
 * @property {(session: number, kind: typeof FILE_KINDS[number], wanted: WantedSource) => Uint8Array} readFile
 */

/** @typedef {string | URL | BufferSource | WebAssembly.Module} WasmSource */

const SEVERITIES = /** @type {const} */ (["note", "warning", "error"]);
const WALL_CLOCK = 0;
const USER_CLOCK = 1;
const PAGE_BYTES = 2 ** 16;
const MOST_PAGES = 2 ** 16;
const LARGEST_ALLOCATION = 2 ** 31;

/** @returns {never} */
export function throwOutOfMemory() {
  throw new NextUseError("memory", "out of memory; try one function at a time, or for MIR the model 'exact'");
}

/**
 * The C library takes memory a page at a time, and beyond some tens of megabytes V8 collects its garbage at each
 * growth, which would be most of a large run. Pages that are never touched cost nothing.
 * @param {WebAssembly.Memory} memory
 */
function growAhead(memory) {
  const pages = memory.buffer.byteLength / PAGE_BYTES;
  try {
    memory.grow(Math.min(Math.ceil(pages / 2), MOST_PAGES - pages));
  } catch {
    // A small device may still have room for what is really needed.
  }
}

function abort() {
  throw new WebAssembly.RuntimeError("the core aborted");
}

/** @param {number} clock */
function seconds(clock) {
  if (clock === WALL_CLOCK) return performance.now() / 1e3;
  // Browsers keep no account of processor time.
  const usage = globalThis.process?.cpuUsage?.();
  return usage ? (clock === USER_CLOCK ? usage.user : usage.system) / 1e6 : 0;
}

/**
 * @param {string | URL} address
 * @returns {Promise<BufferSource>}
 */
async function download(address) {
  // Node's fetch does not read files. An import of node:fs would trouble bundlers; this does not.
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  const text = String(address);
  if (files && !/^(https?|data|blob):/.test(text))
    return files.readFileSync(text.startsWith("file:") ? new URL(text) : text);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.arrayBuffer();
}

export class Core {
  /** @type {Exports} */
  exports = /** @type {never} */ (undefined);
  /** @type {Unpacker} */
  unpacker = /** @type {never} */ (undefined);
  /** @type {Listener} */
  #listener = /** @type {never} */ (undefined);
  #decoder = new TextDecoder();
  /** @type {Uint8Array} The core asks for a file's length, and then at once for its bytes. */
  #file = new Uint8Array();

  /**
   * @param {WasmSource} [wasm]
   * @param {(done: number) => void} [onProgress]
   */
  static async load(wasm = new URL("./nextuse.wasm", import.meta.url), onProgress = () => {}) {
    const isAddress = typeof wasm === "string" || wasm instanceof URL;
    const core = new Core();
    try {
      const source = isAddress ? await download(wasm) : wasm;
      const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
      const instance = await WebAssembly.instantiate(
        module,
        core.#imports(onProgress, new Demangler(module)),
      );
      core.exports = /** @type {Exports} */ (instance.exports);
      core.unpacker = new Unpacker(module);
      core.exports._initialize();
    } catch (/** @type {any} */ cause) {
      const message = `could not load ${isAddress ? wasm : "the option 'wasm'"}: ${cause.message}`;
      throw new NextUseError(cause instanceof RangeError ? "memory" : "request", message);
    }
    return core;
  }

  /**
   * @param {(done: number) => void} progress
   * @param {Demangler} demangler
   */
  #imports(progress, demangler) {
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const env = {
      host_write: (address, length) => this.#listener.write(this.bytes(address, length)),
      host_diagnose: (severity, line, column, message, command) =>
        this.#listener.diagnose({
          severity: SEVERITIES[severity],
          line: line >>> 0 || null,
          column: column >>> 0 || null,
          message: this.#string(message),
          ...(command ? { command: this.#string(command) } : {}),
        }),
      host_progress: progress,
      host_seconds: seconds,
      host_out_of_memory: throwOutOfMemory,
      host_demangle: (symbol, out, room) => {
        const spelled = new TextEncoder().encode(demangler.demangle(this.#string(symbol)));
        if (spelled.length > room) return 0;
        this.bytes(out, room).set(spelled);
        return spelled.length;
      },
      host_read_file: (session, kind, path, md5, out, room) => {
        if (room) this.bytes(out, room).set(this.#file);
        else {
          const wanted = { path: this.#string(path), md5: this.#string(md5) || null };
          this.#file = this.#listener.readFile(session, FILE_KINDS[kind], wanted);
        }
        return this.#file.length;
      },
      emscripten_notify_memory_growth: () => growAhead(this.exports.memory),
    };
    return { env, wasi_snapshot_preview1: { proc_exit: abort } };
  }

  /**
   * A view that lasts until memory next grows. Numbers from 2^31 on arrive negative, hence the shifts.
   * @param {number} address
   * @param {number} length
   */
  bytes(address, length) {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, length >>> 0);
  }

  /** @param {number} address */
  #string(address) {
    let length = 0;
    const memory = new DataView(this.exports.memory.buffer, address >>> 0);
    while (memory.getUint8(length)) length++;
    return this.#decoder.decode(this.bytes(address, length));
  }

  /** @param {number} size */
  #allocate(size) {
    return (size <= LARGEST_ALLOCATION && this.exports.malloc(size)) || throwOutOfMemory();
  }

  /** @param {Uint8Array} given */
  #storeBytes(given) {
    // A view of our own memory would not outlast its growth.
    const bytes = given.buffer === this.exports.memory.buffer ? given.slice() : given;
    const address = this.#allocate(bytes.length + 1);
    const room = this.bytes(address, bytes.length + 1);
    room.set(bytes);
    room[bytes.length] = 0;
    return { address, length: bytes.length };
  }

  /**
   * Copies text into memory, as UTF-8 with a zero byte after it. The caller frees it.
   * @param {string | Uint8Array} text
   */
  store(text) {
    if (typeof text !== "string") return this.#storeBytes(text);
    // Nearly all MIR is ASCII, so the first try nearly always fits.
    for (let room = text.length; ; ) {
      const address = this.#allocate(room + 1);
      const { read, written } = new TextEncoder().encodeInto(text, this.bytes(address, room));
      if (read === text.length) {
        this.bytes(address, room + 1)[written] = 0;
        return { address, length: written };
      }
      this.exports.free(address);
      room = written + 3 * (text.length - read);
    }
  }

  /**
   * Gives the core's status. After an exception, the sessions may only be closed.
   * @param {number} session
   * @param {string[]} words The query, and then its arguments.
   * @param {number} other
   * @param {Listener} listener
   */
  ask(session, words, other, listener) {
    const { address } = this.store(`${words.join("\0")}\0`);
    const outerListener = this.#listener;
    const stack = this.exports.stackPointer();
    this.#listener = listener;
    try {
      return this.exports.ask(session, address, other);
    } finally {
      // An exception leaves C's frames without popping them.
      this.exports.setStackPointer(stack);
      this.#listener = outerListener;
      this.exports.free(address);
    }
  }
}
