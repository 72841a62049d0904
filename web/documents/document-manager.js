// Decides which document the store shows, and keeps the drafts and the browser's history in step with it.
// docs/sharing.md gives the rules as a user meets them.
import { textLength } from "../../wasm/api/permalink.js";
import { isSet, NO_SELECTION, NO_WHAT_IF, pick, TEXT_KEYS, VIEW_KEYS } from "../state/store.js";
import { carryOver, hasChoicesToCarry } from "./carry-over.js";
import { contentOf, linkedDocument, newDocument, withoutTexts } from "./document.js";
import { digestOf } from "./drafts.js";
import { STEP_KEYS, Steps } from "./steps.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Key, State, Store } from "../state/store.js" */
/** @import { Document } from "./document.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { Step } from "./steps.js" */
/** @import { Tab } from "./tab.js" */

/** @typedef {{ id: string, title: string, state: Partial<State> }} Example */

/**
 * @typedef {object} Surroundings
 * @property {Store} store
 * @property {Engine} engine
 * @property {Tab} tab
 * @property {Drafts} drafts
 * @property {Example[]} examples A tab that has nothing else to show opens the first.
 * @property {boolean} resumes Whether a new tab opens the newest draft instead.
 * @property {(address: string, signal: AbortSignal) => Promise<string>} fetchText
 */

/** The id of the draft that the tab showed last. */
const OWN_DRAFT = "draft.v1";
/**
 * The tab's steps and documents, which are stored only while the page is away. So a duplicate of the tab finds
 * none, and makes documents of its own.
 */
const MEMORY = "history.v1";
const DELETED = "That draft has been deleted, in this tab or another.";

export class DocumentManager {
  /** The one on show. */
  current = newDocument({});
  /** @type {{ text: string, isProblem: boolean, command?: string } | null} */
  message = null;
  onChange = () => {};

