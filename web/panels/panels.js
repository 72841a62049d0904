import { css, html } from "lit";
import { isSet } from "../state/store.js";
import "../views/inspector.js";
import "../views/models.js";
import { common } from "../views/theme.js";
import { define, runKey, View } from "../views/view.js";
import "./budget.js";
import "./comparison.js";
import "./passes.js";
import "./sources.js";
import "./spills.js";
import "./stretches.js";

/** @import { Models } from "../views/models.js" */

/** The tabs beside the grid. It answers the `evidence` events of the views in its tree. */
export class Panels extends View {
  static properties = { layout: {} };
  static styles = [
    common,
    css`
      :host { display: flex; flex-direction: column; min-height: 0; min-width: 0; background: var(--surface); }
      [role="tablist"] { display: flex; flex: none; height: 34px; padding: 0 4px; border-bottom: 1px solid var(--line); font-size: 12px; overflow-x: auto; }
      [role="tab"] { flex: auto; max-width: 110px; border: 0; border-radius: 0; padding: 0 4px; color: var(--muted); }
      [role="tab"][aria-selected="true"] { color: var(--text); font-weight: 600; box-shadow: inset 0 -2px var(--accent); }
      [role="tabpanel"] { flex: auto; min-height: 0; display: flex; flex-direction: column; overflow: auto; }
      nextuse-inspector { flex: auto; min-height: 160px; overflow: auto; }
      nextuse-models, nextuse-stretches { border-top: 1px solid var(--line); }
    `,
  ];

  constructor() {
    super();
    this.layout = "instructions";
    const show = (/** @type {Event} */ event) =>
      this.#show(/** @type {CustomEvent<string>} */ (event).detail);
    this.addController({
      hostConnected: () => addEventListener("evidence", show),
      hostDisconnected: () => removeEventListener("evidence", show),
    });
  }

  focus() {
    this.find("[role=tabpanel]").focus();
  }

  /** @param {boolean} backwards */
  async stepToDisagreement(backwards) {
    this.session.store.set({ panel: "inspector" });
    await this.updateComplete;
    /** @type {Models} */ (this.find("nextuse-models")).step(backwards);
  }

  get #usual() {
    return this.layout === "source" || isSet(this.state, "sources") ? "sources" : "inspector";
  }

  get #wanted() {
    const { panel } = this.state;
    if (this.session.result?.outline.rowCount === 0) return "compare";
    // Released links may name the tab that is now the end of Budget.
    return panel === "occupancy" ? "budget" : (panel ?? this.#usual);
  }

  /** @param {string} panel */
  async #show(panel) {
    if (panel === "instructions") return;
    // Source tells what is at a row as well as the inspector does, so whoever has it open keeps it.
    const stays = panel === "inspector" && this.#wanted === "sources" && isSet(this.state, "sources");
    this.session.store.set({ panel: stays ? "sources" : panel, maximized: null });
    await this.updateComplete;
    // In a narrow window the panels are further down the page.
    this.scrollIntoView({ block: "nearest" });
  }

  /** @returns {Record<string, { label: string, content: unknown }>} Those that have something to say. */
  #tabs() {
    const { session } = this;
    const { panel, other } = this.state;
    const spilled = Boolean(session.result?.spills.moves.length);
    const compare = {
      label: "Compare",
      content: html`<nextuse-comparison .session=${session}></nextuse-comparison>`,
    };
    // Counts without code can only be compared.
    if (session.result?.outline.rowCount === 0) return { compare };
    return {
      inspector: {
        label: "Inspector",
        content: html`<nextuse-inspector invites .session=${session}></nextuse-inspector><nextuse-models .session=${session}></nextuse-models>`,
      },
      sources: { label: "Source", content: html`<nextuse-sources .session=${session}></nextuse-sources>` },
      ...(spilled && {
        spills: { label: "Spills", content: html`<nextuse-spills .session=${session}></nextuse-spills>` },
      }),
      budget: {
        label: "Budget",
        content: html`<nextuse-budget .session=${session}></nextuse-budget><nextuse-stretches .session=${session}></nextuse-stretches>`,
      },
      ...((session.isLog || panel === "passes") && {
        passes: { label: "Passes", content: html`<nextuse-passes .session=${session}></nextuse-passes>` },
      }),
      ...((other !== null || panel === "compare") && { compare }),
    };
  }

  render() {
    const { store } = this.session;
    this.toggleAttribute("with-source", isSet(this.state, "sources"));
    const tabs = this.#tabs();
    const ids = Object.keys(tabs);
    const shown = ids.includes(this.#wanted) ? this.#wanted : this.#usual;
    const step = (/** @type {number} */ by) => () => {
      const panel = ids[(ids.indexOf(shown) + by + ids.length) % ids.length];
      store.set({ panel });
      this.find(`#tab-${panel}`).focus();
    };
    return html`
      <div role="tablist" aria-label="Questions" @keydown=${(/** @type {KeyboardEvent} */ event) => runKey(event, { ArrowRight: step(1), ArrowLeft: step(-1) })}>
        ${ids.map(
          (panel) => html`<button role="tab" id="tab-${panel}" aria-selected=${panel === shown}
            tabindex=${panel === shown ? 0 : -1} @click=${() => store.set({ panel })}>${tabs[panel].label}</button>`,
        )}
      </div>
      <div role="tabpanel" tabindex="0" aria-labelledby="tab-${shown}">${tabs[shown].content}</div>`;
  }
}

define("nextuse-panels", Panels);
