import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { describeLength, encodeFragment, LinkError } from "../../wasm/api/permalink.js";
import { canFollow } from "../documents/steps.js";
import { VIEW_NAMES } from "../embed/views.js";
import { Query } from "../state/query.js";
import { ATTACHED_KEYS, isSet } from "../state/store.js";
import { common } from "../views/theme.js";
import { define, enteredValue, View } from "../views/view.js";
import { shownFunctionAlone } from "./alone.js";
import { coreExport, EXPORTS, oneFileHtml, saveFile } from "./downloads.js";
import { asShown, attachments, lengthOf, usuallyWithheld, withhold } from "./offer.js";
import { elementSnippet, iframeSnippet, markdownLink } from "./snippets.js";
import { shareStyles } from "./styles.js";

/** @import { DocumentManager } from "../documents/document-manager.js" */
/** @import { Key, State } from "../state/store.js" */

/**
 * A state to be shared. Without a link, `problem` says why.
 * @typedef {{ state: State, fragment?: string, link?: string, problem?: string }} Offer
 */

/** A field shows no more than this, since laying out megabytes takes seconds. Its button copies all. */
const LONGEST_FIELD = 100_000;
/** @type {Key[]} */
const TABLE_KEYS = ["files", "otherFiles", "other"];
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/**
 * @param {State} state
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

/** The Share button and its dialog. */
export class Share extends View {
  static styles = [common, shareStyles];

  /** @type {State | null} What the dialog is about; null while it is closed. */
  #snapshot = null;
  /** @type {Key[]} The texts that stay at home. */
  #withheld = [];
  /** @type {Offer | null} */
  #whole = null;
  /** @type {Query<Offer>} */
  #alone = new Query(this);
  #choices = { alone: false, view: "table", everyFunction: false };
  /** @type {{ key: unknown[], element: string, iframe: string | null } | null} */
  #snippets = null;
  #copyStatus = "";
  /** The label of a field that must be copied by hand, and so is shown whatever its length. */
  #uncopied = "";
  #download = { status: "", problem: "" };

  #documents;

  /** @param {DocumentManager} documents */
  constructor(documents) {
    super();
    this.#documents = documents;
  }

  get #offer() {
    return /** @type {Offer} */ ((this.#choices.alone && this.#alone.value) || this.#whole);
  }

  async #open() {
    const { state } = this;
    const maximized = state.maximized && Object.hasOwn(VIEW_NAMES, state.maximized) ? state.maximized : null;
    this.#snapshot = state;
    this.#choices = { alone: false, view: maximized ?? state.view, everyFunction: false };
    this.#copyStatus = "";
    this.#download = { status: "", problem: "" };
    this.#offerWithout(usuallyWithheld(state));
    await this.updateComplete;
    this.renderRoot.querySelector("dialog")?.showPopover();
  }