  /** @type {Map<string, Document>} Those that a step names, by id. */
  #byId = new Map();
  /** Aborted when the user moves on from what is being opened. */
  #opening = new AbortController();
  /** @type {Promise<void> | undefined} */
  #fetching;
  /** @type {{ document: Document, text: string } | null} The last try at carrying choices over. */
  #carried = null;
  /** Set while the store's change is this class's own. */
  #isShowing = false;
  #steps;
  #around;

  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.#around = surroundings;
    this.#steps = new Steps(surroundings.tab);
    this.drafts = surroundings.drafts;
    this.examples = surroundings.examples;
    this.drafts.onChange = () => this.onChange();
  }

  /** Whether the page is empty only because a link has given no text, or none yet. */
  get lacksLinkedText() {
    return Boolean(this.current.link) && !this.current.texts?.mir;
  }

  /** Shows what the tab showed before a reload, or what its address names. */
  async start() {
    const { tab, store } = this.#around;
    const { steps = [], documents = [] } = JSON.parse(tab.recall(MEMORY) ?? "{}");
    tab.remember(MEMORY, null);
    this.#steps.all = new Map(steps);
    for (const document of documents) this.#byId.set(document.id, document);
    // An example is always to be had from the list, so a reload prefers the user's own work.
    const last = this.#byId.get(this.#steps.current?.document ?? "");
    if (last?.example && !last.isDraft && tab.recall(OWN_DRAFT)) this.#steps.all.delete(tab.stepId);

    store.subscribe((state, previous) => this.#isShowing || this.#record(state, previous));
    const secure = () => this.drafts.secure();
    tab.listen({
      popstate: () => this.#arrive(),
      beforeunload: (event) => secure() || event.preventDefault(),
      visibilitychange: secure,
      pageshow: () => tab.remember(MEMORY, null),
      pagehide: () => {
        secure();
        const kept = {
          steps: [...this.#steps.all],
          documents: [...this.#byId.values()].map(withoutTexts),
        };
        tab.remember(MEMORY, JSON.stringify(kept));
      },
    });
    await this.drafts.start();
    await this.#arrive();
  }

  /** What an analysis must wait for: a link's text, or the choices that carry over to a new one. */
  prepare() {
    const document = this.current;
    const { mir } = this.#around.store.state;
    const isTried = this.#carried?.document === document && this.#carried.text === mir;
    const { earlier } = document;
    return this.#fetching ?? (earlier && mir && !isTried ? this.#carry(document, earlier, mir) : undefined);
  }

  /**
   * Puts another text in the place of this one, which stays as it is. An edit is a change to the store instead.
   * @param {Partial<State> & { mir: string }} given
   * @param {object} [how]
   * @param {boolean} [how.isUndo] Undoing a paste over an example gives the example back, and no draft.
   * @param {boolean} [how.isUnrelated] No choice carries over.
   */
  replace(given, { isUndo = false, isUnrelated = false } = {}) {
    const { state } = this.#around.store;
    const view = pick(state, VIEW_KEYS);
    const isSame = (/** @type {Document} */ { texts, choices, link }) =>
      !link && given.mir && texts?.mir === given.mir && (given.file ?? choices.file) === choices.file;
    const known = [this.current, ...this.#byId.values()].find(isSame);
    const earlier = this.current.earlier ?? (hasChoicesToCarry(state) ? state : undefined);
    const document = known ?? newDocument({}, isUnrelated ? {} : { earlier });
    document.isDraft ||= !(known && isUndo);
    this.drafts.revive(document.id);
    // Clearing the editor is how users make room for another text, and no step of its own.
    const isInPlace = document === this.current || (!state.mir && !this.current.link);
    this.#open(document, { ...view, ...NO_SELECTION, ...given }, isInPlace ? "replaceState" : "pushState");
  }

  /**
   * Makes choices on the user's behalf, which are no step for Back to undo.
   * @param {Partial<State>} changes
   */
  settle(changes) {
    const { message } = this;
    this.#show(this.current, changes);
    this.tell(message);
  }

  /**
   * Shows a kernel of the table. Each file of a folder is a document with choices of its own.
   * @param {Partial<State>} changes With `mir` for a kernel in another file.
   */
  showKernel({ mir, ...changes }) {
    const { store } = this.#around;
    if (mir === undefined) return store.set({ ...changes, maximized: null });
    const shared = pick(store.state, ["files", "otherFiles", "sources", "kernelFilter", "kernelOrder"]);
    this.replace({ ...shared, ...changes, mir, maximized: null }, { isUnrelated: true });
  }

  /** @param {Example} example */
  openExample({ id, state }) {
    this.#open(newDocument(state, { example: id }));
  }

  /** @param {string} id */
  async openDraft(id) {
    const signal = this.#moveOn();
    const document = await this.#draft(id);
    if (signal.aborted) return;
    if (document) return this.#open(document);
    this.tell({ text: DELETED, isProblem: true });
    await this.drafts.refresh();
  }

  /**
   * The text stays on show if it is, and is saved again once it is edited.
   * @param {string} digest
   */
  async deleteDraft(digest) {
    for (const id of await this.drafts.delete(digest)) {
      const document = this.#byId.get(id);
      if (document) document.isDraft = false;
    }
  }

  /**
   * Makes the address hold what Share offers, and no more.
   * @param {import("../share/prepare.js").Offer} offer
   */
  showLink(offer) {
    const { link, problem } = this.current;
    const { state } = this.#around.store;
    // Such an address holds no text.
    if (link === "src") return;
    // After a reload a link's texts come from the address, so a draft must keep those that are to leave it.
    if (link && textLength(offer.state ?? {}) !== textLength(state))
      this.#open(newDocument(state, { isDraft: true, problem }), state);
    // A new link would lose the sign of damage, and one that does not fit would lose the text.
    else if (link && (problem || !offer.fragment || !this.#steps.fits(offer.fragment))) return;
    this.#steps.showLink(offer);
  }

  /** @param {DocumentManager["message"]} message */
  tell(message) {
    this.message = message;
    this.onChange();
  }

  /** Takes the message away. Where a link has left the page empty, the user's own text comes back. */
  async dismiss() {
    if (!this.lacksLinkedText) return this.tell(null);
    const signal = this.#moveOn();
    const home = await this.#home();
    if (!signal.aborted) this.#open(home);
  }

  #moveOn() {
    this.#steps.stopFollowing();
    // Without a reason the browser makes an exception, whose stack trace can hold up a paste by 30 ms.
    this.#opening.abort("the user has moved on");
    this.#opening = new AbortController();
    return this.#opening.signal;
  }

  /**
   * Shows a document at an address without a link.
   * @param {Document} document
   * @param {Partial<State>} [changes]
   * @param {"pushState" | "replaceState"} [how]
   */
  #open(document, changes, how = "pushState") {
    this.#moveOn();
    this.#steps.enter(how, { document: document.id }, "");
    this.#show(document, changes);
  }

  /**
   * @param {Document} document The current step names it.
   * @param {Partial<State>} [changes]
   */
  #show(document, changes) {
    this.current = document;
    this.#byId.set(document.id, document);
    const named = new Set([...this.#steps.all.values()].map((step) => step.document));
    for (const id of this.#byId.keys()) if (!named.has(id)) this.#byId.delete(id);
    this.message = document.problem ? { text: document.problem, isProblem: true } : null;
    this.#isShowing = true;
    this.#around.store.replace({ ...document.choices, ...document.texts, ...changes });
    this.#isShowing = false;
    this.#keep();
    this.onChange();
  }

  /** Takes the store's state into the document, its draft and its step. */
  #keep() {
    const document = this.current;
    const { store, tab } = this.#around;
    const content = contentOf(store.state);
    Object.assign(document, content);
    this.#steps.mark(store.state);
    if (!this.lacksLinkedText && !store.state.mir.trim()) document.isDraft = false;
    if (!document.isDraft || this.lacksLinkedText) return;
    this.drafts.save(document.id, content);
    if (!document.link) tab.remember(OWN_DRAFT, document.id);
  }

  /**
   * Follows a change that the user made to the document on show.
   * @param {State} state
   * @param {State} previous
   */
  #record(state, previous) {
    const document = this.current;
    const { fragment } = this.#around.tab;
    const step = this.#steps.current;
    const changes = (/** @type {Key} */ key) => state[key] !== previous[key];
    const isEdit = TEXT_KEYS.some(changes);
    // A link stays as it was sent, and the edit is a draft. A file at an address may still have texts attached.
    if (document.link && (document.link === "src" ? changes("mir") : isEdit))
      return this.#open(newDocument(state, { isDraft: true }));
    if (isEdit) {
      document.isDraft = true;
      this.#steps.outdate(document.id);
    }
    // The user has gone back, and acted before that step's document was read.
    if (step?.document !== document.id) return document.link ? undefined : this.#open(document, state);
    if (isEdit && fragment && !document.link) this.#steps.enter("replaceState", step, "");
    if (!changes("mir") && STEP_KEYS.some(changes))
      this.#steps.enter("pushState", step, this.#around.tab.fragment);
    this.#keep();
    this.#steps.follow(state);
  }

  /**
   * @param {Document} document
   * @param {State} earlier
   * @param {string} text
   */
  async #carry(document, earlier, text) {
    const { engine, store } = this.#around;
    const choices = await carryOver(engine, earlier, text);
    if (document !== this.current || text !== store.state.mir) return;
    this.#carried = { document, text };
    if (!choices) return;
    document.earlier = undefined;
    const unchosen = /** @type {Key[]} */ (Object.keys(choices)).filter((key) => !isSet(store.state, key));
    this.#show(document, pick(choices, unchosen));
  }

  /** Shows the entry of the history that the tab has come to. */
  async #arrive() {
    const signal = this.#moveOn();
    const step = this.#steps.current;
    const known = this.#byId.get(step?.document ?? "");
    const isThere = known && (await this.#load(known));
    if (signal.aborted) return;
    if (!step || !isThere) {
      await this.#arriveAtAddress(signal, known?.link ? known : undefined, step?.place);
      if (known?.isDraft && !known.link && !signal.aborted) this.tell({ text: DELETED, isProblem: true });
      return;
    }
    const { place } = step;
    // A link in the address is out of date once the text has been edited.
    this.#steps.enter("replaceState", step, known.link || step.isShared ? this.#around.tab.fragment : "");
    this.#show(known, place);
  }

  /**
   * @param {AbortSignal} signal
   * @param {Document} [known] What the tab knows of this link from an earlier visit.
   * @param {Step["place"]} [place]
   */
  async #arriveAtAddress(signal, known, place) {
    const { fragment } = this.#around.tab;
    const linked = linkedDocument(fragment);
    if (!linked) {
      const home = await this.#home();
      if (!signal.aborted) this.#open(home, {}, "replaceState");
      return;
    }
    const { document, src } = linked;
    if (known) {
      const { id, isDraft, choices, fetched } = known;
      Object.assign(document, {
        id,
        isDraft,
        choices,
        fetched,
        texts: { ...known.texts, ...document.texts },
      });
    }
    // A damaged link is left as it is, since a new one would have a sound checksum.
    const toShared = src || document.problem ? undefined : (/** @type {State} */ state) => state;
    this.#steps.enter("replaceState", { document: document.id, isShared: !src, toShared }, fragment);
    if (src) this.#fetch(document, src, signal);
    this.#show(document, known && place);
    if (src) this.tell({ text: `Loading ${src}…`, isProblem: false });
  }

  /**
   * @param {Document} document
   * @param {string} address
   * @param {AbortSignal} signal
   */
  #fetch(document, address, signal) {
    const fetching = this.#around
      .fetchText(address, signal)
      .then(
        (mir) => signal.aborted || this.#showFetched(document, mir),
        (error) => signal.aborted || this.#show(Object.assign(document, { problem: error.message })),
      )
      .then(() => {
        if (this.#fetching === fetching) this.#fetching = undefined;
      });
    this.#fetching = fetching;
  }

  /**
   * A file that has been rebuilt since the last visit opens as it was compiled.
   * @param {Document} document
   * @param {string} mir
   */
  #showFetched(document, mir) {
    const fetched = digestOf(mir);
    const isRebuilt = document.fetched !== undefined && document.fetched !== fetched;
    document.fetched = fetched;
    this.#show(document, { mir, ...(isRebuilt && NO_WHAT_IF) });
  }

  /**
   * Finds a document's texts again after a reload.
   * @param {Document} document
   * @returns {Promise<boolean>} False when they are gone, or are still to be had from its link.
   */
  async #load(document) {
    if (document.texts) return !document.link || Boolean(document.texts.mir);
    const example = this.examples.find(({ id }) => id === document.example);
    const stored = document.isDraft
      ? await this.drafts.read(document.id)
      : example && contentOf(example.state);
    // A file may have changed since, so only what was attached to it is taken.
    document.texts ??= stored ? { ...stored.texts, ...(document.link && { mir: "" }) } : null;
    return !document.link && document.texts !== null;
  }

  /**
   * A draft as a document. One that another tab made is copied, so that each edits its own.
   * @param {string} id
   */
  async #draft(id) {
    const own = this.#byId.get(id);
    if (own?.isDraft && !own.link && (await this.#load(own))) return own;
    const stored = await this.drafts.read(id);
    return stored && newDocument({ ...stored.choices, ...stored.texts }, { isDraft: true });
  }

  /** What an address without a link shows. */
  async #home() {
    const { tab, resumes } = this.#around;
    for (const id of [tab.recall(OWN_DRAFT), resumes && this.drafts.list[0]?.id]) {
      const draft = id && (await this.#draft(id));
      if (draft) return draft;
    }
    return newDocument(this.examples[0].state, { example: this.examples[0].id });
  }
}
