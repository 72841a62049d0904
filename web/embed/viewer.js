import { css, html, nothing } from "lit";
import { encodeFragment, encodeSource, LinkError, LONGEST_ADDRESS } from "../../wasm/api/permalink.js";
import "../views/chart.js";
import { curveName, distanceMeaning, distanceText } from "../views/format.js";
import "../views/graph.js";
import { HEADER_HEIGHT, ROW_HEIGHT } from "../views/grid.js";
import "../views/inspector.js";
import "../views/matrix.js";
import "../views/table.js";
import { common, tokens } from "../views/theme.js";
import { define, View } from "../views/view.js";
import "../views/verdict.js";
import "../workbench/notices.js";
import "./kernels.js";
import { VIEW_NAMES } from "./views.js";

/** @import { State } from "../state/store.js" */

const PAGE = new URL("index.html", import.meta.url).href;
/** A longer text is compressed again only when the link is about to be used. */
const LONGEST_FOLLOWED_TEXT = 50_000;
const TALLEST_GRID = HEADER_HEIGHT + 16 * ROW_HEIGHT;
/** For a horizontal scroll bar. */
const GRID_SLACK = 12;
/** @type {Record<string, number>} */
const HEIGHTS = { graph: 420, chart: 260, inspector: TALLEST_GRID, kernels: TALLEST_GRID };

/**
 * Counts without code have only a verdict.
 * @param {import("../state/session.js").Session} session
 */
const viewOf = ({ result, state: { view } }) =>
  result?.outline.rowCount === 0 && view !== "kernels" ? "verdict" : view;

/** One view of a session at a time, for the element and the iframe. Given a height, it fills it. */
export class Viewer extends View {
  static styles = [
    tokens,
    common,
    css`
      :host { display: flex; flex-direction: column; box-sizing: border-box; overflow: clip; isolation: isolate; }
      :host { background: var(--surface); border: 1px solid var(--line); border-radius: 6px; }
      .bar { display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: center; padding: 5px 10px; font-size: 12px; background: var(--raised); }
      .top { border-bottom: 1px solid var(--line); }
      .bottom { flex-wrap: nowrap; border-top: 1px solid var(--line); }
      .bottom p { flex: 1; }
      .name { font: 600 12px var(--mono); max-width: 100%; }
      .peak { color: inherit; }
      .views { display: flex; flex-wrap: wrap; gap: 2px; margin-left: auto; }
      .views button { padding: 0 6px; }
      .views button[aria-pressed="false"] { border-color: transparent; background: none; color: var(--muted); }
      a { color: var(--accent); white-space: nowrap; }
      .body { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); height: var(--nextuse-height, var(--fitting)); }
      .body { flex: auto; min-height: 0; }
      nextuse-verdict { overflow: auto; }
      nextuse-notices { flex: none; max-height: none; }
      nextuse-inspector { overflow: hidden; scrollbar-gutter: stable; }
      nextuse-inspector:focus-within { overflow: auto; }
      .body:focus-within + .bottom .hint { display: none; }
    `,
  ];

  /** @type {string | null} Where the text came from, for when it is too long for a link. */
  source = null;
  /** @type {{ state: State, href: string | null } | null} */
  #link = null;

  /** @param {boolean} force */
  #refreshLink(force) {
    const { state } = this;
    const isStale = this.#link?.state !== state;
    if (
      !isStale ||
      (!force && this.#link?.state.mir === state.mir && state.mir.length > LONGEST_FOLLOWED_TEXT)
    )
      return;
    const fallback = this.source && PAGE + encodeSource(this.source, state);
    try {
      const href = PAGE + encodeFragment(state);
      this.#link = { state, href: href.length > LONGEST_ADDRESS ? fallback : href };
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.#link = { state, href: fallback };
    }
  }

  /** @param {Event} event */
  #beforeOpening(event) {
    this.#refreshLink(true);
    if (this.#link?.href) /** @type {HTMLAnchorElement} */ (event.currentTarget).href = this.#link.href;
  }

