import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import { bankName, curveName, distanceMeaning, distanceText, plural, sourceText } from "./format.js";
import "./fill.js";
import { groupChoices, groupOf } from "./grouping.js";
import { instruction, operation } from "./instruction.js";
import { failure, Panel } from "./panel.js";
import { life, lifeStyles, moveText } from "./spilled.js";
import { define } from "./view.js";

/** @import { Result } from "../state/result.js" */
/** @import { Explanation, LiveRegister, Row, RowFilter, RowText } from "../../wasm/api/types/queries.js" */

/** @typedef {{ row: Row, texts: Map<number | null, RowText> }} Facts */

/** A longer path shows only its two ends. */
const LONGEST_PATH = 12;

/**
 * @param {Result} result
 * @param {number} index
 * @param {RowFilter} filter
 * @returns {Promise<Facts>}
 */
async function fetchFacts(result, index, filter) {
  const [row] = await result.rows(index, 1, filter);
  return { row, texts: await result.textsOf(row.distances.flatMap((live) => [live.defRow, live.useRow])) };
}

/** What is live at a row, and why the selected register has its distance. It passes the attribute `invites` to its groups. */
export class Inspector extends Panel {
  static styles = [
    ...Panel.styles,
    lifeStyles,
    css`
      /* The list and the explanation scroll apart, so that neither can cover the other. */
      :host, .parts { display: flex; flex-direction: column; }
      .parts, .list, .why { min-height: 0; overflow: inherit; }
      .parts, .list { flex: auto; }
      .why { flex: none; max-height: 50%; background: var(--raised); box-shadow: inset 3px 0 var(--accent), 0 -1px var(--line); }
      .why th, .why td { height: 20px; }
      .sum > * { border-top: 1px solid var(--edge); font-weight: 600; }
      .close, .fold { border: 0; background: none; padding: 0; width: 24px; color: var(--muted); }
      [aria-sort] button::after { content: "▾"; }
      .quote { max-height: 2.9em; }
      .lane { padding-left: 16px; }
      .path button { font-family: var(--mono); }
      .why .link { min-height: 0; }
      .live td:first-child { padding-right: 0; }
    `,
  ];

  /** @type {Query<Facts>} */
  #facts = new Query(this);
  /** The selected register by itself, since the list may stop short of it. @type {Query<Facts>} */
  #selected = new Query(this);

