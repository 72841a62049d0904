// C++ symbols as the source spells them, by libc++abi's demangler.
// That recurses on a symbol, and a short one can spell out to any length. So it has an instance of its own, with little
// memory, where the worst is a trap. Its module lies in a section of ours, and is compiled at the first symbol.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(address: number) => void} free
 * @property {(symbol: number) => number} demangle
 */

const LONGEST_SYMBOL = 16_384;
/** Each query about a text spells its names again. */
const MOST_REMEMBERED = 1024;

// Kernels are full of these two types, which the libc++abi of Emscripten 3.1 is too old for. Types that it knows,
// and that no GPU has, stand in for them.
const STAND_INS = [
  { code: "DF16_", name: "_Float16", oldCode: "Df", oldName: "decimal32" },
  { code: "DF16b", name: "__bf16", oldCode: "Dd", oldName: "decimal64" },
];

function trap() {
  throw new WebAssembly.RuntimeError("the demangler gave up");
}

// It calls the system only to report that it aborts.
const IMPORTS = new Proxy({}, { get: () => new Proxy({}, { get: () => trap }) });

export class Demangler {
  #outer;
  /** @type {Map<string, string>} */
  #remembered = new Map();
  /** @type {WebAssembly.Module | null} */
  #module = null;
  /** @type {Exports | null} */
  #exports = null;

  /** @param {WebAssembly.Module} outer The embed's has no such section, and demangles nothing. */
  constructor(outer) {
    this.#outer = outer;
  }

  /**
   * Gives "" when it fails.
   * @param {string} symbol
   */
  demangle(symbol) {
    const spelled = this.#remembered.get(symbol) ?? this.#spellAnew(symbol);
    if (this.#remembered.size === MOST_REMEMBERED) this.#remembered.clear();
    if (spelled.length + symbol.length <= LONGEST_SYMBOL) this.#remembered.set(symbol, spelled);
    return spelled;
  }

  /** @param {string} symbol */
  #spellAnew(symbol) {
    const newer = STAND_INS.filter(({ code }) => symbol.includes(code));
    const spelled = this.#attempt(symbol);
    if (spelled || !newer.length) return spelled;
    const older = newer.reduce((text, { code, oldCode }) => text.replaceAll(code, oldCode), symbol);
    return newer.reduce((text, { name, oldName }) => text.replaceAll(oldName, name), this.#attempt(older));
  }

  /** @param {string} symbol */
  #attempt(symbol) {
    try {
      const exports = symbol.length > LONGEST_SYMBOL ? null : this.#start();
      if (exports) return new TextDecoder().decode(spell(exports, new TextEncoder().encode(symbol)));
    } catch {
      this.#exports = null;
    }
    return "";
  }

  #start() {
    if (this.#exports) return this.#exports;
    const [bytes] = WebAssembly.Module.customSections(this.#outer, "demangler");
    if (!bytes) return null;
    this.#module ??= new WebAssembly.Module(bytes);
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(this.#module, IMPORTS).exports);
    this.#exports._initialize();
    return this.#exports;
  }
}

/**
 * @param {Exports} exports
 * @param {Uint8Array} symbol
 */
function spell({ memory, malloc, free, demangle }, symbol) {
  const bytes = new Uint8Array(memory.buffer);
  const input = malloc(symbol.length + 1);
  bytes.set(symbol, input);
  bytes[input + symbol.length] = 0;
  const output = demangle(input);
  const spelled = bytes.slice(output, output && bytes.indexOf(0, output));
  free(output);
  free(input);
  return spelled;
}
