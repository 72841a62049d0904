import { Interrupted } from "../engine/engine.js";

/**
 * @param {unknown[]} a
 * @param {unknown[]} b
 */
export const sameItems = (a, b) => a.length === b.length && a.every((item, i) => item === b[i]);

/**
 * The answer to a question that keeps changing. Only one is asked at a time, and those overtaken
 * meanwhile never are, so scrolling and dragging cannot pile up work.
 * @template T
 */
export class Query {
  /** @type {T | null} The latest answer about this subject, perhaps to an earlier question. */
  value = null;
  /** @type {Error | null} */
  error = null;
  pending = false;
  /** @type {{ key: unknown[], ask: (() => Promise<T | null>) | null }} */
  #wanted = { key: [], ask: null };
  #running = false;
  #owner;

  /** @param {{ requestUpdate(): void }} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /**
   * @param {unknown[]} key Names the question. The first item is its subject: answers about another are dropped.
   * @param {(() => Promise<T | null>) | null} ask Null when there is nothing to ask.
   * @param {T | null} [known] The answer, if the caller has it already.
   */
  want(key, ask, known = null) {
    if (sameItems(key, this.#wanted.key) && !ask === !this.#wanted.ask) return this.value;
    if (!ask || key[0] !== this.#wanted.key[0]) this.value = this.error = null;
    this.#wanted = { key, ask };
    this.pending = ask !== null && !known;
    if (known) Object.assign(this, { value: known, error: null });
    else this.#run();
    return this.value;
  }

  async #run() {
    const asked = this.#wanted;
    if (this.#running || !this.pending || !asked.ask) return;
    this.#running = true;
    const outcome = await asked.ask().then(
      (value) => ({ value, error: null }),
      (error) => ({ value: null, error: error instanceof Interrupted ? null : error }),
    );
    this.#running = false;
    if (this.pending && asked.key[0] === this.#wanted.key[0]) Object.assign(this, outcome);
    if (asked === this.#wanted) this.pending = false;
    else this.#run();
    this.#owner.requestUpdate();
  }
}
