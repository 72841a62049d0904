// Ties the store to the address bar and the browser's history.
//
// The user's own text gets into the address only by Share, since browsers keep and sync addresses.
// Each step's state is held in memory instead, and the address is the fallback after a reload.
import { decodeFragment, encodeFragment, LONGEST_ADDRESS } from "../../wasm/api/permalink.js";
import { fetchText } from "./fetch-text.js";
import { pageState } from "./page-state.js";

/** @import { State, Store } from "../state/store.js" */

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {boolean} isProblem
 * @property {"loading" | "failed"} [link] Why the page has no text, if it has none.
 */

/**
 * A change of one of these is a step to go back from. A selection is not.
 * @type {(keyof State)[]}
 */
const STEP_KEYS = ["function", "pass", "occurrence", "model", "view", "panel", "maximized"];
/** As many as browsers keep. */
const MOST_STEPS = 50;
/** A text that grows or shrinks by more, or differs at both ends, has been replaced and not edited. */
const LARGEST_EDIT = 200;
const ADDRESS_PAUSE_MS = 300;
/** Compressing a longer text after each click would be felt, so its address keeps the view that was shared. */
const LONGEST_FOLLOWED_TEXT = 300_000;

/**
 * @param {string} text
 * @param {string} earlier
 */
function isEdit(text, earlier) {
  const half = Math.min(text.length, earlier.length) >> 1;
  if (Math.abs(text.length - earlier.length) > LARGEST_EDIT) return false;
  return text.startsWith(earlier.slice(0, half)) || text.endsWith(earlier.slice(earlier.length - half));
}

const bareAddress = () => location.href.split("#")[0];

export class Navigation {
  /** @type {Map<unknown, State>} By the id that is the step's `history.state`. */
  #steps = new Map();
  /** Whether the address names a text that could not be had. */
  #broken = false;
  #restoring = false;
  #loading = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #store;
  #ownState;
  #tell;

  /**
   * @param {Store} store What it holds now is shown for an address without a link.
   * @param {(message: Message | null) => void} tell
   */
  constructor(store, tell) {
    this.#store = store;
    this.#ownState = store.state;
    this.#tell = tell;
    store.subscribe((state, previous) => this.#restoring || this.#record(state, previous));
    addEventListener("popstate", () => this.#arrive());
    this.#arrive();
  }

  /** @param {string} fragment A permalink's, for the present state. */
  showInAddress(fragment) {
    const address = bareAddress() + fragment;
    if (address.length > LONGEST_ADDRESS) return;
    // A `#src=` address keeps its step, since it follows its file.
    const isNewStep = this.#broken || location.hash.startsWith("#src=");
    this.#remember(isNewStep ? "pushState" : "replaceState", address);
    this.#broken = false;
  }

  /** Takes the message away. Where a link has left the page empty, the user's own text comes back. */
  dismiss() {
    const wasBroken = this.#broken;
    this.#leave();
    if (!wasBroken) return;
    this.#restore(this.#ownState);
    this.#remember("pushState", bareAddress());
  }

  async #arrive() {
    this.#leave();
    const remembered = this.#steps.get(history.state);
    if (remembered) return this.#show(remembered);
    const { signal } = this.#loading;
    try {
      const link = decodeFragment(location.hash);
      if (!link) return this.#show(this.#ownState);
      if ("state" in link) {
        this.#show(pageState(link.state));
        if (link.warning) this.#tell({ text: link.warning, isProblem: true });
        return;
      }
      this.#broken = true;
      this.#restore({});
      this.#tell({ text: `Loading ${link.src}…`, isProblem: false, link: "loading" });
      const mir = await fetchText(link.src, signal);
      this.#leave();
      this.#show({ mir });
    } catch (/** @type {any} */ error) {
      if (signal.aborted) return;
      // Another text's results would be taken for the link's.
      this.#broken = true;
      this.#restore({});
      this.#tell({ text: error.message, isProblem: true, link: "failed" });
    }
  }

  /** Drops all that belongs to the step being left. */
  #leave() {
    clearTimeout(this.#timer);
    this.#loading.abort();
    this.#loading = new AbortController();
    this.#broken = false;
    this.#tell(null);
  }

  /** @param {Partial<State>} state */
  #restore(state) {
    this.#restoring = true;
    this.#store.replace(state);
    this.#restoring = false;
  }

  /** @param {Partial<State>} state */
  #show(state) {
    this.#restore(state);
    this.#remember("replaceState", location.href);
  }

  /**
   * @param {"pushState" | "replaceState"} how
   * @param {string} address
   */
  #remember(how, address) {
    const known = how === "replaceState" && this.#steps.has(history.state);
    const id = known ? history.state : Math.random();
    history[how](id, "", address);
    this.#steps.delete(id);
    this.#steps.set(id, this.#store.state);
    if (this.#steps.size > MOST_STEPS) this.#steps.delete(this.#steps.keys().next().value);
  }

  /**
   * @param {State} state
   * @param {State} previous
   */
  #record(state, previous) {
    const isNewText = state.mir !== previous.mir;
    if (isNewText && (location.hash || !isEdit(state.mir, previous.mir))) {
      this.#leave();
      this.#remember("pushState", bareAddress());
    } else if (this.#broken) {
      return;
    } else if (!isNewText && STEP_KEYS.some((key) => state[key] !== previous[key])) {
      this.#remember("pushState", location.href);
    } else {
      this.#steps.set(history.state, state);
    }
    if (!location.hash) this.#ownState = state;
    clearTimeout(this.#timer);
    if (
      location.hash.startsWith("#v1=") &&
      state.mir.length + (state.other?.length ?? 0) <= LONGEST_FOLLOWED_TEXT
    )
      this.#timer = setTimeout(() => this.showInAddress(encodeFragment(state)), ADDRESS_PAUSE_MS);
  }
}