  /** @param {Event} event The inspector has the evidence for any claim. A chart's peak stays on the chart. */
  #onEvidence(event) {
    event.stopPropagation();
    if (viewOf(this.session) === "verdict") this.session.store.set({ view: "inspector" });
  }

  render() {
    const { session } = this;
    const { result, busy } = session;
    const view = viewOf(session);
    const gridHeight = HEADER_HEIGHT + Math.max(2, result?.outline.rowCount ?? 0) * ROW_HEIGHT + GRID_SLACK;
    const scrolls =
      view === "inspector" ||
      (view !== "verdict" && !HEIGHTS[view] && gridHeight > TALLEST_GRID + GRID_SLACK);
    const height = HEIGHTS[view] ?? Math.min(gridHeight, TALLEST_GRID + GRID_SLACK);
    const onGo = (/** @type {CustomEvent<number>} */ { detail }) =>
      session.store.set({ line: detail, offset: 0 });
    this.#refreshLink(false);
    const href = this.#link?.href;
    return html`
      ${result ? this.#heading(result) : nothing}
      <nextuse-notices .session=${session} @go=${onGo}></nextuse-notices>
      <div class="body" ?hidden=${!result && !busy} .style=${`--fitting:${view === "verdict" ? "auto" : `${height}px`}`}
        @evidence=${this.#onEvidence}>
        ${this.#view()}
      </div>
      <div class="bar bottom">
        <p class="clip">${this.#selection() ?? html`<span class="hint muted" ?hidden=${!scrolls}>Click to scroll</span>`}</p>
        ${
          href
            ? html`<a href=${href} target="_blank" rel="noopener" @pointerdown=${this.#beforeOpening}
              @focus=${this.#beforeOpening}>Open in nextuse</a>`
            : nothing
        }
      </div>`;
  }

  /** @param {import("../state/result.js").Result} result */
  #heading({ outline, curves }) {
    const { session } = this;
    const shown = viewOf(session);
    const showsCode = shown !== "verdict" && shown !== "kernels";
    const views = Object.entries(VIEW_NAMES).filter(
      ([view]) => view !== "kernels" || view === shown || session.hasManyKernels,
    );
    return html`<div class="bar top">
      <span class="name clip" ?hidden=${shown === "kernels"}>${outline.demangled ?? outline.name}</span>
      <span class="muted" ?hidden=${!showsCode}>${outline.pass ? `${outline.pass}, ` : ""}${outline.model} model</span>
      ${curves.map(
        (
          curve,
        ) => html`<button class="link peak" title="Go to the peak" ?hidden=${shown === "chart" || !showsCode} @click=${() => session.select(curve.peakRow)}>
          <span class=${this.tint(curve.bank)}>${curveName(curve)}</span> peak <b>${curve.peak}</b></button>`,
      )}
      <div class="views" role="group" aria-label="View">${views.map(
        ([view, name]) =>
          html`<button aria-pressed=${view === shown} @click=${() => session.store.set({ view })}>${name}</button>`,
      )}</div>
    </div>`;
  }

  #view() {
    const { session } = this;
    const view = viewOf(session);
    switch (view) {
      case "kernels":
        return html`<nextuse-embedded-kernels .session=${session}></nextuse-embedded-kernels>`;
      case "verdict":
        return html`<nextuse-verdict .session=${session}></nextuse-verdict>`;
      case "matrix":
        return html`<nextuse-matrix passive .session=${session}></nextuse-matrix>`;
      case "graph":
        return html`<nextuse-graph passive .session=${session}></nextuse-graph>`;
      case "chart":
        return html`<nextuse-chart .session=${session}></nextuse-chart>`;
      case "inspector":
        return html`<nextuse-inspector tabindex="0" .session=${session}></nextuse-inspector>`;
      default:
        return html`<nextuse-table passive .session=${session}></nextuse-table>`;
    }
  }

  /** The selected register's distance, in a line. */
  #selection() {
    const { result, focusRow, explanation, registerId } = this.session;
    const { register, subregister } = this.state;
    if (!result || focusRow === null || register === null || explanation.pending) return null;
    if (registerId === null) return `This function has no register ${register}.`;
    const { lines } = result.profile;
    const use = explanation.value;
    const subject = `${register}${subregister ? `.${subregister}` : ""} at line ${lines[focusRow]}`;
    if (!use) return `${subject}: not live`;
    const where = use.useRow === null ? "" : `, next used at line ${lines[use.useRow]}`;
    return html`<span title=${distanceMeaning(use)}>${subject}: distance ${distanceText(use)}${where}</span>`;
  }
}

define("nextuse-viewer", Viewer);
