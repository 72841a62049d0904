import { html } from "lit";
import { pickedIn } from "../kernels/picking.js";

/** @import { Picked } from "../kernels/picking.js" */

/**
 * A button that asks for files, or for a folder. No browser has one dialog for both.
 * @param {{ label: string, name: string, folder?: boolean }} kind `name` is the hidden input's.
 * @param {(picked: Picked) => void} onPicked
 */
export function picker({ label, name, folder = false }, onPicked) {
  const inputOf = (/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target);
  const ask = (/** @type {Event} */ event) =>
    /** @type {HTMLElement} */ (inputOf(event).nextElementSibling).click();
  return html`<button @click=${ask}>${label}</button><input type="file" hidden multiple ?webkitdirectory=${folder} aria-label=${name}
    @change=${(/** @type {Event} */ event) => onPicked(pickedIn(inputOf(event)))}>`;
}
