// What the user has typed, pasted or opened, kept in IndexedDB, since a log outgrows localStorage.
//
// A text is stored under its digest, and so is never changed. A record names the texts of one document, and
// only the tab that made it writes it. So no tab can overwrite another's work. Texts that no record
// names are swept away afterwards.
import { textLength } from "../../wasm/api/permalink.js";
import { isSet, TEXT_KEYS } from "../state/store.js";
import { asListed, tellingKeys, titleOf } from "./draft-names.js";
import { Journal } from "./journal.js";

/** @import { Key, State } from "../state/store.js" */

/**
 * @typedef {object} DraftRecord
 * @property {string} id Its document's.
 * @property {string} title
 * @property {number} savedAt
 * @property {string} digest Of its texts. Records that have the same one, as they are listed, are one draft.
 * @property {Partial<Record<Key, string>>} keys Where each of its texts is stored.
 * @property {Partial<State>} choices
 */

/** @typedef {{ texts: Partial<State>, choices: Partial<State> }} Content */

/**
 * @typedef {object} Save
 * @property {DraftRecord} record
 * @property {[key: string, text: unknown][]} texts Those that may not be stored yet.
 * @property {boolean} isViewOnly Nothing was edited since the last save, so a deleted draft stays deleted.
 */

const DATABASE = { name: "nextuse", version: 1 };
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

/**
 * Two 32-bit hashes and the length. The browser's own digest is asynchronous, and absent under plain HTTP.
 * @param {string} text
 */
export function digestOf(text) {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(i), 0x85ebca6b);
    b ^= b >>> 15;
  }
  return [text.length, a >>> 0, b >>> 0].map((number) => number.toString(36)).join("-");
}

export class Drafts {
  /** @type {DraftRecord[]} Newest first, and one for each digest. */
  list = [];
  /** Whether the browser refused the last save. */
  failed = false;
  /** Called when `list` or `failed` may have changed. */
  onChange = () => {};
  /** Called when other tabs have something new to list. */
  onWrite = () => {};

  /** @type {Map<string, Content>} By document, what waits for the pause to end. */
  #unsaved = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Map<unknown, string>} The texts of the last save with their keys, which need not be written again. */
  #written = new Map();
  /** @type {Map<string, string>} By document, the listed digest of its last save. */
  #digests = new Map();
  /** @type {Map<string, Save>} By document, the last save, while it is under way. */
  #pending = new Map();
  /** @type {Set<string>} The keys of the texts of the last save that was completed. */
  #stored = new Set();
  #lastSavedAt = 0;
  #sweeping = Promise.resolve();
  #isSweepDue = false;
  #database;
  #journal;

