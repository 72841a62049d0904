import { html, nothing } from "lit";
import { Panel } from "../views/panel.js";
import { life, lifeStyles, placeName, trafficSigns, trafficText } from "../views/spilled.js";
import { define } from "../views/view.js";

/** @import { RealSpills, SpilledValue } from "../../wasm/api/types/real-spills.js" */

/** The spills that the compiler made: how many, where, and of which values. */
export class Spills extends Panel {
  static styles = [...Panel.styles, lifeStyles];

  /** @type {SpilledValue | undefined} It stays open while its life is followed to rows that move nothing. */
  #open;

  render() {
    const { result, busy, focusRow } = this.session;
    if (!result) return nothing;
    const { totals, values, inferred, unsure } = result.spills;
    const here = result.movesAt(focusRow ?? -1).map((move) => values[move.value]);
    // One instruction may move several values, and they are listed with the worst first.
    if (here.length && !here.some((value) => value === this.#open))
      this.#open = values.find((value) => here.includes(value));
    const listed = values.filter((value, i) => i < this.limit("values") || value === this.#open);
    return html`<div role="region" aria-label="The compiler's spills" aria-busy=${busy}>
      ${totals.map((total) => this.#total(total))}
      <section>
        <h2>Spilled values</h2>
        ${inferred ? html`<p class="warning">The input does not mark its spills, so they were told by their use.${unsure ? " Some may be accesses of a private array." : ""}</p>` : nothing}
        <table aria-label="Spilled values">
          <thead><tr><th>Value</th><th class="number">Size</th><th>Defined at</th><th class="number">In loops</th><th class="number">In all</th></tr></thead>
          <tbody>${listed.map((value) => this.#value(value))}</tbody>
        </table>
        ${this.more("values", values.length)}
      </section>
    </div>`;
  }

  updated() {
    this.keepInSight(this.parentElement, this.find("tr[aria-current=true] + tr"), this.#open);
  }

  /** @param {RealSpills["totals"][number]} total */
  #total({ place, byDepth }) {
    return html`<section><table aria-label="Spills to ${placeName(this.session, place)}">
      <thead><tr><th><h2>To ${placeName(this.session, place)}</h2></th><th class="number">↓ Stores</th><th class="number">↑ Reloads</th></tr></thead>
      <tbody>${byDepth.map(
        ({
          loopDepth,
          stored,
          reloaded,
        }) => html`<tr><th scope="row">${loopDepth ? `At loop depth ${loopDepth}` : "Outside loops"}</th>
          <td class="number">${stored}</td><td class="number">${reloaded}</td></tr>`,
      )}</tbody>
    </table></section>`;
  }

  /** @param {SpilledValue} value */
  #value(value) {
    const { register, bank, size, madeRow, source, opcode, variable } = value;
    const open = value === this.#open;
    const show = () => {
      this.#open = value;
      this.session.select(this.session.result?.costliestMove(value) ?? null);
      this.session.nameLine(source);
    };
    return html`<tr aria-current=${open} title=${trafficText(value)}>
        <td><button class="name ${this.tint(bank)}" aria-expanded=${open} @click=${show}>${register}</button></td>
        <td class="number">${size}</td>
        <td class="clip">${variable ? html`<b title=${variable.label}>${variable.name}</b> · ` : nothing}${this.lineLink(madeRow, "line ")} · ${this.sourceLink(source)} <span class="muted">${opcode}</span></td>
        <td class="number error">${trafficSigns({ stored: value.storedInLoops, reloaded: value.reloadedInLoops })}</td>
        <td class="number">${trafficSigns(value)}</td>
      </tr>
      ${open ? html`<tr><td colspan="5" class="wrap">${life(this, value)}</td></tr>` : nothing}`;
  }
}

define("nextuse-spills", Spills);
