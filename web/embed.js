// <next-use>, for docs pages. docs/sharing.md describes it.
import { knownKeys, MODELS, VIEWS } from "../wasm/api/permalink.js";
import { Embed } from "./embed/base.js";
import { inlineText } from "./embed/inline-text.js";
import { fetchText } from "./share/fetch-text.js";
import { DEFAULT_STATE } from "./state/store.js";
import { define } from "./views/view.js";

/** The attributes that set the state's key of the same name. */
const STATE_ATTRIBUTES = /** @type {const} */ (["function", "pass", "model", "view", "line", "register"]);
const CHOICES = { model: MODELS, view: VIEWS, theme: ["auto", "light", "dark"] };

class NextUseElement extends Embed {
  static get observedAttributes() {
    // biome-ignore lint/complexity/noThisInStatic: Lit sets up the class that its getter is called on.
    return [...super.observedAttributes, "src", ...STATE_ATTRIBUTES];
  }

  get #state() {
    const given = Object.fromEntries(STATE_ATTRIBUTES.map((name) => [name, this.getAttribute(name) || null]));
    return knownKeys({ ...given, line: given.line && Number(given.line) });
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    const key = STATE_ATTRIBUTES.find((other) => other === name);
    if (key && this.session) this.session.store.set({ [key]: this.#state[key] ?? DEFAULT_STATE[key] });
    else this.reload();
    this.requestUpdate();
  }

  /** @param {AbortSignal} signal */
  async read(signal) {
    const src = this.getAttribute("src");
    const mir = src ? await fetchText(src, signal) : inlineText(this);
    if (!src && !mir.trim()) throw new Error("This <next-use> has no MIR: give it a <pre>, or a src.");
    return { state: { ...this.#state, mir }, source: src ? new URL(src, document.baseURI).href : undefined };
  }

  /** An attribute that cannot be honoured must not pass for one that was. */
  warnings() {
    const { contents, entry, busy } = this.session ?? {};
    if (!contents || !entry || busy) return [];
    const warnings = Object.entries(CHOICES).flatMap(([name, choices]) => {
      const value = this.getAttribute(name);
      return value && !choices.includes(value)
        ? [`${name}="${value}" is not one of ${choices.join(", ")}.`]
        : [];
    });
    const [name, pass, line] = ["function", "pass", "line"].map((key) => this.getAttribute(key));
    if (name && entry.name !== name) warnings.push(`This MIR has no function "${name}".`);
    if (pass && entry.pass !== pass) warnings.push(`This MIR has no dump from the pass "${pass}".`);
    if (line && !(entry.line <= Number(line) && Number(line) <= entry.lastLine))
      warnings.push(
        `line="${line}" is not in ${entry.name}, which has lines ${entry.line} to ${entry.lastLine}.`,
      );
    return warnings;
  }
}

define("next-use", NextUseElement);
