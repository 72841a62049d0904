import { html, nothing } from "lit";
import { Query } from "../state/query.js";
import { capitalized, plural } from "./format.js";
import { failure, Panel } from "./panel.js";
import { define } from "./view.js";

/** @import { PrivateLine } from "../../wasm/api/types/fill.js" */

/** It shares its pane with the source. */
const FIRST_LISTED = 4;

/** The lines that use scratch for something other than spills. It is empty when there are none. */
export class PrivateScratch extends Panel {
  /** @type {Query<PrivateLine[]>} */
  #lines = new Query(this);

  render() {
    const { live, verdict } = this.session;
    const mayHaveAny = live && verdict?.scratch !== 0;
    const lines = this.#lines.want([live], mayHaveAny ? () => live.ask("privateScratch") : null) ?? [];
    if (!lines.length)
      return this.#lines.pending ? html`<span aria-busy="true"></span>` : failure(this.#lines);
    const rest = lines.slice(FIRST_LISTED);
    const title = `${capitalized(verdict?.words.memory ?? "memory")} that is not counted as spills`;
    return html`<section aria-label=${title}>
      <h2>${title}</h2>
      ${lines.slice(0, FIRST_LISTED).map((line) => this.#line(line))}
      ${
        rest.length
          ? html`<details><summary>${plural(rest.length, "more line")}</summary>
            ${rest.slice(0, this.limit("lines")).map((line) => this.#line(line))}${this.more("lines", rest.length)}</details>`
          : nothing
      }
    </section>`;
  }

  /** @param {PrivateLine} access */
  #line({ file, line, row, loads, stores, loopDepth, runTimeIndex }) {
    const facts = [
      loads && plural(loads, "load"),
      stores && plural(stores, "store"),
      loopDepth ? "in a loop" : "outside loops",
    ];
    return html`<p>${file && line ? this.sourceLink({ file, line }) : this.lineLink(row, "line ")}
      ${facts.filter(Boolean).join(", ")};
      ${runTimeIndex ? html`<span class="warning">an index is known only at run time</span>` : "fixed offsets"}</p>`;
  }
}

define("nextuse-private-scratch", PrivateScratch);
