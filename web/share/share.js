import { html, nothing } from "lit";
import { describeLength, encodeFragment, LinkError } from "../../wasm/api/permalink.js";
import { VIEW_NAMES } from "../embed/view-names.js";
import { Query } from "../state/query.js";
import { common } from "../views/theme.js";
import { define, enteredValue, View } from "../views/view.js";
import { shownFunctionAlone } from "./alone.js";
import { coreExport, EXPORTS, oneFileHtml, saveFile } from "./downloads.js";
import { elementSnippet, iframeSnippet, markdownLink } from "./snippets.js";
import { shareStyles } from "./styles.js";

/** @import { LinkState } from "../../wasm/api/permalink.js" */
/** @import { Message } from "./navigation.js" */

/**
 * A state to be shared. Without a link, `problem` says why.
 * @typedef {{ state: LinkState, fragment?: string, link?: string, problem?: string }} Offer
 */

/** A field shows no more than this, since laying out megabytes takes seconds. Its button copies all. */
const LONGEST_FIELD = 100_000;
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/**
 * @param {LinkState} state
 * @returns {Offer}
 */
function offerOf(state) {
  try {
    const fragment = encodeFragment(state);
    return { state, fragment, link: location.href.split("#")[0] + fragment };
  } catch (error) {
    if (error instanceof LinkError) return { state, problem: error.message };
    throw error;
  }
}

/** The Share button and its dialog, and what there is to say about the link that opened the page. */
export class Share extends View {
  static styles = [common, shareStyles];

  /** @type {(fragment: string) => void} Told of each link to the whole text. */
  onLink = () => {};
  onDismiss = () => {};
  /** @type {Message | null} */
  #message = null;
  /** @type {Offer | null} Null while the dialog is closed. */
  #whole = null;
  /** @type {Query<Offer>} */
  #alone = new Query(this);
  #choices = { alone: false, view: "table", everyFunction: false };
  /** @type {{ key: unknown[], element: string, iframe: string } | null} */
  #snippets = null;
  #copyStatus = "";
  /** The label of a field that must be copied by hand, and so is shown whatever its length. */
  #uncopied = "";
  #download = { status: "", problem: "" };

  /** @param {Message | null} message */
  tell(message) {
    this.#message = message;
    this.requestUpdate();
  }

  get #offer() {
    return /** @type {Offer} */ ((this.#choices.alone && this.#alone.value) || this.#whole);
  }

  async #open() {
    const { state } = this;
    const maximized = state.maximized && Object.hasOwn(VIEW_NAMES, state.maximized) ? state.maximized : null;
    this.#whole = offerOf(state);
    this.#choices = { alone: false, view: maximized ?? state.view, everyFunction: false };
    this.#copyStatus = "";
    this.#download = { status: "", problem: "" };
    const { link, fragment } = this.#whole;
    if (link) this.#copy("Link", link);
    if (fragment) this.onLink(fragment);
    this.requestUpdate();
    await this.updateComplete;
    this.find("dialog").showPopover();
  }

