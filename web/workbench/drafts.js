// What the user has typed, pasted or opened, kept in IndexedDB, since a log outgrows localStorage.
// Editing an example or a link starts a new draft, so nothing that is opened overwrites one.

/** @typedef {{ id: string, title: string, savedAt: number }} Draft */

const DATABASE = { name: "nextuse", version: 1 };
/** In sessionStorage, so that each tab comes back to its own draft. */
const TAB_KEY = "nextuse.draft.v1";
const MOST_DRAFTS = 20;
/** Saving this many characters would hold up their analysis, or the next key, so it waits. */
const LARGE_TEXT = 1_000_000;
const LARGE_TEXT_PAUSE_MS = 1000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Ends early when the user leaves the page. */
async function pause() {
  const waiting = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, LARGE_TEXT_PAUSE_MS);
    for (const type of ["beforeunload", "visibilitychange"])
      addEventListener(type, resolve, { signal: waiting.signal });
  });
  waiting.abort();
}

async function openDatabase() {
  const request = indexedDB.open(DATABASE.name, DATABASE.version);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("drafts", { keyPath: "id" });
    request.result.createObjectStore("texts");
  };
  return outcome(request);
}

/** @param {string} text */
const titleOf = (text) =>
  (
    /(?:^name: +|Machine code for function )([^\s:]+)/m.exec(text)?.[1] ?? text.trimStart().split("\n", 1)[0]
  ).slice(0, 40);

export class Drafts {
  /** @type {Draft[]} Newest first. */
  list = [];
  /** Whether the browser refused the last save. */
  failed = false;
  /** @type {string | null} The one being edited. */
  #id = null;
  /** @type {Map<string, string>} Texts by id that wait for the save under way. */
  #unsaved = new Map();
  #saving = false;
  #database = openDatabase();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** This tab's draft, or else the newest, or null. */
  async restore() {
    try {
      const all = await outcome((await this.#database).transaction("drafts").objectStore("drafts").getAll());
      this.list = all.sort((a, b) => b.savedAt - a.savedAt);
      const draft = this.list.find(({ id }) => id === sessionStorage.getItem(TAB_KEY)) ?? this.list[0];
      return draft ? { id: draft.id, text: await this.read(draft.id) } : null;
    } catch {
      // Storage is switched off; the first save will say so.
      return null;
    }
  }

  /**
   * @param {string} id
   * @returns {Promise<string>}
   */
  async read(id) {
    return (await outcome((await this.#database).transaction("texts").objectStore("texts").get(id))) ?? "";
  }

  /** @param {string | null} id The draft that edits go to from now on; null for a new one. */
  turnTo(id) {
    this.#id = id;
    if (id) sessionStorage.setItem(TAB_KEY, id);
  }

  /** @param {string} text */
  async save(text) {
    // Clearing the editor is how users make room for another text, and must not wipe this one.
    if (!text.trim()) return this.turnTo(null);
    this.#id ??= `${Date.now()}-${Math.random()}`;
    this.#unsaved.set(this.#id, text);
    if (this.#saving) return;
    this.#saving = true;
    if (text.length > LARGE_TEXT) await pause();
    for (const [id, latest] of this.#unsaved) {
      this.#unsaved.delete(id);
      this.failed = await this.#write(id, latest).then(
        () => false,
        () => true,
      );
    }
    this.#saving = false;
    this.#onChange();
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  async #write(id, text) {
    const draft = { id, title: titleOf(text), savedAt: Date.now() };
    const transaction = (await this.#database).transaction(["drafts", "texts"], "readwrite");
    const [drafts, texts] = [transaction.objectStore("drafts"), transaction.objectStore("texts")];
    drafts.put(draft);
    texts.put(text, id);
    this.list = [draft, ...this.list.filter((other) => other.id !== id)];
    for (const old of this.list.splice(MOST_DRAFTS)) {
      drafts.delete(old.id);
      texts.delete(old.id);
    }
    sessionStorage.setItem(TAB_KEY, id);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
      transaction.commit();
    });
  }
}
