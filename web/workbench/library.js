import { css, html, LitElement, nothing } from "lit";
import { common } from "../views/theme.js";
import { define } from "../views/view.js";

/** @import { DocumentManager } from "../documents/document-manager.js" */
/** @import { DraftRecord } from "../documents/drafts.js" */

const SAVED_AT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const DELETE = "delete drafts";

/** @param {DraftRecord} draft */
const describe = ({ title, savedAt }) => `${title} (${SAVED_AT.format(savedAt)})`;

/** The list of examples and drafts, and the dialog in which drafts are deleted. */
export class Library extends LitElement {
  static properties = { drafts: { attribute: false } };
  static styles = [
    common,
    css`
      select { display: block; width: 98px; height: 26px; }
      dialog { width: min(520px, 94vw); padding: 12px 16px; color: inherit; background: var(--surface); border: 1px solid var(--line); border-radius: 10px; }
      dialog::backdrop { background: #0006; }
      h2 { font-size: 15px; }
      form, li { display: flex; gap: 12px; justify-content: space-between; align-items: center; padding: 4px 0; }
    `,
  ];

  /** @type {DocumentManager | undefined} */
  documents;
  /** Set while a key moves through the closed list, which browsers report as a choice. */
  #isBrowsing = false;
  #isDeleting = false;

  constructor() {
    super();
    /** @type {DraftRecord[]} */
    this.drafts = [];
  }

  get #list() {
    return /** @type {HTMLSelectElement} */ (this.renderRoot.querySelector("select"));
  }

  #open() {
    const id = this.#list.value;
    this.#list.value = "";
    const example = this.documents?.examples.find((other) => other.id === id);
    if (example) this.documents?.openExample(example);
    else if (id === DELETE) this.#showDialog(true);
    else this.documents?.openDraft(id);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Enter" && this.#list.value) {
      event.preventDefault();
      this.#open();
    } else if (event.key !== "Enter") {
      this.#isBrowsing = true;
      setTimeout(() => (this.#isBrowsing = false));
    }
  }

  /** @param {boolean} isShown */
  async #showDialog(isShown) {
    this.#isDeleting = isShown;
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  /** @param {DraftRecord} draft */
  #delete({ digest }) {
    // The button is about to go, and the focus would go with it.
    /** @type {HTMLElement} */ (this.renderRoot.querySelector("form button")).focus();
    this.documents?.deleteDraft(digest);
  }

  render() {
    const reset = () => (this.#list.value = "");
    return html`
      <select aria-label="Examples and drafts" @keydown=${this.#onKey} @keypress=${this.#onKey} @pointerdown=${reset} @blur=${reset}
        @change=${() => this.#isBrowsing || this.#open()}>
        <option value="" hidden selected>Examples</option>
        <optgroup label="Examples">${this.documents?.examples.map(({ id, title }) => html`<option value=${id}>${title}</option>`)}</optgroup>
        <optgroup label="Your drafts" ?hidden=${!this.drafts.length}>
          ${this.drafts.map((draft) => html`<option value=${draft.id}>${describe(draft)}</option>`)}
        </optgroup>
        ${this.drafts.length ? html`<option value=${DELETE}>Delete drafts…</option>` : nothing}
      </select>
      ${this.#isDeleting ? this.#dialog() : nothing}`;
  }

  #dialog() {
    return html`<dialog aria-label="Delete drafts" @close=${() => this.#showDialog(false)}>
      <form method="dialog"><h2>Delete drafts</h2><button>Close</button></form>
      <p class="muted">A draft stays in this browser until you delete it.</p>
      <ul>${this.drafts.map(
        (draft) => html`<li><span class="clip">${describe(draft)}</span>
          <button aria-label="Delete ${describe(draft)}" @click=${() => this.#delete(draft)}>Delete</button></li>`,
      )}</ul>
    </dialog>`;
  }
}

define("nextuse-library", Library);
