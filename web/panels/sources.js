import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import { bankName, sourceText } from "../views/format.js";
import { failure, Panel } from "../views/panel.js";
import { define } from "../views/view.js";

/** @import { SourceGroup, SourceGroups } from "../../wasm/api/types/budget.js" */

/** What takes registers at the inspected row, by the source line that made it. */
export class Sources extends Panel {
  static styles = [
    ...Panel.styles,
    css`
      .group { display: flex; width: 100%; gap: 8px; align-items: center; border: 0; padding: 0 4px; text-align: left; }
      .group { background: linear-gradient(var(--heat) 0 0) 0 100% / var(--share) 3px no-repeat; border-radius: 0; }
    `,
  ];

  /** @type {Query<SourceGroups>} */
  #groups = new Query(this);
  #open = 0;

  render() {
    const { live, focusRow, busy, bank } = this.session;
    const answer = this.#groups.want(
      [live, focusRow],
      live && focusRow !== null ? () => live.ask("sources", focusRow) : null,
    );
    if (focusRow === null) return html`<p class="empty">No instruction to inspect.</p>`;
    const groups = answer?.located
      ? answer.groups.filter((group) => !this.session.filter.bank || group.weight[bank])
      : [];
    const most = groups.reduce((greatest, group) => Math.max(greatest, group.weight[bank] ?? 0), 1);
    return html`<section aria-label="By source line" aria-busy=${busy || this.#groups.pending}>
      <h2>In registers at ${this.session.row === null ? "the peak, " : ""}${this.lineLink(focusRow, "line ")}</h2>
      ${failure(this.#groups)}
      <p class="muted" ?hidden=${answer?.located !== false}>
        No value here has a source location. Compile with <code>-gline-tables-only</code> or <code>-g</code>, and keep the
        IR section of a .mir file.
      </p>
      ${groups.slice(0, this.limit("groups")).map((group, i) => this.#group(group, i, (group.weight[bank] ?? 0) / most))}
      ${this.more("groups", groups.length)}
    </section>`;
  }

  /**
   * @param {SourceGroup} group
   * @param {number} index
   * @param {number} share
   */
  #group({ file, line, weight, values }, index, share) {
    const open = index === this.#open;
    const toggle = () => {
      this.#open = open ? -1 : index;
      this.requestUpdate();
    };
    const banks = this.session.result?.banks.filter((bank) => weight[bank]) ?? [];
    return html`<button class="group" aria-expanded=${open} title=${file ?? nothing} .style=${`--share:${100 * share}%`} @click=${toggle}>
        <span class="grow clip mono">${open ? "▾" : "▸"} ${file === null ? "No location" : sourceText({ file, line: line ?? 0, column: 0 })}</span>
        ${banks.map((bank) => html`<b class=${this.tint(bank)}>${weight[bank]} ${bankName(bank)}</b>`)}
      </button>
      ${open ? this.valueTable("values", values) : nothing}`;
  }
}

define("nextuse-sources", Sources);
