import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import { baseName, curveName, plural } from "./format.js";
import { kindColour, partKey } from "./grouping.js";
import { inlinedCalls } from "./inlined-calls.js";
import { failure, Panel } from "./panel.js";
import { linesOfFile } from "./source-files.js";
import { define } from "./view.js";

/** @import { Fill as Answer, FillGroup, FillKind, LineFill } from "../../wasm/api/types/fill.js" */

/** @typedef {FillGroup & { label: string, kind?: FillKind } & Partial<LineFill>} Group */

/** What takes registers at the inspected row, `by` "kind" or "line", the largest first. Children go beside its heading. */
export class Fill extends Panel {
  static properties = { by: {}, invites: { type: Boolean } };
  static styles = [
    ...Panel.styles,
    css`
      .group { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 8px; width: 100%; margin: 2px 0 0; padding: 3px 4px 6px; }
      .group { border: 0; border-radius: 0; text-align: left; background: linear-gradient(var(--colour) 0 0) 4px 100% / calc(var(--share) * (100% - 8px)) 3px no-repeat; }
      .group:hover, .group[aria-expanded="true"] { background-color: var(--raised); }
      .group code { grid-column: 1 / -1; font-size: 11px; }
    `,
  ];

  /** @type {Query<Answer>} */
  #fill = new Query(this);

  constructor() {
    super();
    this.by = "kind";
    /** Whether to ask for the source file, which only the page can take. */
    this.invites = false;
  }

  render() {
    const { live, focusRow: row, busy, bank } = this.session;
    const fill = this.#fill.want(
      [live, row, bank],
      live && row !== null ? () => live.ask("fill", { row, bank }) : null,
    );
    const unlocated = this.by === "line" && fill?.total && !fill.located;
    /** @type {Group[]} */
    const groups = (this.by === "line" && !unlocated ? fill?.lines : fill?.kinds) ?? [];
    const file = groups[0]?.file;
    const lacksSource = this.invites && file && !linesOfFile(this.state.sources, file);
    return html`<section aria-label="By ${this.by === "line" ? "source line" : "kind"}" aria-busy=${busy || this.#fill.pending}>
      <div class="bar"><h2>${fill ? this.#heading(fill) : "Registers"}</h2><slot></slot></div>
      ${failure(this.#fill)}
      ${unlocated ? html`<p class="muted">These have no source lines, so they are shown by kind. Compile with <code>-gline-tables-only</code>, or nvcc's <code>-lineinfo</code>, for lines.</p>` : nothing}
      ${lacksSource ? html`<p class="muted">Drop <button class="link" @click=${() => this.showEvidence("sources")}>${baseName(file)}</button> on the page to see these lines.</p>` : nothing}
      ${groups.slice(0, this.limit("groups")).map((group) => this.#group(group, group.size / (fill?.total || 1)))}
      ${this.more("groups", groups.length)}
    </section>`;
  }

  /**
   * The same figure as the chart's, and how much of it is spilled.
   * @param {Answer} fill
   */
  #heading({ total, spilled }) {
    const { result, filter } = this.session;
    const pressure = `${total} ${result ? curveName(result.curveOf(filter.bank)) : ""}`;
    return spilled ? html`${pressure}, <span class="error">${spilled} of them spilled</span>` : pressure;
  }

  /**
   * @param {Group} group
   * @param {number} share
   */
  #group(group, share) {
    const { label, kind, size, spilled, values, variable, calls = [], text: quoted } = group;
    const key = partKey(group);
    const open = key === this.session.part;
    return html`<button class="group" aria-expanded=${open} title=${group.file ?? nothing}
        .style=${`--share:${share};--colour:${kind ? kindColour(kind) : "var(--edge)"}`} @click=${() => this.session.togglePart(key)}>
        <span class="clip">${open ? "▾" : "▸"} ${label}${variable ? html` <b>${variable.label}</b>` : nothing}</span>
        <span>${spilled ? html`<span class="error">${spilled} spilled of</span> ` : nothing}<b title=${plural(size, "register")}>${size}</b></span>
        ${quoted ? html`<code class="clip muted">${quoted}</code>` : nothing}
      </button>
      ${open ? [inlinedCalls(this, key, calls), this.valueTable(key, values)] : nothing}`;
  }
}

define("nextuse-fill", Fill);
