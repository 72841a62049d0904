import { html, nothing } from "lit";
import { Query } from "../state/query.js";
import "../views/count-field.js";
import { bankName, plural } from "../views/format.js";
import { MODELS } from "../views/models.js";
import { failure, Panel } from "../views/panel.js";
import { define } from "../views/view.js";

/** @import { Result } from "../state/result.js" */
/** @import { BankBudget, SpillPlan } from "../../wasm/api/types/budget.js" */
/** @import { Bank, ByBank } from "../../wasm/api/types/report.js" */

/** The other models wait for a drag to pause, so that it costs one plan a step and not three. */
const DRAG_PAUSE_MS = 150;

/** What a next-use spiller would do to fit a budget. */
export class Budget extends Panel {
  /** @type {Query<ByBank<BankBudget>[]>} */
  #costs = new Query(this);

  /**
   * @param {Result} result
   * @param {SpillPlan} plan
   */
  async #fetchCosts(result, plan) {
    await new Promise((resolve) => setTimeout(resolve, DRAG_PAUSE_MS));
    if (plan !== this.session.plan.value) return null;
    const budget = Object.fromEntries(
      Object.entries(plan.budget).map(([bank, facts]) => [bank, facts.budget]),
    );
    const plans = MODELS.map((model) =>
      model === plan.model ? plan : result.askUnder(model, "spills", budget),
    );
    return (await Promise.all(plans)).map((other) => other.budget);
  }

  render() {
    const { result, live, busy, plan } = this.session;
    const { value } = plan;
    this.#costs.want(
      [live, value],
      live && value && !live.outline.notForLlvm ? () => this.#fetchCosts(live, value) : null,
    );
    if (!result) return html`<p class="empty">No function to fit into a budget.</p>`;
    return html`<div role="region" aria-label="Budget" aria-busy=${busy || plan.pending}>
      <section>
        <div class="bar">${result.banks.map((bank) => this.#field(result, bank))}</div>
        <p class="muted">
          ${value ? nothing : "Give a register file a budget here, or drag its line down on the chart."}
          This is what a next-use spiller would do. It is no prediction of the compiler's allocator.
        </p>
        ${failure(plan)}
      </section>
      ${result.banks.map((bank) => value?.budget[bank] && this.#totals(bank, value.budget[bank]))}
      ${value?.spills.length ? [this.#cheap(value), this.#list(value)] : nothing}
    </div>`;
  }

  /**
   * @param {Result} result
   * @param {Bank} bank
   */
  #field(result, bank) {
    const set = (/** @type {CustomEvent<number | null>} */ { detail }) => {
      const { [bank]: _, ...others } = this.state.budget;
      this.session.store.set({ budget: detail ? { ...others, [bank]: detail } : others });
    };
    return html`<nextuse-count label="${bankName(bank)} budget" placeholder=${result.budgetPeak(bank)}
      .value=${this.state.budget[bank] ?? null} @count=${set}><b class=${this.tint(bank)}>${bankName(bank)}</b></nextuse-count>`;
  }

  /**
   * @param {Bank} bank
   * @param {BankBudget} facts
   */
  #totals(bank, facts) {
    const { budget, peak, resultingPeak, error, least, stored, reloaded, replanned, byDepth } = facts;
    if (error) {
      return html`<section><h2 class=${this.tint(bank)}>${bankName(bank)} in ${budget}</h2>
        <p class="error" role="alert">${error} ${this.lineLink(least.row, "Go to line ")}</p></section>`;
    }
    const inLoops = (/** @type {BankBudget | undefined} */ other) =>
      other?.byDepth.reduce((sum, depth) => sum + (depth.loopDepth ? depth.reloaded : 0), 0);
    const numbers = (/** @type {unknown[]} */ ...cells) =>
      cells.map((cell) => html`<td class="number">${cell ?? "…"}</td>`);
    const headings = (/** @type {string} */ first, /** @type {string} */ last) =>
      html`<thead><tr><th>${first}</th>${["Stores", "Reloads", last].map((text) => html`<th class="number">${text}</th>`)}</tr></thead>`;
    return html`<section>
      <div class="bar">
        <h2><span class=${this.tint(bank)}>${bankName(bank)}</span>: ${plural(stored, "spill store")}, ${plural(reloaded, "reload")}</h2>
        <span class="muted">peak ${peak} → ${resultingPeak}</span>
      </div>
      <p class="muted" ?hidden=${!replanned}>From all that is live, and in place of the compiler's own spills.</p>
      <table aria-label="${bankName(bank)} spills by loop depth" ?hidden=${!byDepth.length}>
        ${headings("Loop depth", "Rematerializable")}
        <tbody>${byDepth.map(
          (depth) => html`<tr class=${depth.loopDepth && depth.reloads ? "error" : ""}>
            <th scope="row">${depth.loopDepth || "No loop"}</th>${numbers(depth.stored, depth.reloaded, depth.cheapReloaded)}</tr>`,
        )}</tbody>
      </table>
      <table aria-label="${bankName(bank)} spills by model"  ?hidden=${!byDepth.length || this.session.result?.outline.notForLlvm}>
        ${headings("Model", "Reloads in loops")}
        <tbody>${MODELS.map((model, i) => {
          const current = model === this.session.plan.value?.model;
          const cost = current ? facts : this.#costs.pending ? undefined : this.#costs.value?.[i][bank];
          return html`<tr aria-current=${current}>
            <th scope="row"><button class="link" @click=${() => this.session.store.set({ model })}>${model}</button></th>
            ${numbers(cost?.stored, cost?.reloaded, inLoops(cost))}</tr>`;
        })}</tbody>
      </table>
      ${failure(this.#costs)}
    </section>`;
  }

  /** @param {SpillPlan} plan */
  #cheap({ spills }) {
    const cheap = [
      ...new Map(spills.filter((spill) => spill.cheap).map(({ register, bank }) => [register, bank])),
    ];
    if (!cheap.length) return nothing;
    return html`<section><div class="bar"><h2>Rematerializable</h2><span class="muted">constants and IMPLICIT_DEF</span></div>
      <p class="bar">${cheap.slice(0, this.limit("cheap")).map(([register, bank]) => this.registerButton(register, bank))}</p>
      ${this.more("cheap", cheap.length)}</section>`;
  }

  /** @param {SpillPlan} plan */
  #list({ spills }) {
    return html`<section>
      <table aria-label="Spills and reloads">
        <thead><tr><th>Line</th><th>What</th><th>Value</th><th class="number">Size</th><th class="number">Depth</th><th>Where</th></tr></thead>
        <tbody>${spills.slice(0, this.limit("spills")).map(
          ({ row, line, kind, register, bank, weight, lanes, loopDepth, edge }) => html`<tr>
            <td>${row === null ? line : this.lineLink(row)}</td>
            <td>${kind === "spill" ? "↓ store" : "↑ reload"}</td>
            <td>${this.registerButton(register, bank)}</td><td class="number">${weight}</td>
            <td class="number ${loopDepth ? "error" : ""}">${loopDepth}</td>
            <td class="clip muted">${edge && `${edge.from ?? "start"} → ${edge.to}`} ${lanes}</td>
          </tr>`,
        )}</tbody>
      </table>
      ${this.more("spills", spills.length)}
    </section>`;
  }
}

define("nextuse-budget", Budget);