  #close() {
    if (this.renderRoot.querySelector("dialog:focus-within")) this.find(".open").focus();
    this.#whole = this.#snippets = null;
    this.requestUpdate();
  }

  /**
   * @param {string} label
   * @param {string} text
   */
  async #copy(label, text) {
    try {
      await navigator.clipboard.writeText(text);
      this.#copyStatus = `${label} copied.`;
    } catch {
      this.#uncopied = label;
      this.#copyStatus = "The browser refused to copy. Select the text and copy it yourself.";
    }
    this.requestUpdate();
  }

  /** @param {Partial<{ alone: boolean, view: string, everyFunction: boolean }>} changes */
  #choose(changes) {
    Object.assign(this.#choices, changes);
    if ("alone" in changes && this.#offer.link) this.#copy("Link", this.#offer.link);
    this.requestUpdate();
  }

  /** @param {import("./downloads.js").Export} chosen */
  async #save({ format, label, ending }) {
    const { session } = this;
    const { everyFunction } = this.#choices;
    this.#download = { status: `Writing ${label}…`, problem: "" };
    this.requestUpdate();
    try {
      const content =
        format === "html" ? oneFileHtml(this.#offer.state) : coreExport(session, format, everyFunction);
      saveFile(await content, (!everyFunction && session.entry?.name) || "nextuse", ending);
      this.#download = { status: "", problem: "" };
    } catch (/** @type {any} */ error) {
      this.#download = {
        status: "",
        problem: `${label} could not be written: ${error.message || "it was cancelled"}`,
      };
    }
    this.requestUpdate();
  }

  willUpdate() {
    // What the dialog offers is a snapshot, which Back or a shortcut can leave behind.
    if (this.#whole && this.#whole.state !== this.state) this.#close();
    const { session } = this;
    const ask = async () => {
      const state = await shownFunctionAlone(session);
      return state && offerOf(state);
    };
    this.#alone.want([this.#whole, session.live], this.#whole && !session.busy ? ask : null);
  }

  render() {
    const onToggle = (/** @type {ToggleEvent} */ event) => event.newState === "closed" && this.#close();
    return html`
      <button class="open" aria-haspopup="dialog" title="Copy a link, embed or download" @click=${this.#open}>Share</button>
      ${
        this.#whole
          ? html`<dialog popover aria-label="Share" @beforetoggle=${onToggle}>
            ${this.#linkSection()}${this.#embedSection()}${this.#downloadSection()}</dialog>`
          : nothing
      }
      ${this.#messageBox()}`;
  }

  #messageBox() {
    if (!this.#message) return nothing;
    const { text, isProblem } = this.#message;
    return html`<div class="message ${isProblem ? "problem" : ""}">
      <p role=${isProblem ? "alert" : "status"}>${text}</p><button @click=${() => this.onDismiss()}>Dismiss</button>
    </div>`;
  }

  /**
   * @param {string} label
   * @param {string} text
   */
  #field(label, text) {
    const shown =
      text.length > LONGEST_FIELD && label !== this.#uncopied ? "Too long to show here; use Copy." : text;
    const selectAll = (/** @type {Event} */ event) =>
      /** @type {HTMLTextAreaElement} */ (event.target).select();
    return html`<div class="field"><span aria-hidden="true">${label}</span>
      <textarea readonly aria-label=${label} .value=${shown} @focus=${selectAll}></textarea>
      <button aria-label="Copy: ${label}" @click=${() => this.#copy(label, text)}>Copy</button>
    </div>`;
  }

  #linkSection() {
    const { link, problem } = this.#offer;
    const length = link ? describeLength(link) : { fits: false, text: "" };
    return html`<section>
      <div class="bar"><h2>Share</h2><span role="status">${this.#copyStatus}</span>
        <button autofocus @click=${() => this.find("dialog").hidePopover()}>Close</button></div>
      ${link ? [this.#field("Link", link), this.#field("Markdown link", markdownLink(link, this.session.entry))] : nothing}
      <p class=${length.fits ? "muted" : "warning"}>
        ${problem ?? `The link is ${length.text}.`}
        ${length.fits ? "It holds the text, which no server sees." : "The one-file HTML below can be attached instead."}
      </p>
      ${this.#aloneChoice()}
      <p class="muted" ?hidden=${!LOCAL_HOST.test(location.hostname)}>
        This page is served from your own machine, so others can open the one-file HTML, but not its links.
      </p>
    </section>`;
  }

  #aloneChoice() {
    const link = this.#alone.value?.link;
    if (!link || link.length >= (this.#whole?.link?.length ?? Infinity)) return nothing;
    const { alone } = this.#choices;
    return html`<label class="choice">
      <input type="checkbox" .checked=${alone} @change=${() => this.#choose({ alone: !alone })}>
      <span>Only the function ${this.session.entry?.name}: ${describeLength(link).text}
        <span class="muted">Leaves out other functions and passes, CHECK lines, and the IR section with its source lines.</span>
      </span></label>`;
  }

  #embedSection() {
    const offer = this.#offer;
    const { view } = this.#choices;
    if (!offer.link) return nothing;
    if (this.#snippets?.key[0] !== offer || this.#snippets.key[1] !== view) {
      // An embed shows no comparison, so the second text stays at home.
      const state = { ...offer.state, view, maximized: null, other: null, before: null, after: null };
      const element = elementSnippet(state, this.session.entry);
      this.#snippets = { key: [offer, view], element, iframe: iframeSnippet(state) };
    }
    const onView = (/** @type {Event} */ event) => this.#choose({ view: enteredValue(event) });
    return html`<section>
      <div class="bar"><h3>Embed in a page</h3>
        <select aria-label="View to embed" @change=${onView}>${Object.entries(VIEW_NAMES).map(
          ([id, name]) => html`<option value=${id} ?selected=${id === view}>${name}</option>`,
        )}</select></div>
      ${this.#field("Element", this.#snippets.element)}${this.#field("Iframe", this.#snippets.iframe)}
    </section>`;
  }

  #downloadSection() {
    const { contents, live, busy } = this.session;
    const { status, problem } = this.#download;
    const onScope = (/** @type {Event} */ event) =>
      this.#choose({ everyFunction: enteredValue(event) === "all" });
    return html`<section>
      <div class="bar"><h3>Download</h3>
        <select aria-label="What to download" ?hidden=${(contents?.functions.length ?? 0) < 2} @change=${onScope}>
          <option value="one">This function</option><option value="all">All functions</option>
        </select></div>
      <div class="bar">${EXPORTS.map(
        (
          item,
        ) => html`<button ?disabled=${item.format !== "html" && (busy || !live)} @click=${() => this.#save(item)}
          >${item.label}</button>`,
      )}</div>
      <p class="muted">The one-file HTML works offline, and holds the same text as the link.</p>
      ${status ? html`<p class="muted" role="status">${status}</p>` : nothing}
      ${problem ? html`<p class="error" role="alert">${problem}</p>` : nothing}
    </section>`;
  }
}

define("nextuse-share", Share);
