import { html, nothing } from "lit";
import { bankName, plural } from "../views/format.js";
import { failure, Panel } from "../views/panel.js";
import { define, enteredValue } from "../views/view.js";

/** @import { Cut, Occupancy as Answer } from "../../wasm/api/types/budget.js" */

/** Waves per SIMD at the peak, and what it would take to get more. */
export class Occupancy extends Panel {
  /** Kept, so that a choice which the core refuses can be taken back. @type {NonNullable<Answer["cpus"]>} */
  #cpus = [];
  /** The stretch whose values are listed. */
  #open = 0;

  render() {
    const { result, occupancy, busy } = this.session;
    if (!result?.outline.banks.includes("vgpr"))
      return html`<p class="empty">Occupancy is known for AMDGPU functions only.</p>`;
    const answer = occupancy.value;
    this.#cpus = answer?.cpus ?? this.#cpus;
    return html`<div role="region" aria-label="Occupancy" aria-busy=${busy || occupancy.pending}>
      <section>
        ${this.#choices(result.outline.cpu, answer)}
        ${failure(occupancy)}
        ${answer?.waves ? html`<p><span class="figure">≤ ${plural(answer.waves, "wave")}</span> per SIMD</p>` : nothing}
        <p class=${answer?.fits === false ? "error" : "muted"}>${answer?.message}</p>
      </section>
      ${answer?.next ? html`<section><h2>Next step</h2><p>${answer.next.message}</p></section>` : nothing}
      ${answer?.next?.cuts.map((cut) => this.#cut(cut))}
    </div>`;
  }

  /**
   * @param {string | null} named The input's CPU.
   * @param {Answer | null} answer
   */
  #choices(named, answer) {
    const { store } = this.session;
    const sizes = this.#cpus.find(({ name }) => name === (answer?.cpu ?? this.state.cpu))?.waveSizes ?? [];
    return html`<div class="bar">
      <label>CPU <select aria-label="CPU" @change=${(/** @type {Event} */ event) => store.set({ cpu: enteredValue(event) || null, wave: null })}>
        <option value="" .selected=${!this.state.cpu}>${named ? `${named} (from the input)` : "Choose…"}</option>
        ${this.#cpus.map(({ name }) => html`<option .selected=${name === this.state.cpu}>${name}</option>`)}
      </select></label>
      <label ?hidden=${sizes.length < 2}>Wave size
        <select aria-label="Wave size" @change=${(/** @type {Event} */ event) => store.set({ wave: Number(enteredValue(event)) })}>
          ${sizes.map((size) => html`<option .selected=${size === answer?.waveSize}>${size}</option>`)}
        </select></label>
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
    const tryBudget = () =>
      this.session.store.set({ budget: { ...this.state.budget, [bank]: limit }, panel: "budget" });
    return html`<section>
      <div class="bar">
        <h2>Over ${limit} <span class=${this.tint(bank)}>${bankName(bank)}s</span></h2>
        <button @click=${tryBudget}>Try ${limit} as a budget</button>
      </div>
      <table aria-label="Stretches over the limit">
        <thead><tr><th>Lines</th><th class="number">Need</th><th class="number">Held but unused</th></tr></thead>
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

define("nextuse-occupancy", Occupancy);
