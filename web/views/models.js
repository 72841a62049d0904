import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import { distanceMeaning, distanceText } from "./format.js";
import { failure, Panel } from "./panel.js";
import { define } from "./view.js";

/** @import { Result } from "../state/result.js" */
/** @import { Disagreement, LiveRegister } from "../../wasm/api/types/queries.js" */
/** @import { ModelName } from "../../wasm/api/types/report.js" */

/** @type {ModelName[]} */
export const MODELS = ["graphics", "compute", "exact"];

/** Past this, running two more models could hold up the grid, so it waits to be asked for. */
const MOST_BLOCKS_UNASKED = 1500;
/** For a new result, the other models wait until the grid and graph have been drawn. */
const FIRST_PAUSE_MS = 150;

/** The three models side by side at the inspected row. */
export class Models extends Panel {
  static styles = [
    ...Panel.styles,
    css`section { padding-block: 4px; } summary { line-height: 24px; cursor: pointer; }`,
  ];

  /** @type {Query<{ furthest?: LiveRegister, selected?: LiveRegister }[]>} */
  #answers = new Query(this);
  /** @type {Result | null} */
  #askedFor = null;
  /** @type {{ row: number | null, text: string }} */
  #remark = { row: null, text: "" };

  /**
   * Selects the next row at which the models pick different furthest registers.
   * @param {boolean} backwards
   */
  async step(backwards) {
    const { live, row } = this.session;
    if (!live || live.outline.notForLlvm) return;
    this.#askedFor = live;
    this.#say("Searching…");
    try {
      /** @type {Disagreement | null} */
      const found = await live.ask("disagreement", row ?? undefined, { backwards });
      if (live !== this.session.live) return;
      if (found) this.session.select(found.row, { bank: null, filter: "" });
      const where =
        row === null ? "everywhere" : backwards ? "on every row before this" : "on every row after this";
      this.#say(found ? "" : `The models agree ${where}.`);
    } catch (/** @type {any} */ error) {
      this.#say(error.message);
    }
  }

  /** @param {string} text */
  #say(text) {
    this.#remark = { row: this.session.focusRow, text };
    this.requestUpdate();
  }

  render() {
    const { live, focusRow, registerId, filter } = this.session;
    if (!live || focusRow === null) return nothing;
    const { notForLlvm, blockCount } = live.outline;
    if (notForLlvm) {
      return html`<section><details class="muted"><summary>Only the <b>exact</b> model applies</summary>
        Line ${notForLlvm.line}: ${notForLlvm.reason}</details></section>`;
    }
    const under = async (/** @type {ModelName} */ model) => {
      if (!this.#answers.value) await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS));
      const first = async (/** @type {object} */ only) =>
        (await live.askUnder(model, "rows", focusRow, 1, only))[0].distances[0];
      return {
        furthest: await first({ bank: filter.bank, limit: 1 }),
        selected: registerId === null ? undefined : await first({ registers: [registerId] }),
      };
    };
    const wanted = blockCount <= MOST_BLOCKS_UNASKED || this.#askedFor === live;
    this.#answers.want(
      [live, focusRow, registerId, filter.bank],
      wanted ? () => Promise.all(MODELS.map(under)) : null,
    );
    const ask = () => {
      this.#askedFor = live;
      this.requestUpdate();
    };
    return html`<section aria-label="Models" aria-busy=${this.#answers.pending}>
      <div class="bar">
        <h2>Models</h2>
        <button aria-label="Previous disagreement" title="Previous disagreement" @click=${() => this.step(true)}>↑</button>
        <button @click=${() => this.step(false)}>Next disagreement</button>
      </div>
      ${wanted ? this.#table(live) : html`<button class="link" @click=${ask}>Run the other two models</button>`}
      ${failure(this.#answers)}
      <p role="status" class="muted">${this.#remark.row === focusRow ? this.#remark.text : ""}</p>
    </section>`;
  }

  /** @param {Result} result */
  #table({ outline }) {
    const answers = this.#answers.value ?? [];
    const { raw, register } = this.state;
    const selecting = this.session.registerId !== null;
    const differ = new Set(answers.map(({ furthest }) => furthest?.id)).size > 1;
    const distance = (/** @type {LiveRegister | undefined} */ live) =>
      html`<td class="number mono" title=${live ? distanceMeaning(live) : "Not live"}>${live ? distanceText(live, raw) : "–"}</td>`;
    return html`<table>
      <thead><tr>
        <th>Model</th><th>Furthest${differ ? html` <b class="warning">≠ differs</b>` : nothing}</th><th class="number">Distance</th>
        ${selecting ? html`<th class="number">${register}</th>` : nothing}
      </tr></thead>
      <tbody>${MODELS.map((model, i) => {
        const { furthest, selected } = answers[i] ?? {};
        return html`<tr aria-current=${model === outline.model}>
          <th scope="row"><button class="link" title="Use this model" @click=${() => this.session.store.set({ model })}>${model}</button></th>
          <td>${furthest && furthest.distance !== null ? this.registerButton(furthest.register, outline.registers[furthest.id].bank) : "–"}</td>
          ${distance(furthest)}${selecting ? distance(selected) : nothing}
        </tr>`;
      })}</tbody>
    </table>`;
  }
}

define("nextuse-models", Models);
