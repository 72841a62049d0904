// The browser's history, as steps that each name a document and a place in it. A step holds no text, so going
// back to it cannot undo typing.
//
// The user's own text gets into the address only by Share, since browsers keep and sync addresses.
import { encodeFragment, LONGEST_ADDRESS, textLength } from "../../wasm/api/permalink.js";
import { NO_SELECTION, pick, VIEW_KEYS } from "../state/store.js";
import { newId } from "./document.js";

/** @import { Key, State } from "../state/store.js" */
/** @import { Tab } from "./tab.js" */

/**
 * @typedef {object} Step
 * @property {string} document Its id.
 * @property {Partial<State>} place
 * @property {boolean} [isShared] Whether its address may hold a permalink.
 * @property {(state: State) => State} [toShared] What that link holds of a state. A reload forgets it, and the
 *   address then keeps the view that it had.
 */

/** @type {Key[]} A change of one of these is a step to go back from. A selection is not. */
export const STEP_KEYS = ["function", "pass", "occurrence", "model", "view", "panel", "maximized"];
const PLACE_KEYS = /** @type {Key[]} */ ([
  ...STEP_KEYS,
  ...VIEW_KEYS,
  ...Object.keys(NO_SELECTION),
  "before",
  "after",
]);
/** These count lines or functions, so an edit changes what they mean. */
const NO_POSITIONS = { line: null, offset: 0, before: null, after: null };
const NOT_SHARED = { isShared: false, toShared: undefined };
/** As many as browsers keep. */
const MOST_STEPS = 100;
const ADDRESS_PAUSE_MS = 300;
const LONGEST_FOLLOWED_TEXT = 300_000;

/**
 * Compressing a long text after each click would be felt, so its address keeps the view that was shared.
 * @param {Partial<State>} state
 */
export const canFollow = (state) => textLength(state) <= LONGEST_FOLLOWED_TEXT;

export class Steps {
  /** @type {Map<string, Step>} By the id that is the entry's `history.state`, the latest last. */
  all = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #tab;

  /** @param {Tab} tab */
  constructor(tab) {
    this.#tab = tab;
  }

  /** Undefined at an entry that the page did not make, or has forgotten. */
  get current() {
    return this.all.get(this.#tab.stepId);
  }

  /**
   * @param {"pushState" | "replaceState"} how
   * @param {Omit<Step, "place">} step
   * @param {string} fragment
   */
  enter(how, step, fragment) {
    this.stopFollowing();
    const id = how === "replaceState" && this.current ? this.#tab.stepId : newId();
    this.#tab.go(how, id, fragment);
    this.all.delete(id);
    this.all.set(id, { place: {}, ...step });
    for (const old of [...this.all.keys()].slice(0, -MOST_STEPS)) this.all.delete(old);
  }

  /**
   * Keeps the place, for a return to this step.
   * @param {State} state
   */
  mark(state) {
    if (this.current) this.current.place = pick(state, PLACE_KEYS);
  }

  /**
   * Brings the permalink in the address up to date, if there is one.
   * @param {State} state
   */
  follow(state) {
    this.stopFollowing();
    const linked = this.current?.toShared?.(state);
    if (linked && canFollow(linked))
      this.#timer = setTimeout(() => this.#setFragment(encodeFragment(linked)), ADDRESS_PAUSE_MS);
  }

  stopFollowing() {
    clearTimeout(this.#timer);
  }

  /**
   * Takes the place of any earlier link in the address, also where this one does not fit.
   * @param {import("../share/prepare.js").Offer} offer For the state on show.
   */
  showLink({ fragment, toShared }) {
    this.stopFollowing();
    if (!this.current) return;
    const isShared = fragment !== undefined && this.#setFragment(fragment);
    if (!isShared) this.#setFragment("");
    Object.assign(this.current, isShared ? { isShared, toShared } : NOT_SHARED);
  }

  /**
   * Drops what held only for a document's texts as they were: positions in them, and leave to show them in the address.
   * @param {string} document
   */
  outdate(document) {
    for (const step of this.all.values())
      if (step.document === document)
        Object.assign(step, NOT_SHARED, { place: { ...step.place, ...NO_POSITIONS } });
  }

  /** @param {string} fragment */
  fits(fragment) {
    return this.#tab.address.length + fragment.length <= LONGEST_ADDRESS;
  }

  /** @param {string} fragment */
  #setFragment(fragment) {
    const fits = this.fits(fragment);
    if (fits) this.#tab.go("replaceState", this.#tab.stepId, fragment);
    return fits;
  }
}