  /** @param {Pick<Window, "indexedDB" | "localStorage">} window */
  constructor(window) {
    this.#journal = new Journal(window);
    this.#database = (async () => {
      const request = window.indexedDB.open(DATABASE.name, DATABASE.version);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("drafts", { keyPath: "id" });
        request.result.createObjectStore("texts");
      };
      return outcome(request);
    })();
  }

  /**
   * @template T
   * @param {(drafts: IDBObjectStore, texts: IDBObjectStore) => T} work
   * @returns {Promise<Awaited<T>>} Once the transaction is complete.
   */
  async #transact(work) {
    const transaction = (await this.#database).transaction(["drafts", "texts"], "readwrite");
    const completion = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = (async () => work(transaction.objectStore("drafts"), transaction.objectStore("texts")))();
    return (await Promise.all([working, completion]))[0];
  }

  /**
   * Every record. One from the first release has no choices, and its text is stored under its id.
   * @param {IDBObjectStore} drafts
   * @param {IDBObjectStore} texts
   */
  async #records(drafts, texts) {
    /** @type {DraftRecord[]} */
    const records = await outcome(drafts.getAll());
    for (const record of records.filter(({ keys }) => !keys)) {
      const digest = digestOf((await outcome(texts.get(record.id))) ?? "");
      drafts.put(Object.assign(record, { digest, keys: { mir: record.id }, choices: {} }));
    }
    records.sort((a, b) => b.savedAt - a.savedAt);
    const digests = new Set();
    this.list = records.map(asListed).filter(({ digest }) => !digests.has(digest) && digests.add(digest));
    return records;
  }

  /** Finishes the saves that an earlier page could not, and reads the list. */
  async start() {
    for (const save of this.#journal.entries())
      await this.#put(save).then(
        () => this.#journal.remove(save.record.id),
        () => (this.failed = true),
      );
    await this.refresh();
  }

  /** Reads the list again. With storage switched off it stays empty, and the first save will say so. */
  async refresh() {
    await this.#transact((drafts, texts) => this.#records(drafts, texts)).catch(() => {});
    this.onChange();
  }

  /**
   * @param {string} id
   * @returns {Promise<Content | null>} Null for one that has been deleted.
   */
  read(id) {
    return this.#transact(async (drafts, store) => {
      /** @type {DraftRecord | undefined} */
      const record = await outcome(drafts.get(id));
      /** @type {Record<string, unknown>} */
      const texts = {};
      for (const [name, key] of Object.entries(record?.keys ?? {}))
        texts[name] = await outcome(store.get(key));
      if (record) this.#digests.set(id, asListed(record).digest);
      return record && texts.mir ? { texts, choices: record.choices } : null;
    }).catch(() => null);
  }

  /**
   * @param {string} id Of a document that this tab made.
   * @param {Content} content
   */
  save(id, content) {
    this.#unsaved.set(id, content);
    if (textLength(content.texts) <= LARGE_TEXT) this.#flush();
    else this.#timer ??= setTimeout(() => this.#flush(), LARGE_TEXT_PAUSE_MS);
  }

  /**
   * Has the next save store the document again, even if another tab has deleted it.
   * @param {string} id
   */
  revive(id) {
    this.#digests.delete(id);
  }

  /** For when the page may be about to go. False if some work would then be lost. */
  secure() {
    this.#flush();
    return [...this.#pending.values()]
      .map((save) => this.#journal.add(save) || save.isViewOnly)
      .every(Boolean);
  }

  /** Starts the saves that are waiting. */
  #flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const [id, content] of this.#unsaved) this.#write(id, content);
    this.#unsaved.clear();
  }

  /**
   * Deletes a draft, with the records of it that other tabs have made.
   * @param {string} digest
   * @returns {Promise<string[]>} The ids of those records.
   */
  async delete(digest) {
    this.#flush();
    const ids = await this.#transact(async (drafts, texts) => {
      const records = (await this.#records(drafts, texts)).filter(
        (record) => asListed(record).digest === digest,
      );
      for (const { id } of records) drafts.delete(id);
      return records.map(({ id }) => id);
    });
    await this.#sweepSoon();
    return ids;
  }

  /**
   * @param {string} id
   * @param {Content} content
   */
  async #write(id, { texts, choices }) {
    const known = this.#written;
    const keyOf = (/** @type {unknown} */ value) =>
      known.get(value) ?? digestOf(typeof value === "string" ? value : JSON.stringify(value));
    const names = TEXT_KEYS.filter((name) => isSet(texts, name));
    const written = new Map(names.map((name) => [texts[name], keyOf(texts[name])]));
    const keys = Object.fromEntries(names.map((name) => [name, written.get(texts[name])]));
    const digest = tellingKeys(texts)
      .flatMap((name) => keys[name] ?? [])
      .join(" ");
    this.#written = written;
    // Two saves can come within a millisecond.
    this.#lastSavedAt = Math.max(Date.now(), this.#lastSavedAt + 1);
    const record = { id, title: titleOf(texts, choices), savedAt: this.#lastSavedAt, digest, keys, choices };
    const listed = asListed(record).digest;
    // An edit that is still under way is part of this save.
    const isViewOnly = this.#digests.get(id) === listed && (this.#pending.get(id)?.isViewOnly ?? true);
    const all = [...written].map(([text, key]) => /** @type {[string, unknown]} */ ([key, text]));
    const save = { record, isViewOnly, texts: all.filter(([key]) => !this.#stored.has(key)) };
    this.#digests.set(id, listed);
    this.#pending.set(id, save);
    try {
      await this.#put({ ...save, texts: all.filter(([, text]) => !known.has(text)) });
      this.failed = false;
      this.#stored = new Set(written.values());
    } catch {
      this.failed = true;
      this.#written = new Map();
      this.#digests.delete(id);
    }
    if (this.#pending.get(id) === save) {
      this.#pending.delete(id);
      this.#journal.remove(id);
    }
    this.#sweepSoon();
  }

  /** @param {Save} save */
  #put({ record, texts, isViewOnly }) {
    return this.#transact(async (drafts, store) => {
      /** @type {DraftRecord | undefined} */
      const earlier = await outcome(drafts.get(record.id));
      if (earlier ? earlier.savedAt > record.savedAt : isViewOnly) return;
      for (const [key, text] of texts) store.put(text, key);
      drafts.put(record);
    });
  }

  /** However many saves ask for it meanwhile, one sweep follows the one under way. */
  #sweepSoon() {
    if (this.#isSweepDue) return this.#sweeping;
    this.#isSweepDue = true;
    this.#sweeping = this.#sweeping.then(async () => {
      this.#isSweepDue = false;
      await this.#transact((drafts, texts) => this.#sweep(drafts, texts)).catch(() => (this.failed = true));
      this.onWrite();
      this.onChange();
    });
    return this.#sweeping;
  }

  /**
   * @param {IDBObjectStore} drafts
   * @param {IDBObjectStore} texts
   */
  async #sweep(drafts, texts) {
    const named = new Set((await this.#records(drafts, texts)).flatMap(({ keys }) => Object.values(keys)));
    const stored = new Set((await outcome(texts.getAllKeys())).map(String));
    for (const key of stored) if (!named.has(key)) texts.delete(key);
    // The draft may have been deleted between two saves, with a text that the second took to be there.
    for (const [value, key] of this.#written) if (named.has(key) && !stored.has(key)) texts.put(value, key);
  }
}
