import { html } from "lit";

/**
 * A row of buttons of which one is pressed.
 * @template T
 * @param {string} label
 * @param {[T, string][]} options Each value with its text.
 * @param {T} chosen
 * @param {(value: T) => void} onPick
 */
export const choices = (label, options, chosen, onPick) =>
  html`<div class="choices" role="group" aria-label=${label}>${options.map(
    ([value, text]) =>
      html`<button aria-pressed=${value === chosen} @click=${() => onPick(value)}>${text}</button>`,
  )}</div>`;
