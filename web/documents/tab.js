// One browser tab: its address, its history, and what it remembers from one load of the page to the next.
// With storage switched off it remembers nothing, and the rest works.

/** @typedef {Pick<Window, "location" | "history" | "sessionStorage" | "addEventListener">} TabWindow */

export class Tab {
  #window;
  #name;

  /**
   * @param {TabWindow} window
   * @param {string} name Keeps apart the pages that share an origin, as all files on disk may.
   */
  constructor(window, name) {
    this.#window = window;
    this.#name = name;
  }

  get fragment() {
    return this.#window.location.hash;
  }

  /** Names the entry of the history that is on show. Null for one that the page did not make. */
  get stepId() {
    return this.#window.history.state;
  }

  /** The page's address, without a fragment. */
  get address() {
    return this.#window.location.href.split("#")[0];
  }

  /**
   * @param {"pushState" | "replaceState"} how
   * @param {string} stepId
   * @param {string} fragment
   */
  go(how, stepId, fragment) {
    this.#window.history[how](stepId, "", fragment === this.fragment ? null : this.address + fragment);
  }

  /** @param {string} key */
  recall(key) {
    try {
      return this.#window.sessionStorage.getItem(`${this.#name}.${key}`);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string | null} value Null forgets it.
   */
  remember(key, value) {
    try {
      if (value === null) this.#window.sessionStorage.removeItem(`${this.#name}.${key}`);
      else this.#window.sessionStorage.setItem(`${this.#name}.${key}`, value);
    } catch {
      // A reload will find nothing, as in a new tab.
    }
  }

  /** @param {Record<string, (event: Event) => void>} listeners By the event's name. */
  listen(listeners) {
    for (const [type, listener] of Object.entries(listeners)) this.#window.addEventListener(type, listener);
  }
}
