import { diagnosticsOf, Interrupted, newHandle } from "../engine/engine.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { OpenText } from "../state/runner.js" */
/** @import { Diagnostic } from "../../wasm/api/types/report.js" */

/** Measuring waits this long for the views to have their first rows, and tells of new peaks as often. */
const PAUSE_MS = 200;

/** @param {number | null} pressure The chart's leading figure; null for counts alone. */
export const describePeak = (pressure) => (pressure === null ? "no code" : `peak ${pressure}`);

/** The peaks of a text's functions, measured in the background as they are wanted. */
export class Peaks {
  /** @type {Map<number, string>} By the function's index. */
  known = new Map();
  /** @type {{ index: number, diagnostics: Diagnostic[] }[]} The functions that have errors. */
  unread = [];
  /** @type {number[]} */
  #wanted = [];
  #measuring = false;
  #engine;
  #onChange;

  /**
   * @param {Engine} engine
   * @param {OpenText | null} contents
   * @param {() => void} onChange
   */
  constructor(engine, contents, onChange) {
    this.#engine = engine;
    this.contents = contents;
    this.#onChange = onChange;
  }

  /** @param {number[]} indexes These take the place of those wanted before. */
  want(indexes) {
    this.#wanted = indexes;
    // A failure here is the worker's end, which the session reports.
    if (!this.#measuring && this.#next !== undefined) this.#measure().catch(() => {});
  }

  get #next() {
    return this.#wanted.find((index) => !this.known.has(index));
  }

  /** The core keeps one function of a text at a time, so this opens the text again and leaves the shown one alone. */
  async #measure() {
    this.#measuring = true;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (this.#next !== undefined) {
      const handle = newHandle();
      await this.#engine.call("open", handle, this.contents?.text);
      const timer = setInterval(this.#onChange, PAUSE_MS);
      try {
        for (let index = this.#next; index !== undefined; index = this.#next)
          this.known.set(index, await this.#describe(handle, index));
      } finally {
        clearInterval(timer);
      }
      await this.#engine.call("close", handle);
    }
    this.#measuring = false;
    this.#onChange();
  }

  /**
   * @param {number} handle
   * @param {number} index
   */
  async #describe(handle, index) {
    try {
      return describePeak(await this.#engine.call("peak", { handle, index, model: "exact" }));
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      const diagnostics = diagnosticsOf(error).filter(({ severity }) => severity === "error");
      this.unread = [...this.unread, { index, diagnostics }];
      return "not read";
    }
  }
}
