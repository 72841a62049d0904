// A browser as far as the page's state knows it: tabs with a history each, and one database. No view is drawn.
import { mock } from "node:test";
import { setImmediate } from "node:timers/promises";
import { IDBFactory } from "fake-indexeddb";
import { DocumentManager } from "../../web/documents/document-manager.js";
import { Drafts } from "../../web/documents/drafts.js";
import { Tab } from "../../web/documents/tab.js";
import { createHost } from "../../web/engine/host.js";
import { usuallyWithheld } from "../../web/share/offer.js";
import { cutterOf, prepareOffer } from "../../web/share/prepare.js";
import { Session } from "../../web/state/session.js";
import { Store } from "../../web/state/store.js";
import { nextuse } from "../support/nextuse.js";

mock.timers.enable({ apis: ["setTimeout"] });

const SITE = "https://docs.example/nextuse/";

/** A function of `size` values. `flags` are those of the `llc` that made it. */
export function kernel(name, size = 2, flags = "-mtriple=amdgcn -mcpu=gfx1100") {
  const values = Array.from({ length: size }, (_, i) => `%${i}`);
  return `# RUN: llc ${flags}
---
name: ${name}
tracksRegLiveness: true
body: |
  bb.0:
${values.map((value) => `    ${value}:vgpr_32 = IMPLICIT_DEF\n`).join("")}    S_ENDPGM 0, implicit ${values.join(", implicit ")}
...
`;
}

export const EXAMPLES = [{ id: "example", title: "Example", state: { mir: kernel("example") } }];

class BrowserTab {
  entries = [];
  at = 0;
  storage = new Map();
  /** The editor's own history, which starts again when it is given another text. */
  undos = [];
  #listeners = new Map();
  #edited = null;

  constructor(browser, fragment) {
    this.browser = browser;
    this.entries.push({ state: null, fragment });
  }

  get state() {
    return this.session.state;
  }

  get fragment() {
    return this.entries[this.at].fragment;
  }

  /** Each load has a window of its own, which does nothing once the page is gone. */
  #window() {
    const tab = this;
    const listeners = new Map();
    this.#listeners = listeners;
    const entry = (state, url) => ({
      state,
      fragment: url === null ? this.fragment : url.slice(SITE.length),
    });
    const whileOpen =
      (act) =>
      (...given) =>
        this.#listeners === listeners && act(...given);
    return {
      indexedDB: this.browser.indexedDB,
      localStorage: this.browser.localStorage,
      addEventListener: (type, listener) => listeners.set(type, listener),
      location: {
        get hash() {
          return tab.fragment;
        },
        get href() {
          return SITE + tab.fragment;
        },
      },
      history: {
        get state() {
          return tab.entries[tab.at].state;
        },
        pushState: whileOpen((state, _, url) => this.#push(entry(state, url))),
        replaceState: whileOpen((state, _, url) => this.entries.splice(this.at, 1, entry(state, url))),
      },
      sessionStorage: {
        getItem: (key) => this.storage.get(key) ?? null,
        setItem: whileOpen((key, value) => this.storage.set(key, value)),
        removeItem: whileOpen((key) => this.storage.delete(key)),
      },
    };
  }

  #push(entry) {
    this.entries.splice(++this.at, Infinity, entry);
  }

  async load() {
    const window = this.#window();
    const store = new Store();
    const { engine, files, page } = this.browser;
    const fetchText = async (address) => files.get(address) ?? Promise.reject(new Error("HTTP 404"));
    const tab = new Tab(window, "nextuse");
    const documents = new DocumentManager({
      store,
      engine,
      tab,
      drafts: new Drafts(window),
      fetchText,
      ...page,
    });
    await documents.start();
    this.documents = documents;
    this.session = new Session(store, engine, { prepare: () => documents.prepare() });
    this.undos = [];
    return this.settle();
  }

  /** Lets the analysis, the saves and the address catch up. */
  async settle() {
    do {
      mock.timers.tick(1000);
      await this.documents.drafts.refresh();
      await setImmediate();
    } while (this.session.runner.status.phase === "working");
    await this.documents.drafts.refresh();
    mock.timers.tick(1000);
    return this;
  }

  close() {
    for (const type of ["beforeunload", "pagehide"]) this.#listeners.get(type)(new Event(type));
    this.session.close();
  }

  reload() {
    this.close();
    return this.load();
  }

  go(by) {
    if (!this.entries[this.at + by]) return;
    this.at += by;
    this.#listeners.get("popstate")();
  }

  follow(fragment) {
    this.#push({ state: null, fragment });
    this.#listeners.get("popstate")();
  }

  #edit(mir, isReplaced) {
    if (this.#edited !== this.state.mir) this.undos = [];
    this.undos.push({ mir: this.state.mir, isReplaced });
    this.#edited = mir;
    if (isReplaced) this.documents.replace({ mir });
    else this.choose({ mir });
  }

  type(text) {
    this.#edit(this.state.mir + text, this.state.mir === "");
  }

  paste(text) {
    this.#edit(text, true);
  }

  /** Gives the typing that it took away. */
  undo() {
    const { mir: text } = this.state;
    const { mir, isReplaced } = (this.#edited === text && this.undos.pop()) || {};
    if (mir === undefined) return "";
    this.#edited = mir;
    if (isReplaced) this.documents.replace({ mir }, { isUndo: true });
    else this.choose({ mir });
    return isReplaced ? "" : text.slice(mir.length);
  }

  choose(changes) {
    this.session.store.set(changes);
  }

  /** As the dialog does. Gives the state in the link. */
  async share(withheld = usuallyWithheld(this.state), lines = "analysed") {
    const { entry, engine } = (await this.settle()).session;
    const offer = await prepareOffer(this.state, entry, { withheld, lines }, cutterOf(engine));
    this.documents.showLink(offer);
    return offer.state;
  }

  /** The texts of each draft in the list, newest first. */
  async drafts() {
    await this.settle();
    const { drafts } = this.documents;
    return Promise.all(drafts.list.map(async ({ id }) => (await drafts.read(id)).texts));
  }
}

class Storage extends Map {
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, value) => this.set(key, value);
  removeItem = (key) => this.delete(key);
}

export class Browser {
  localStorage = new Storage();
  indexedDB = new IDBFactory();
  #host = createHost(nextuse);
  engine = { call: async (operation, ...parameters) => this.#host(operation, parameters) };
  /** What `#src=` finds, by address. */
  files = new Map();

  constructor(page = { examples: EXAMPLES, resumes: true }) {
    this.page = page;
  }

  open(fragment = "") {
    return new BrowserTab(this, fragment).load();
  }

  /** The copy has the tab's history and storage. */
  duplicate({ entries, at, storage }) {
    const copy = { entries: structuredClone(entries), at, storage: new Map(storage) };
    return Object.assign(new BrowserTab(this, ""), copy).load();
  }
}
