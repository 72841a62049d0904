import { isTerminal, printError, STDERR } from "./terminal.js";

const QUIET_MS = 500;
const INTERVAL_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** A percentage on standard error, once work has taken a while, and only on a terminal. */
export class Progress {
  #due = Date.now() + QUIET_MS;
  #shown = false;
  /** @type {{ done: number, all: number, ofBinary?: number }} */
  #files = { done: 0, all: 1 };

  /**
   * From now on, the work that is shown is that on the next of several files.
   * @param {number} done
   * @param {number} all
   */
  countFiles(done, all) {
    this.#files = { done, all };
  }

  /**
   * A binary is many texts, and how far one of those is counts only for the first.
   * @param {number} done From 0 to 1.
   */
  showBinary(done) {
    this.#files.ofBinary = done;
    this.show(done);
  }

  /** @param {number} done From 0 to 1. */
  show(done) {
    if (Date.now() < this.#due) return;
    this.#shown = process.env.TERM !== "dumb" && isTerminal(STDERR);
    this.#due = this.#shown ? Date.now() + INTERVAL_MS : Infinity;
    const files = this.#files;
    const percent = Math.floor(((files.done + (files.ofBinary || done)) / files.all) * 100);
    if (this.#shown)
      printError(`${ERASE_LINE}nextuse: ${percent}%${files.all > 1 ? ` of ${files.all} files` : ""}`);
  }

  erase() {
    if (this.#shown) printError(ERASE_LINE);
    this.#shown = false;
  }

  /** For when a result is going to the same screen, where an unfinished line must not be erased. */
  stop() {
    this.erase();
    this.#due = Infinity;
  }
}
