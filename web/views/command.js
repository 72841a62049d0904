import { css, html, LitElement } from "lit";
import { common } from "./theme.js";
import { define } from "./view.js";

/** A command for the user's terminal, given as `text`, with a button that copies it. */
export class Command extends LitElement {
  static properties = { text: {} };
  static styles = [
    common,
    css`
      :host { display: flex; gap: 8px; align-items: center; font-size: 12px; font-weight: 400; }
      code { padding: 2px 8px; overflow-wrap: anywhere; user-select: all; }
      code { background: var(--raised); border: 1px solid var(--line); border-radius: 5px; }
      button { flex: none; }
    `,
  ];

  /** @type {{ text: string, label: string } | null} */
  #copied = null;

  constructor() {
    super();
    this.text = "";
  }

  async #copy() {
    const { text } = this;
    try {
      await navigator.clipboard.writeText(text);
      this.#copied = { text, label: "Copied" };
    } catch {
      this.#copied = { text, label: "The browser refused; select it to copy" };
    }
    this.requestUpdate();
  }

  render() {
    return html`<code>${this.text}</code>
      <button @click=${this.#copy}>${this.#copied?.text === this.text ? this.#copied.label : "Copy command"}</button>`;
  }
}

define("nextuse-command", Command);
