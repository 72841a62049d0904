// <next-use>, for docs pages. docs/sharing.md describes it.
import { MODELS, VIEWS } from "../wasm/api/permalink.js";
import { ATTRIBUTES, readAttributes } from "./embed/attributes.js";
import { Embed } from "./embed/base.js";
import { inlineText, readAttached } from "./embed/inline-text.js";
import { fetchText } from "./share/fetch-text.js";
import { DEFAULT_STATE } from "./state/store.js";
import { define } from "./views/view.js";

/** @type {Record<string, string[]>} */
const CHOICES = { model: MODELS, view: VIEWS, theme: ["auto", "light", "dark"] };

class NextUseElement extends Embed {
  static get observedAttributes() {
    // biome-ignore lint/complexity/noThisInStatic: Lit sets up the class that its getter is called on.
    return [...super.observedAttributes, "src", ...ATTRIBUTES.map(({ name }) => name)];
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    const key = ATTRIBUTES.find((other) => other.name === name)?.key;
    const { state } = readAttributes(this);
    if (key && this.session) this.session.store.set({ [key]: state[key] ?? DEFAULT_STATE[key] });
    else this.reload();
    this.requestUpdate();
  }

  /** @param {AbortSignal} signal */
  async read(signal) {
    const src = this.getAttribute("src");
    const mir = src ? await fetchText(src, signal) : inlineText(this);
    if (!src && !mir.trim()) throw new Error("This <next-use> has no code: give it a <pre>, or a src.");
    return {
      state: { ...readAttributes(this).state, ...readAttached(this), mir },
      source: src ? new URL(src, document.baseURI).href : undefined,
    };
  }

  /** An attribute that cannot be honoured must not pass for one that was. */
  warnings() {
    const { contents, entry, busy } = this.session ?? {};
    if (!contents || !entry || busy) return [];
    const theme = this.getAttribute("theme");
    const { state, refused } = readAttributes(this);
    if (theme && !CHOICES.theme.includes(theme)) refused.push("theme");
    const warnings = refused.map((name) => {
      const why = CHOICES[name] ? `is not one of ${CHOICES[name].join(", ")}` : "is not understood";
      return `${name}="${this.getAttribute(name)}" ${why}.`;
    });
    const { line } = state;
    if (typeof line === "number" && !(entry.line <= line && line <= entry.lastLine))
      warnings.push(
        `line="${line}" is not in ${entry.name}, which has lines ${entry.line} to ${entry.lastLine}.`,
      );
    return [...super.warnings(), ...warnings];
  }
}

define("next-use", NextUseElement);
