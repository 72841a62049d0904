import { html } from "lit";
import { clamp, drag, runKey } from "../views/view.js";

/**
 * A bar between two panes. It sets a custom property of its parent to the share, in percent, of the pane
 * that it sizes: the one before it, or with `fromEnd` the one after.
 * @param {{ label: string, property: string, initial: number, vertical?: boolean, fromEnd?: boolean }} options
 */
export function splitter({ label, property, initial, vertical = false, fromEnd = false }) {
  const set = (/** @type {Event} */ event, /** @type {(share: number) => number} */ change) => {
    const bar = /** @type {HTMLElement} */ (event.target);
    const share = clamp(change(Number(bar.ariaValueNow)), 10, vertical ? 50 : 85);
    bar.ariaValueNow = String(Math.round(share));
    bar.parentElement?.style.setProperty(property, `${share}%`);
  };
  const onMove = (/** @type {PointerEvent} */ event) => {
    const box = /** @type {Element} */ (
      /** @type {Element} */ (event.target).parentElement
    ).getBoundingClientRect();
    const share =
      100 * (vertical ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height);
    set(event, () => (fromEnd ? 100 - share : share));
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const step = (/** @type {number} */ by) => () => set(event, (share) => share + (fromEnd ? -by : by));
    runKey(event, { ArrowLeft: step(-2), ArrowUp: step(-2), ArrowRight: step(2), ArrowDown: step(2) });
  };
  return html`<div role="separator" tabindex="0" aria-label=${label} aria-valuenow=${initial}
    aria-orientation=${vertical ? "vertical" : "horizontal"}
    @pointerdown=${(/** @type {PointerEvent} */ event) => drag(event, onMove)} @keydown=${onKey}></div>`;
}
