import { html, nothing } from "lit";
import { Query } from "../state/query.js";
import { bankName, plural } from "../views/format.js";
import { failure, Panel } from "../views/panel.js";
import { define } from "../views/view.js";

/** @import { Cut, Occupancy } from "../../wasm/api/types/budget.js" */

/** Where registers must be cut for the next step in waves, and what could give way there. */
export class Stretches extends Panel {
  /** @type {Query<Occupancy>} */
  #occupancy = new Query(this);
  /** The stretch whose values are listed. */
  #open = 0;

  render() {
    const { live, verdict, busy, settings } = this.session;
    const occupancy = this.#occupancy.want(
      [live, JSON.stringify(settings)],
      live?.outline.rowCount && verdict?.waves ? () => live.ask("occupancy", settings) : null,
    );
    const next = occupancy?.next;
    return html`<div role="region" aria-label="Occupancy" aria-busy=${busy || this.#occupancy.pending}>
      ${failure(this.#occupancy)}
      ${next ? [html`<section><h2>Next step in occupancy</h2><p>${next.message}</p></section>`, next.cuts.map((cut) => this.#cut(cut))] : nothing}
    </div>`;
  }

  /** @param {Cut} cut */
  #cut({ bank, limit, stretchCount, stretches }) {
    const open = Math.min(this.#open, stretches.length - 1);
    const stretch = stretches[open];
    const show = (/** @type {number} */ i) => {
      this.#open = i;
      this.requestUpdate();
    };
    const tryBudget = () => this.session.store.set({ budget: { ...this.state.budget, [bank]: limit } });
    return html`<section>
      <div class="bar">
        <h2>Over ${limit} <span class=${this.tint(bank)}>${bankName(bank)}s</span></h2>
        <button @click=${tryBudget}>Try ${limit} as a budget</button>
      </div>
      <table aria-label="Stretches over the limit">
        <thead><tr><th>Lines</th><th class="number">Pressure</th><th class="number">Live-through</th></tr></thead>
        <tbody>${stretches.map(
          (
            { firstLine, lastLine, need, peakRow, idleWeight },
            i,
          ) => html`<tr data-row=${peakRow} aria-current=${i === open} @click=${() => show(i)}>
            <td><button class="link">${firstLine}${lastLine > firstLine ? `–${lastLine}` : ""}</button></td>
            <td class="number">${need}</td><td class="number">${idleWeight}</td></tr>`,
        )}</tbody>
      </table>
      ${stretchCount > stretches.length ? html`<p class="muted">The highest ${stretches.length} of ${stretchCount}.</p>` : nothing}
      ${
        stretch?.idleCount
          ? html`<h3>${plural(stretch.idleCount, "value")} live through lines ${stretch.firstLine}–${stretch.lastLine} and not used there</h3>
            ${this.valueTable(bank, stretch.idle)}
            <p class="muted" ?hidden=${stretch.idle.length === stretch.idleCount}>The widest ${stretch.idle.length} of ${stretch.idleCount}.</p>`
          : nothing
      }
    </section>`;
  }
}

define("nextuse-stretches", Stretches);
