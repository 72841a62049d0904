import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { describeLength } from "../../wasm/api/permalink.js";
import { describeLeftOut } from "../../wasm/api/shareable.js";
import { canFollow } from "../documents/steps.js";
import { VIEW_NAMES } from "../embed/views.js";
import { common } from "../views/theme.js";
import { define, enteredValue, View } from "../views/view.js";
import { copyText } from "./clipboard.js";
import { coreExport, EXPORTS, oneFileHtml, saveFile } from "./downloads.js";
import { attachments, lengthOf, usuallyWithheld } from "./offer.js";
import { BEYOND_THE_FUNCTION, cutterOf, prepareOffer } from "./prepare.js";
import { elementSnippet, iframeSnippet, markdownLink } from "./snippets.js";
import { shareStyles } from "./styles.js";

/** @import { DocumentManager } from "../documents/document-manager.js" */
/** @import { Key, State } from "../state/store.js" */
/** @import { Extent, Offer } from "./prepare.js" */

/** A field shows no more than this, since laying out megabytes takes seconds. Its button copies all. */
const LONGEST_FIELD = 100_000;
/** A function that has the input to itself is offered alone only if its link is this much shorter. */
const WORTHWHILE_PART = 0.9;
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/** @param {Offer | null} offer */
const linkOf = (offer) => offer?.fragment && location.href.split("#")[0] + offer.fragment;

/**
 * @param {unknown} label
 * @param {boolean} isTicked
 * @param {() => void} onChange
 */
const tickBox = (label, isTicked, onChange) =>
  html`<label class="choice"><input type="checkbox" .checked=${live(isTicked)} @change=${onChange}><span>${label}</span></label>`;

/** The Share button and its dialog. */
export class Share extends View {
  static styles = [common, shareStyles];

  /** @type {State | null} What the dialog is about; null while it is closed. */
  #snapshot = null;
  /** @type {Extent} */
  #extent = { withheld: [], lines: "analysed" };
  /** @type {Offer | null} For that extent; null until it is ready. */
  #offer = null;
  /** @type {{ analysed?: Offer, function?: Offer }} What the tick boxes would give. */
  #options = {};
  /** @type {import("../../wasm/api/shareable.js").Cutter | undefined} */
  #cut;
  #choices = { view: "table", everyFunction: false };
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

