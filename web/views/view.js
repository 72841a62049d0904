import { LitElement } from "lit";

/** @import { Session } from "../state/session.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** An element that draws a session, given as its `session` property, and follows its changes. */
export class View extends LitElement {
  /** The size of the element's box, for the views that call `watchSize`. */
  size = { width: 0, height: 0 };
  /** @type {Session | undefined} */
  #session;
  /** @type {(() => void) | undefined} */
  #unsubscribe;
  /** @type {(() => void) | undefined} */
  #beforeUpdate;

  get session() {
    return /** @type {Session} */ (this.#session);
  }

  set session(session) {
    if (session === this.#session) return;
    this.#session = session;
    this.#listen();
  }

  get state() {
    return this.session.state;
  }

  connectedCallback() {
    super.connectedCallback();
    // A view that is loaded late was given its session while it was still a plain element.
    if (Object.hasOwn(this, "session")) {
      this.#session = this.session;
      Reflect.deleteProperty(this, "session");
    }
    this.#listen();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#unsubscribe?.();
  }

  shouldUpdate() {
    if (this.#session) this.#beforeUpdate?.();
    return this.#session !== undefined;
  }

  watchSize() {
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = this;
      const isNew = width !== this.size.width || height !== this.size.height;
      if (isNew) this.size = { width, height };
      return isNew;
    };
    const observer = new ResizeObserver(() => measure() && this.requestUpdate());
    /** @type {unknown} */
    let drawn;
    // A new result moves the panes, and the observer would tell of that only after it has been drawn once.
    this.#beforeUpdate = () => {
      if (drawn !== this.session.result) measure();
      drawn = this.session.result;
    };
    this.addController({
      hostConnected: () => observer.observe(this),
      hostDisconnected: () => observer.disconnect(),
    });
  }

  /**
   * @template {Element} [T=HTMLElement]
   * @param {string} selector Of something that the template always has.
   */
  find(selector) {
    return /** @type {T} */ (/** @type {Element} */ (this.renderRoot.querySelector(selector)));
  }

  /** @param {Bank} bank */
  tint(bank) {
    return this.session.result?.tint(bank) ?? "";
  }

  /**
   * Asks the page or the embed around this view to bring a panel, or the "instructions", into sight.
   * @param {string} panel
   */
  showEvidence(panel) {
    this.dispatchEvent(new CustomEvent("evidence", { detail: panel, bubbles: true, composed: true }));
  }

  /** @param {Bank | null} bank Null for the peak that the verdict is about. */
  goToPeak(bank) {
    this.session.select(this.session.result?.peakRow(bank) ?? null, { bank, filter: "" });
    this.session.nameLargestLine();
    this.showEvidence("inspector");
  }

  /**
   * Selects what was clicked: rows carry `data-row`, and registers `data-register` and `data-subregister`.
   * @param {Event} event
   */
  selectTarget(event) {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const row = target.closest("[data-row]")?.getAttribute("data-row");
    const named = target.closest("[data-register]");
    const changes = named
      ? { register: named.getAttribute("data-register"), subregister: named.getAttribute("data-subregister") }
      : {};
    if (row) this.session.select(Number(row), changes);
    else this.session.store.set(changes);
  }

  #listen() {
    this.#unsubscribe?.();
    if (this.isConnected) this.#unsubscribe = this.#session?.subscribe(() => this.requestUpdate());
    this.requestUpdate();
  }
}

/**
 * A docs page may load the embed's script twice, from two addresses.
 * @param {string} name
 * @param {CustomElementConstructor} element
 */
export function define(name, element) {
  if (!customElements.get(name)) customElements.define(name, element);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * Scrolls a box to show an element. `scrollIntoView` would scroll the page around it too.
 * @param {Element} box
 * @param {Element} element
 * @param {"nearest" | "centre"} [where] Where it goes if it is out of sight.
 */
export function reveal(box, element, where = "nearest") {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  const [below, above] = [Math.ceil(inner.bottom - outer.bottom), Math.floor(inner.top - outer.top)];
  const least = clamp(0, below, above);
  box.scrollTop += least && where === "centre" ? (below + above) / 2 : least;
}

/** @param {Element | null} element It takes the focus without becoming a stop of the Tab key, or scrolling. */
export function focusQuietly(element) {
  if (!(element instanceof HTMLElement)) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** @param {Event} event Of an input or a select. */
export const enteredValue = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * Runs the action that has the event's key as its name, if there is one.
 * @param {KeyboardEvent} event
 * @param {Record<string, () => unknown>} actions
 */
export function runKey(event, actions) {
  if (event.altKey || !Object.hasOwn(actions, event.key)) return;
  // With Ctrl or Cmd, a character is the browser's: find, zoom and so on.
  if ((event.ctrlKey || event.metaKey) && event.key.length === 1) return;
  event.preventDefault();
  actions[event.key]();
}

/**
 * Reports a pointer from where it went down until it is let go.
 * @param {PointerEvent} down
 * @param {(event: PointerEvent) => void} onMove
 */
export function drag(down, onMove) {
  const element = /** @type {HTMLElement} */ (down.currentTarget);
  element.setPointerCapture(down.pointerId);
  element.addEventListener("pointermove", onMove);
  element.addEventListener("lostpointercapture", () => element.removeEventListener("pointermove", onMove), {
    once: true,
  });
}
