// Saves that were under way when a page was left. A browser drops the unfinished transactions of a page that
// unloads, and with them the last letters typed; localStorage is written at once. The next page finishes them.

/** @import { Save } from "./drafts.js" */

const PREFIX = "nextuse.unsaved.v1.";

export class Journal {
  #window;

  /** @param {Pick<Window, "localStorage">} window */
  constructor(window) {
    this.#window = window;
  }

  /**
   * False when there is no room for it, or storage is switched off.
   * @param {Save} save
   */
  add(save) {
    try {
      this.#window.localStorage.setItem(PREFIX + save.record.id, JSON.stringify(save));
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} id */
  remove(id) {
    try {
      this.#window.localStorage.removeItem(PREFIX + id);
    } catch {
      // Nothing was added either.
    }
  }

  /** @returns {Save[]} */
  entries() {
    try {
      const storage = this.#window.localStorage;
      const keys = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "");
      return keys
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => JSON.parse(storage.getItem(key) ?? ""));
    } catch {
      return [];
    }
  }
}