  async #open() {
    const { state } = this;
    const maximized = state.maximized && Object.hasOwn(VIEW_NAMES, state.maximized) ? state.maximized : null;
    this.#snapshot = state;
    this.#choices = { view: maximized ?? state.view, everyFunction: false };
    this.#copyStatus = "";
    this.#download = { status: "", problem: "" };
    this.#options = {};
    this.#cut = cutterOf(this.session.engine);
    if (state.mir.trim()) this.#share({ withheld: usuallyWithheld(state), lines: "analysed" });
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector("dialog")?.showPopover();
  }

  /**
   * Makes the link, copies it, and puts it into the address.
   * @param {Extent} extent
   */
  async #share(extent) {
    const { state, entry, busy, engine } = this.session;
    const cut = this.#cut ?? cutterOf(engine);
    const prepare = (/** @type {Extent["lines"]} */ lines) =>
      prepareOffer(state, busy ? undefined : entry, { ...extent, lines }, cut);
    const isWanted = () => this.#extent === extent && this.#snapshot === state;
    this.#extent = extent;
    this.#offer = null;
    this.#copyStatus = "";
    this.requestUpdate();
    const preparing = prepare(extent.lines);
    this.#copy(
      "Link",
      preparing.then((offer) => (isWanted() && linkOf(offer)) || ""),
    );
    const offer = await preparing;
    if (!isWanted()) return;
    this.#offer = offer;
    this.#documents.showLink(offer);
    this.requestUpdate();
    for (const lines of /** @type {const} */ (["analysed", "function"])) {
      const option = lines === extent.lines ? offer : await prepare(lines);
      if (!isWanted()) return;
      this.#options[lines] = option;
      this.requestUpdate();
    }
  }

  #close() {
    if (this.renderRoot.querySelector("dialog:focus-within")) this.find(".open").focus();
    this.#snapshot = this.#offer = this.#snippets = null;
    this.#options = {};
    this.#cut = undefined;
    this.requestUpdate();
  }

  /**
   * @param {string} label
   * @param {Promise<string>} text If it comes to nothing, the clipboard is left alone.
   */
  async #copy(label, text) {
    try {
      await copyText(text.then((content) => content || Promise.reject(new Error("nothing to copy"))));
      this.#copyStatus = `${label} copied.`;
    } catch {
      if (!(await text)) return;
      this.#uncopied = label;
      this.#copyStatus = "The browser refused to copy. Select the text and copy it yourself.";
    }
    this.requestUpdate();
  }

  /** @param {Partial<{ view: string, everyFunction: boolean }>} changes */
  #choose(changes) {
    Object.assign(this.#choices, changes);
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
          ? { pieces: [await oneFileHtml(/** @type {State} */ (this.#offer?.state))], diagnostics: [] }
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
    if (!this.state.mir.trim()) return html`<section>${title}<p>There is nothing to share.</p></section>`;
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
      <button aria-label="Copy: ${label}" @click=${() => this.#copy(label, Promise.resolve(text))}>Copy</button>
    </div>`;
  }

  #links() {
    const offer = this.#offer;
    const link = linkOf(offer);
    if (!offer) return html`<p class="muted" aria-busy="true">Making the link…</p>`;
    if (!link) return html`<p class="warning">${offer.problem}</p>`;
    const markdown = markdownLink(link, this.session.entry);
    const [plain, marked] = [describeLength(link), describeLength(markdown)];
    return html`${this.#field("Link", link)}${this.#field("Markdown link", markdown)}
      <p class=${marked.fits ? "muted" : "warning"}>
        The link is ${plain.text}. ${plain.fits && !marked.fits ? `As Markdown it is ${marked.text}.` : ""}
        ${marked.fits ? "" : "The one-file HTML below can be attached instead."}
      </p>
      <p class="muted" ?hidden=${canFollow(offer.state ?? {})}>
        With so long an input, the address bar does not follow the view: press Share again for a link to another.
      </p>
      <p class="muted" ?hidden=${!LOCAL_HOST.test(location.hostname)}>
        This page is served from your own machine, so others can open the one-file HTML, but not its links.
      </p>`;
  }

  /** Names every text that goes along, and lets the user choose. */
  #holdings() {
    const { withheld, lines } = this.#extent;
    const { problem } = this.#documents.current;
    const attachment = (/** @type {{ key: Key, name: string }} */ { key, name }) => {
      const isBeyond = lines === "function" && BEYOND_THE_FUNCTION.includes(key);
      const goes = !withheld.includes(key) && !isBeyond;
      return tickBox(name, goes, () =>
        this.#share({
          withheld: goes ? [...withheld, key] : withheld.filter((other) => other !== key),
          lines: isBeyond ? "analysed" : lines,
        }),
      );
    };
    const shared = this.#offer?.state;
    const amount =
      shared?.mir === this.state.mir ? "all" : lines === "function" ? "one function" : "what is analysed";
    return html`<div role="group" aria-label="What the link holds" aria-busy=${!this.#offer || !this.#options.function}>
      ${
        shared &&
        html`<p>The link holds the view, your settings and ${amount} of ${shared.name ?? "the input"}, ${lengthOf(shared.mir)}.
          <span class="muted">No server sees it.</span></p>`
      }
      ${problem ? html`<p class="warning">That input came from a damaged link, and this one will not say so.</p>` : nothing}
      ${attachments(this.state).map(attachment)}${this.#restChoice()}${this.#functionChoice()}
    </div>`;
  }

  /**
   * @param {unknown} label
   * @param {Extent["lines"]} lines
   */
  #linesChoice(label, lines) {
    const isTicked = this.#extent.lines === lines;
    return tickBox(label, isTicked, () =>
      this.#share({ ...this.#extent, lines: isTicked ? "analysed" : lines }),
    );
  }

  #restChoice() {
    const { analysed } = this.#options;
    const leftOut = analysed?.packing ? describeLeftOut(analysed.packing) : analysed && "all of the input";
    if (!leftOut && this.#extent.lines !== "whole") return nothing;
    return this.#linesChoice(`The rest${leftOut ? `: ${leftOut}` : ""}`, "whole");
  }

  #functionChoice() {
    const { analysed, function: alone } = this.#options;
    const link = linkOf(alone ?? null);
    const isWorthIt =
      (this.session.contents?.functions.length ?? 0) > 1 ||
      (link?.length ?? 0) < WORTHWHILE_PART * (linkOf(analysed ?? null)?.length ?? Infinity);
    if (!link || !(isWorthIt || this.#extent.lines === "function")) return nothing;
    const { entry } = this.session;
    return this.#linesChoice(
      html`Only the function ${entry?.demangled ?? entry?.name}: ${describeLength(link).text}
        <span class="muted">With the functions that it calls, and no other pass or CHECK line. The verdict stays the same.</span>`,
      "function",
    );
  }

  #embedSection() {
    const offer = this.#offer;
    const { view } = this.#choices;
    if (!offer?.state || !offer.fragment) return nothing;
    const views = Object.entries(VIEW_NAMES).filter(
      ([id]) => id !== "kernels" || id === view || this.session.hasManyKernels,
    );
    if (this.#snippets?.key[0] !== offer || this.#snippets.key[1] !== view) {
      const state = { ...offer.state, view, maximized: null };
      this.#snippets = { key: [offer, view], element: elementSnippet(state), iframe: iframeSnippet(state) };
    }
    const { element, iframe } = this.#snippets;
    const onView = (/** @type {Event} */ event) => this.#choose({ view: enteredValue(event) });
    return html`<section>
      <div class="bar"><h3>Embed in a page</h3>
        <select aria-label="View to embed" @change=${onView}>${views.map(
          ([id, name]) => html`<option value=${id} ?selected=${id === view}>${name}</option>`,
        )}</select></div>
      ${this.#field("Element", element)}
      ${iframe ? this.#field("Iframe", iframe) : html`<p class="warning">The input is too long for an iframe's address.</p>`}
      <p class="muted">For HTML or Markdown. An embed holds what the link holds.</p>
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
        ) => html`<button ?disabled=${item.format === "html" ? !this.#offer?.state : !canWrite} @click=${() => this.#save(item)}
          >${item.label}</button>`,
      )}</div>
      <p class="muted">The one-file HTML works offline, and holds what the link holds.</p>
      ${status ? html`<p class="muted" role="status">${status}</p>` : nothing}
      ${problem ? html`<p class="error" role="alert">${problem}</p>` : nothing}
    </section>`;
  }
}

define("nextuse-share", Share);
