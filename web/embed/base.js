import { css, html, LitElement, nothing } from "lit";
import { Session } from "../state/session.js";
import { Store } from "../state/store.js";
import { sharedEngine } from "./engine.js";
import { hostTheme, watchTheme } from "./host-theme.js";
import "./viewer.js";

/** @import { LinkState } from "../../wasm/api/permalink.js" */

/**
 * @typedef {object} Content
 * @property {LinkState} state
 * @property {string} [source] The address of the text.
 * @property {string} [warning]
 */

/** Starts a little before it is seen. */
const LEAD = "200px";

/**
 * What <next-use> and the iframe's page share: a late start, the theme, and keeping styles apart.
 * Its children show until there is a result, and stay when there is none.
 * @abstract
 */
export class Embed extends LitElement {
  /** @type {import("lit").CSSResultGroup} */
  static styles = css`
    :host { display: block; position: relative; margin: 1em 0; min-height: 1px; }
    :host([hidden]), [hidden] { display: none !important; }
    /* The host's rules can reach this element, and are inherited from it, but stop here. */
    .apart { all: initial; display: block; direction: ltr; visibility: inherit; }
    .problem, .loading { margin: 0 0 4px; padding: 8px 12px; font: 13px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }
    .problem { color: light-dark(#b4231f, #ff9089); background: light-dark(#fff, #181b20); border: 1px solid; border-radius: 6px; }
    .loading { color: light-dark(#57606a, #a3adb8); background: light-dark(#fff, #181b20); border: 1px dashed; border-radius: 6px; }
    /* It inherits the host's colour of text, and its transition reports any change, whatever the cause. */
    .probe { position: absolute; transition: color 1ms; }
  `;

  /** @type {Session | null} */
  session = null;
  /** @type {Content | null} */
  content = null;
  #problem = "";
  #theme = "";
  #seen = false;
  #connection = new AbortController();
  #loading = new AbortController();

  /**
   * @abstract
   * @param {AbortSignal} _signal
   * @returns {Promise<Content>}
   */
  async read(_signal) {
    throw new Error("abstract");
  }

  /** @returns {string[]} What to say above the view. */
  warnings() {
    const { entry, state, busy } = this.session ?? {};
    const warnings = this.content?.warning ? [this.content.warning] : [];
    if (!entry || !state || busy) return warnings;
    if (state.function && entry.name !== state.function)
      warnings.push(`The input has no function "${state.function}".`);
    if (state.pass && entry.pass !== state.pass)
      warnings.push(`The input has no dump from the pass "${state.pass}".`);
    return warnings;
  }

  connectedCallback() {
    super.connectedCallback();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    watchTheme(this, () => this.#followTheme(), signal);
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        this.#seen = true;
        this.reload();
      },
      { rootMargin: LEAD },
    );
    signal.addEventListener("abort", () => observer.disconnect());
    // Under an `async` script, the children may not all have been parsed.
    if (document.readyState !== "loading") observer.observe(this);
    else document.addEventListener("DOMContentLoaded", () => observer.observe(this), { signal });
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#connection.abort();
    this.#seen = false;
    this.#stop();
  }

  #stop() {
    this.#loading.abort();
    this.session?.close();
    this.session = this.content = null;
    this.#problem = "";
    this.requestUpdate();
  }

  async reload() {
    if (!this.#seen) return;
    this.#stop();
    this.#followTheme();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    try {
      const content = await this.read(signal);
      const engine = await sharedEngine();
      if (signal.aborted) return;
      this.content = content;
      this.session = new Session(new Store(content.state), engine);
      this.session.subscribe(() => this.requestUpdate());
    } catch (/** @type {any} */ error) {
      if (!signal.aborted) this.#problem = `nextuse could not start. ${error.message}`;
    }
    this.requestUpdate();
  }

  #followTheme() {
    if (!this.#seen) return;
    const chosen = this.getAttribute("theme");
    const theme = chosen === "light" || chosen === "dark" ? chosen : hostTheme(this);
    if (theme === this.#theme) return;
    this.#theme = theme;
    this.requestUpdate();
    // The graph's canvas takes its colours when it is painted.
    this.updateComplete.then(() => this.session?.requestUpdate());
  }

  render() {
    const { session } = this;
    // An element with a <pre> shows that meanwhile.
    const isLoading = this.#seen && !session && !this.#problem && !this.querySelector("pre");
    const problems = this.#problem ? [this.#problem] : this.warnings();
    return html`
      <span class="probe" @transitionend=${this.#followTheme}></span>
      <div class="apart" .style=${`color-scheme:${this.#theme}`}>
        ${problems.map((problem) => html`<p class="problem" role="alert">${problem}</p>`)}
        ${isLoading ? html`<p class="loading" role="status">Loading ${this.getAttribute("src") ?? "the code"}…</p>` : nothing}
        ${session ? html`<nextuse-viewer .source=${this.content?.source} .session=${session}></nextuse-viewer>` : nothing}
      </div>
      <slot ?hidden=${session && (session.result || session.busy)}></slot>`;
  }
}