  get #order() {
    return this.state.order === "distance" ? "distance" : "size";
  }

  render() {
    const { live, result, focusRow, filter, registerId, busy } = this.session;
    const limit = this.limit("live");
    const askable = live && focusRow !== null;
    // A filter by name asks for values, which groups would hide.
    const group = filter.registers ? "none" : groupOf(this.session);
    const order = this.#order;
    const facts = this.#facts.want(
      [live, focusRow, filter, limit, order],
      askable ? () => fetchFacts(live, focusRow, { ...filter, limit, order }) : null,
    );
    this.#selected.want(
      [live, focusRow, registerId],
      askable && registerId !== null ? () => fetchFacts(live, focusRow, { registers: [registerId] }) : null,
    );
    const pending = busy || this.#facts.pending || this.#selected.pending || this.session.explanation.pending;
    return html`<div role="region" aria-label="Inspector" aria-busy=${pending} class="parts ${this.session.stale ? "stale" : ""}">
      ${failure(this.#facts)}
      ${
        result && facts
          ? html`<div class="list">${this.#place(result, facts.row)}${this.#moves(result, facts.row)}${group === "none" ? this.#list(result, facts) : this.#groups(group)}</div>${this.#why(result)}`
          : html`<p class="empty" ?hidden=${pending}>No instruction to inspect.</p>`
      }
    </div>`;
  }

  updated() {
    const chosen = this.find(".list [aria-current=true]");
    this.keepInSight(
      this.find(".list"),
      chosen,
      [this.state.register, this.state.subregister, chosen?.offsetTop].join(),
    );
  }

  /**
   * @param {Result} result
   * @param {Row} facts
   */
  #place({ outline, curves }, facts) {
    const { row, block, line, text, source, pressure, need } = facts;
    const { name, loopDepth } = outline.blocks[block];
    const peaks = curves.filter(({ peak, peakRow }) => peak && peakRow === row).map(curveName);
    const where = [
      name,
      loopDepth && `loop depth ${loopDepth}`,
      sourceText(facts.userSource ?? source),
    ].filter(Boolean);
    return html`<section>
      <div class="bar">
        <h2>${peaks.length ? `${peaks.join(" and ")} peak, line` : "Line"} ${line}</h2>
        <span class="muted">${where.join(" · ")}</span>
      </div>
      <code class="quote" title=${text}>${instruction(facts, this.session)}</code>
      <p class="bar">${curves.map(({ bank, banks, summed, values }) => {
        const detail = summed
          ? banks.map((each) => `${need[each]} in ${bankName(each)}s`).join(", ")
          : `${pressure[bank]} live before`;
        return html`<span title="Register pressure while it runs, with its results and any values that are spilled">
          <b class=${this.tint(bank)}>${values[row]} ${curveName({ banks })}</b> <span class="muted">(${detail})</span></span>`;
      })}</p>
    </section>`;
  }

  /**
   * @param {Result} result
   * @param {Row} row
   */
  #moves(result, { row }) {
    return result.movesAt(row).map(
      (move) => html`<section><h2>${moveText(move)}</h2>
        ${move.distance === null ? nothing : html`<p class="muted">Next use ${distanceMeaning({ ...move, kind: "plain" })}.</p>`}
        ${life(this, result.spills.values[move.value])}</section>`,
    );
  }

  /** @param {string} by */
  #groups(by) {
    return html`<nextuse-fill .session=${this.session} by=${by} ?invites=${this.hasAttribute("invites")}>${groupChoices(this.session, by)}</nextuse-fill>`;
  }

  /** @param {Result} result */
  #why({ outline }) {
    const { registerId, explanation, store } = this.session;
    if (registerId === null) return nothing;
    const { name, bank, class: className } = outline.registers[registerId];
    const facts = this.#selected.value;
    const live = facts?.row.distances[0];
    const why = explanation.value;
    const title = `${name}${this.state.subregister ? `.${this.state.subregister}` : ""}`;
    const ends = /** @type {const} */ ([
      ["Defined at", live?.defRow],
      ["Next use", why?.useRow],
    ]);
    return html`<section class="why" aria-label="Why this distance">
      <div class="bar">
        <h2><span class=${this.tint(bank)}>${title}</span> <span class="muted mono">${className}</span></h2>
        <button class="close" aria-label="Deselect the register" @click=${() => store.set({ register: null, subregister: null })}>✕</button>
      </div>
      ${failure(explanation)}
      ${why ? this.#sum(why) : html`<p ?hidden=${explanation.pending}>Not live before this instruction.</p>`}
      ${why?.path.length ? this.#path(why.path) : nothing}
      ${ends.map(([label, row]) => {
        const text = facts?.texts.get(row ?? null);
        if (row === null || row === undefined) return nothing;
        return html`<p class="clip" title=${text?.text ?? nothing}><span class="muted">${label}</span> ${this.lineLink(row, "line ")}
          ${this.sourceLink(text?.source)} <code>${text && operation(text).text}</code></p>`;
      })}
    </section>`;
  }

  /** @param {Explanation} why */
  #sum(why) {
    if (why.distance === null)
      return html`<p class="warning">Live, but LLVM gives it no distance: ${why.reason}</p>`;
    return html`<table aria-label="Parts of the distance"><tbody>
      ${why.parts
        .slice(0, this.limit("parts"))
        .map(
          ({ label, amount }) =>
            html`<tr><th scope="row" class="wrap">${label}</th><td class="number mono">${amount}</td></tr>`,
        )}
      <tr class="sum"><th scope="row">Distance</th><td class="number mono">${why.distance}</td></tr>
    </tbody></table>
    ${this.more("parts", why.parts.length)}
    ${why.kind !== "plain" || why.exits ? html`<p class="muted">${distanceMeaning(why)}.</p>` : nothing}`;
  }

  /** @param {number[]} path */
  #path(path) {
    const blocks = this.session.result?.outline.blocks ?? [];
    const cut = path.length > LONGEST_PATH;
    const steps = cut ? [...path.slice(0, 3), null, ...path.slice(-3)] : path;
    return html`<p class="path"><span class="muted">Path</span> ${steps.map((id, i) => {
      const block = id === null ? null : blocks[id];
      const step = block?.rowCount
        ? html`<button class="link" data-row=${block.firstRow}>${block.name}</button>`
        : block?.name;
      return html`${i ? " → " : ""}${step ?? `${path.length - 6} more`}`;
    })}</p>`;
  }

  /**
   * @param {Result} result
   * @param {Facts} facts
   */
  #list(result, { row, texts }) {
    const { bank, registers } = this.session.filter;
    const located = row.distances.some((live) => texts.get(live.defRow)?.source);
    const noun = `${registers ? "matching " : ""}${bank ? `${bankName(bank)} ` : ""}value`;
    const heading = (/** @type {string} */ order, /** @type {string} */ text) =>
      html`<th class="number" aria-sort=${order === this.#order ? "descending" : nothing}>
        <button class="link" title="Sort by ${order}" @click=${() => this.session.store.set({ order })}>${text}</button></th>`;
    return html`<section class="live">
      <div class="bar"><h2>${plural(row.liveCount, noun)} live</h2>${registers ? nothing : groupChoices(this.session, "none")}</div>
      <table aria-label="Live registers" ?hidden=${!row.liveCount}>
        <thead><tr>
          <th>Value</th>${heading("size", "Bits")}${heading("distance", "Distance")}
          <th class="number">Def</th><th class="number">Use</th><th>${located ? "Source" : "Defined by"}</th>
        </tr></thead>
        <tbody>${row.distances.map((live) => this.#value(result, live, texts.get(live.defRow), located))}</tbody>
      </table>
      ${this.more("live", row.liveCount)}
    </section>`;
  }

  /**
   * @param {Result} result
   * @param {LiveRegister} live
   * @param {RowText | undefined} def
   * @param {boolean} located
   */
  #value({ outline }, live, def, located) {
    const { register, lanes, liveLanes, weight } = live;
    const { bank, bits } = outline.registers[live.id];
    const { raw, unfolded, subregister } = this.state;
    const open = unfolded.includes(register);
    const chosen = register === this.state.register;
    const toggle = (/** @type {Event} */ event) => {
      event.stopPropagation();
      this.session.toggleLanes(register);
    };
    return html`<tr data-register=${register} aria-current=${chosen && !subregister}>
        <td>${this.registerButton(register, bank)}${
          lanes
            ? html`<button class="fold" aria-label="Lanes of ${register}" aria-expanded=${open} @click=${toggle}>${open ? "▾" : "▸"}</button>`
            : nothing
        }</td>
        <td class="number muted" title="Takes ${plural(weight, "register")}${liveLanes ? `; only ${liveLanes} is live` : ""}"
          >${liveLanes && bits && weight * 32 < bits ? `${weight * 32}/` : ""}${bits ?? "?"}</td>
        <td class="number mono" title=${distanceMeaning(live)}>${live.distance === null ? "left out" : distanceText(live, raw)}</td>
        <td class="number">${this.lineLink(live.defRow)}</td>
        <td class="number">${this.lineLink(live.useRow)}</td>
        <td class="clip muted" title=${def?.text ?? nothing}>${located ? sourceText(def?.source) : def?.opcode}</td>
      </tr>
      ${(open ? (lanes ?? []) : []).map(
        (lane) => html`<tr data-register=${register} data-subregister=${lane.subregister}
          aria-current=${chosen && subregister === lane.subregister}>
          <td class="lane" colspan="2"><button class="name">${lane.subregister}</button></td>
          <td class="number mono" title=${distanceMeaning(lane)}>${distanceText(lane, raw)}</td>
          <td></td><td class="number">${this.lineLink(lane.useRow)}</td><td></td>
        </tr>`,
      )}`;
  }
}

define("nextuse-inspector", Inspector);
