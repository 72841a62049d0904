import { html } from "lit";
import { clamp, drag, runKey } from "../views/view.js";

/**
 * A bar between two panes. It sets a custom property of its parent to the share, in percent, of the pane
 * that it sizes: the one before it, or with `fromEnd` the one after.
 * @param {{ label: string, property: string, initial: number, vertical?: boolean, fromEnd?: boolean }} options
 */
export function splitter({ label, property, initial, vertical = false, fromEnd = false }) {
  const barOf = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (event.target);
  const shareAt = (/** @type {HTMLElement} */ bar, /** @type {{ x: number, y: number }} */ { x, y }) => {
    const box = /** @type {Element} */ (bar.parentElement).getBoundingClientRect();
    const share = 100 * (vertical ? (x - box.left) / box.width : (y - box.top) / box.height);
    return fromEnd ? 100 - share : share;
  };
  const set = (/** @type {Event} */ event, /** @type {(share: number) => number} */ change) => {
    const bar = barOf(event);
    const share = clamp(change(Number(bar.ariaValueNow)), 10, vertical ? 70 : 85);
    bar.ariaValueNow = String(Math.round(share));
    bar.parentElement?.style.setProperty(property, `${share}%`);
  };
  const onMove = (/** @type {PointerEvent} */ event) => set(event, () => shareAt(barOf(event), event));
  // Until it is moved, the styles decide where it is, and that depends on what the panes hold.
  const onFocus = (/** @type {FocusEvent} */ event) => {
    const bar = barOf(event);
    bar.ariaValueNow = String(Math.round(shareAt(bar, bar.getBoundingClientRect())));
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const step = (/** @type {number} */ by) => () => set(event, (share) => share + (fromEnd ? -by : by));
    runKey(event, { ArrowLeft: step(-2), ArrowUp: step(-2), ArrowRight: step(2), ArrowDown: step(2) });
  };
  return html`<div role="separator" tabindex="0" aria-label=${label} aria-valuenow=${initial}
    aria-orientation=${vertical ? "vertical" : "horizontal"}
    @pointerdown=${(/** @type {PointerEvent} */ event) => drag(event, onMove)} @focus=${onFocus} @keydown=${onKey}></div>`;
}
