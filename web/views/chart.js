import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import { bandColour, partKey, stackOf } from "./grouping.js";
import "./plot.js";
import { isInMemory } from "./spilled.js";
import { common } from "./theme.js";
import { define, View } from "./view.js";

/** @import { Band, Bands } from "../../wasm/api/types/fill.js" */

/** About as many steps as a wide chart has. */
const COLUMNS = 240;

/**
 * Registers along the function, against the limit, with the spills. With the attribute `adjustable`, each
 * bank offers a budget line to drag, set or not.
 */
export class Chart extends View {
  static styles = [
    common,
    css`
      :host { display: block; position: relative; min-height: 0; background: var(--surface); }
      figure { position: absolute; inset: 0; display: flex; flex-direction: column; overflow: clip; container-type: size; }
      nextuse-plot { flex: 1; min-height: 0; }
      .legend { display: flex; flex-wrap: wrap; gap: 0 12px; padding: 2px 10px; font-size: 11px; line-height: 18px; color: var(--muted); }
      @container (height < 220px) { .legend { flex-wrap: nowrap; overflow-x: auto; white-space: nowrap; } }
      .legend button { min-height: 18px; padding: 0; border: 0; background: none; color: var(--text); }
    `,
  ];

  /** @type {Query<Bands>} */
  #stack = new Query(this);
  /** @type {string | null} The band under the pointer or the focus. */
  #pointed = null;

  focus() {
    this.find("nextuse-plot").focus();
  }

  render() {
    const { session } = this;
    const { live, busy, plan, judging, bank } = session;
    const by = stackOf(session);
    const stack = this.#stack.want(
      [live, by, bank],
      live?.outline.rowCount && by !== "none"
        ? () => live.ask("bands", { by, bank, columns: COLUMNS })
        : null,
    );
    const pending = busy || plan.pending || judging.pending || this.#stack.pending;
    return html`<figure aria-label="Register pressure" aria-busy=${pending} class=${session.stale ? "stale" : ""}
      @pointerover=${this.#point} @pointerleave=${this.#point} @focusin=${this.#point} @focusout=${this.#point}>
      <nextuse-plot .session=${session} ?adjustable=${this.hasAttribute("adjustable")} .stack=${stack}
        .pointed=${this.#pointed ?? session.part}></nextuse-plot>
      ${this.#legend(stack?.bands ?? [], by)}
    </figure>`;
  }

  /** @param {Event} event */
  #point(event) {
    const entered = event.type === "pointerover" || event.type === "focusin";
    const target = /** @type {Element} */ (event.composedPath()[0]);
    this.#pointed = (entered && target.closest("[data-part]")?.getAttribute("data-part")) || null;
    this.requestUpdate();
  }

  /**
   * @param {Band[]} bands
   * @param {string} by
   */
  #legend(bands, by) {
    const { session } = this;
    const moves = session.plan.value ? [] : (session.result?.spills.moves ?? []);
    if (!bands.length && !moves.length) return nothing;
    const show = (/** @type {Band} */ band) => {
      session.store.set({ group: by });
      session.togglePart(partKey(band));
      if (session.part) this.showEvidence("inspector");
    };
    return html`<ul class="legend" aria-label="Legend">
      ${bands.map(
        (
          band,
          index,
        ) => html`<li><button data-part=${partKey(band)} title="List these values" @click=${() => show(band)}>
          <span class="swatch" .style=${`background:${bandColour(band, index)}`}></span>${band.label}</button></li>`,
      )}
      ${moves.some(isInMemory) ? html`<li><b class="error">╷</b>spill store <b class="error">╵</b>reload</li>` : nothing}
      ${moves.every(isInMemory) ? nothing : html`<li><b>╷╵</b>to other registers</li>`}
    </ul>`;
  }
}

define("nextuse-chart", Chart);