  /**
   * Makes the link, copies it, and puts it into the address.
   * @param {Key[]} withheld
   */
  #offerWithout(withheld) {
    const { state, entry, busy } = this.session;
    this.#withheld = withheld;
    this.#choices.alone = false;
    this.#whole = state.mir.trim()
      ? offerOf(withhold(entry && !busy ? asShown(state, entry) : state, withheld))
      : null;
    if (this.#whole?.link) this.#copy("Link", this.#whole.link);
    if (this.#whole?.fragment) this.#documents.showLink(this.#whole.fragment, withheld);
    this.requestUpdate();
  }

  #close() {
    if (this.renderRoot.querySelector("dialog:focus-within")) this.find(".open").focus();
    this.#snapshot = this.#whole = this.#snippets = null;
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
      const { pieces, diagnostics } =
        format === "html"
          ? { pieces: [await oneFileHtml(this.#offer.state)], diagnostics: [] }
          : await coreExport(session, format, everyFunction);
      saveFile(pieces, (!everyFunction && session.entry?.name) || "nextuse", ending);
      const errors = diagnostics.filter(({ severity }) => severity === "error");
      const told = errors
        .slice(0, 3)
        .map(({ line, message }) => (line ? `line ${line}: ${message}` : message));
      const problem = `${label} was written without the functions that have errors: ${told.join("; ")}`;
      this.#download = { status: "", problem: errors.length ? problem : "" };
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
    if (this.#snapshot && this.#snapshot !== this.state) this.#close();
    const { session } = this;
    const whole = this.#whole;
    const ask = async () => {
      const state = whole && (await shownFunctionAlone(session, whole.state));
      return state && offerOf(state);
    };
    this.#alone.want([whole, session.live], whole && !session.busy ? ask : null);
  }

  render() {
    const onToggle = (/** @type {ToggleEvent} */ event) => event.newState === "closed" && this.#close();
    return html`
      <button class="open" aria-haspopup="dialog" title="Copy a link, embed or download" @click=${this.#open}>Share</button>
      ${this.#snapshot ? html`<dialog popover aria-label="Share" @beforetoggle=${onToggle}>${this.#sections()}</dialog>` : nothing}`;
  }

  #sections() {
    const title = html`<div class="bar"><h2>Share</h2><span role="status">${this.#copyStatus}</span>
      <button autofocus @click=${() => this.find("dialog").hidePopover()}>Close</button></div>`;
    if (!this.#whole) return html`<section>${title}<p>There is no text to share.</p></section>`;
    return html`<section>${title}${this.#links()}${this.#holdings()}</section>${this.#embedSection()}${this.#downloadSection()}`;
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

  #links() {
    const { link, problem } = this.#offer;
    if (!link)
      return html`<p class="warning">${problem} The one-file HTML below can be attached instead.</p>`;
    const markdown = markdownLink(link, this.session.entry);
    const [plain, marked] = [describeLength(link), describeLength(markdown)];
    return html`${this.#field("Link", link)}${this.#field("Markdown link", markdown)}
      <p class=${marked.fits ? "muted" : "warning"}>
        The link is ${plain.text}. ${plain.fits && !marked.fits ? `As Markdown it is ${marked.text}.` : ""}
        ${marked.fits ? "" : "The one-file HTML below can be attached instead."}
      </p>
      <p class="muted" ?hidden=${canFollow(this.#offer.state)}>
        With so long a text, the address bar does not follow the view: press Share again for a link to another.
      </p>
      <p class="muted" ?hidden=${!LOCAL_HOST.test(location.hostname)}>
        This page is served from your own machine, so others can open the one-file HTML, but not its links.
      </p>`;
  }

  /** Names every text that goes along, and lets the user choose. */
  #holdings() {
    const { alone } = this.#choices;
    const { problem } = this.#documents.current;
    const choice = (/** @type {{ key: Key, name: string }} */ { key, name }) => {
      const isWithheld = this.#withheld.includes(key);
      const toggle = () =>
        this.#offerWithout(
          isWithheld ? this.#withheld.filter((other) => other !== key) : [...this.#withheld, key],
        );
      return html`<label class="choice"><input type="checkbox" .checked=${live(!isWithheld && !alone)} @change=${toggle}>${name}</label>`;
    };
    return html`<div role="group" aria-label="What the link holds">
      <p>The link holds the view and ${alone ? "one function of" : "all of"} the text in the editor, ${lengthOf(this.#offer.state.mir)}.
        <span class="muted">No server sees it.</span></p>
      ${problem ? html`<p class="warning">That text came from a damaged link, and this one will not say so.</p>` : nothing}
      ${attachments(this.state).map(choice)}${this.#aloneChoice()}
    </div>`;
  }

  #aloneChoice() {
    const link = this.#alone.value?.link;
    if (!link || link.length >= (this.#whole?.link?.length ?? Infinity)) return nothing;
    const { alone } = this.#choices;
    return html`<label class="choice">
      <input type="checkbox" .checked=${live(alone)} @change=${() => this.#choose({ alone: !alone })}>
      <span>Only the function ${this.session.entry?.name}: ${describeLength(link).text}
        <span class="muted">Leaves out other functions and passes, CHECK lines, and the IR section with its source lines.</span>
      </span></label>`;
  }

  #embedSection() {
    const offer = this.#offer;
    const { view } = this.#choices;
    if (!offer.link) return nothing;
    // An element has room for one text, but an iframe's address can hold all that the table is made of.
    const framed = view === "kernels" ? TABLE_KEYS.filter((key) => isSet(offer.state, key)) : [];
    const views = Object.entries(VIEW_NAMES).filter(
      ([id]) => id !== "kernels" || id === view || this.session.hasManyKernels,
    );
    if (this.#snippets?.key[0] !== offer || this.#snippets.key[1] !== view) {
      const without = (/** @type {Key[]} */ keys) => ({
        ...withhold(offer.state, keys),
        view,
        maximized: null,
      });
      const element = elementSnippet(without(ATTACHED_KEYS));
      const iframe = iframeSnippet(without(ATTACHED_KEYS.filter((key) => !framed.includes(key))));
      this.#snippets = { key: [offer, view], element, iframe };
    }
    const { element, iframe } = this.#snippets;
    const onView = (/** @type {Event} */ event) => this.#choose({ view: enteredValue(event) });
    return html`<section>
      <div class="bar"><h3>Embed in a page</h3>
        <select aria-label="View to embed" @change=${onView}>${views.map(
          ([id, name]) => html`<option value=${id} ?selected=${id === view}>${name}</option>`,
        )}</select></div>
      ${this.#field("Element", element)}
      ${iframe ? this.#field("Iframe", iframe) : html`<p class="warning">The text is too long for an iframe's address.</p>`}
      <p class="muted">For HTML or Markdown. An embed holds the main text and your choices. It leaves out the tabs beside the
        grid${attachments(this.state).length ? ", and the texts attached to this one" : ""}.
        ${framed.length ? "The iframe's table does hold the other files of the link, with all their text." : ""}</p>
    </section>`;
  }

  #downloadSection() {
    const { contents, result, busy } = this.session;
    const canWrite = !busy && (this.#choices.everyFunction || result);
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
        ) => html`<button ?disabled=${item.format !== "html" && !canWrite} @click=${() => this.#save(item)}
          >${item.label}</button>`,
      )}</div>
      <p class="muted">The one-file HTML works offline, and holds the same texts as the link.</p>
      ${status ? html`<p class="muted" role="status">${status}</p>` : nothing}
      ${problem ? html`<p class="error" role="alert">${problem}</p>` : nothing}
    </section>`;
  }
}

define("nextuse-share", Share);
