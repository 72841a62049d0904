import { css, html, LitElement, noChange, nothing } from "lit";
import { common } from "./theme.js";
import { define } from "./view.js";

/**
 * A field for a whole number, labelled by its children. It fires `count` with the number, or with null
 * when it is empty or holds something else, so that no answer to an earlier number stays on show.
 */
export class CountField extends LitElement {
  static properties = {
    label: {},
    placeholder: {},
    least: { type: Number },
    most: { type: Number },
    value: { attribute: false },
  };
  static shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };
  static styles = [
    common,
    css`
      label { display: flex; gap: 6px; align-items: center; justify-content: space-between; }
      input { width: 76px; padding-right: 2px; color: var(--text); }
      :host([marked]) input { border-color: var(--accent); background: var(--selected); }
    `,
  ];

  /** What was typed is not in range. It is left as it is: a lone "-" reads as empty, and could not be put back. */
  #isRefused = false;

  constructor() {
    super();
    this.label = "";
    this.placeholder = "";
    this.least = 1;
    this.most = 1_000_000;
    /** @type {number | null} */
    this.value = null;
  }

  clear() {
    const input = /** @type {HTMLInputElement} */ (this.renderRoot.querySelector("input"));
    input.value = "";
    this.#isRefused = false;
    this.value = null;
    this.requestUpdate();
  }

  /** @param {Event} event */
  #onInput(event) {
    const { value, validity } = /** @type {HTMLInputElement} */ (event.target);
    this.#isRefused = !validity.valid;
    this.value = value && validity.valid ? Number(value) : null;
    this.dispatchEvent(new CustomEvent("count", { detail: this.value }));
    this.requestUpdate();
  }

  render() {
    if (this.value !== null) this.#isRefused = false;
    const refused = this.#isRefused;
    const startOver = () => {
      this.clear();
      this.focus();
    };
    return html`<label><slot></slot>
      <input type="number" aria-label=${this.label} min=${this.least} max=${this.most} placeholder=${this.placeholder}
        aria-invalid=${refused} .value=${refused ? noChange : String(this.value ?? "")} @input=${this.#onInput}></label>
      ${
        refused
          ? html`<p class="error" role="alert">Give a whole number from ${this.least} to ${this.most}.
        <button class="link" @click=${startOver}>Clear</button></p>`
          : nothing
      }`;
  }
}

define("nextuse-count", CountField);
