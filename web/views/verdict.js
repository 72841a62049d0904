import { css, html, nothing } from "lit";
import { isSet } from "../state/store.js";
import { plural } from "./format.js";
import { common } from "./theme.js";
import { define, View } from "./view.js";
import { NO_WHAT_IF } from "./what-if.js";

/** @import { Key } from "../state/store.js" */
/** @import { WhatIf } from "./what-if.js" */
/** @import { Advice, Claim, Verdict as Answer } from "../../wasm/api/types/verdict.js" */

/** What the link after a claim says, by the kind of its evidence. */
const LINKS = {
  peak: "See the peak",
  spills: "See the spills",
  loop: "See the loop",
  call: "See the call",
  settings: "See the setting",
};

/**
 * The setting that a claim is about.
 * @param {Answer} verdict
 * @param {Claim} claim
 */
function settingOf({ cpu, capSetBy, limitedBy, advice }, { kind }) {
  if (!cpu) return "cpu";
  if (kind === "waves" ? limitedBy.includes("lds") : kind === "advice" && advice?.lds !== undefined)
    return "lds";
  if (kind === "waves") return limitedBy.includes("attribute") ? "wavesPerEu" : "workgroup";
  return capSetBy === "waves-per-eu" ? "wavesPerEu" : "workgroup";
}

/**
 * The part of some advice that can be tried without compiling again.
 * @param {Advice | null} advice
 */
const whatIfOf = (advice) => Object.entries(advice ?? {}).filter(([key]) => key in NO_WHAT_IF);

/** Whether the function spills, why, and what to change, in the core's own words. */
export class Verdict extends View {
  static styles = [
    common,
    css`
      :host { display: block; container-type: inline-size; background: var(--surface); }
      [role="region"] { display: grid; grid-template-columns: 176px minmax(0, 1fr) auto; gap: 8px 20px; padding: 9px 12px 9px 16px; }
      [role="region"] { --tone: var(--muted); box-shadow: inset 4px 0 var(--tone); overflow-wrap: anywhere; }
      [role="region"].spills { --tone: var(--error); }
      [role="region"].tight { --tone: var(--warning); }
      [role="region"].fits { --tone: var(--green); }
      h2 { font-size: 18px; line-height: 1.2; color: var(--tone); }
      .figures { margin-top: 3px; font-size: 12px; color: var(--muted); }
      .figures b { color: var(--text); }
      .claims > * + * { margin-top: 3px; }
      .advice { font-weight: 600; }
      .assumed { font-size: 12px; }
      .claims button { min-height: 0; font-size: 12px; font-weight: 400; }
      .claims .link { margin-right: 4px; text-decoration: underline dotted; text-underline-offset: 3px; }
      .supposed { font-size: 12px; color: var(--accent); }
      @container (width < 1000px) {
        [role="region"] { grid-template-columns: minmax(0, 1fr) auto; }
        .head { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 0 14px; align-items: baseline; }
        .figures { display: flex; flex-wrap: wrap; gap: 0 12px; }
      }
      @container (width < 760px) { [role="region"] { grid-template-columns: minmax(0, 1fr); } }
    `,
  ];

  /** @type {Answer | null} It stays while the next is awaited, or refused, so that its settings can be changed back. */
  #last = null;

  render() {
    const { result, verdict, busy, stale } = this.session;
    const pending = busy || verdict.pending;
    if (verdict.value || !(result || busy)) this.#last = verdict.value;
    const answer = verdict.error ? null : this.#last;
    if (!answer && !verdict.error) return nothing;
    return html`<div role="region" aria-label="Verdict" aria-busy=${pending} class="${answer?.outcome} ${stale ? "stale" : ""}">
      <div class="head">
        <h2>${answer?.headline ?? "No verdict"}</h2>
        ${answer ? this.#figures(answer) : nothing}
        ${this.#supposed()}
      </div>
      <div class="claims">${answer ? this.#claims(answer) : html`<p class="error" role="alert">${verdict.error?.message}</p>`}</div>
      ${this.#last?.cpus.length ? html`<nextuse-what-if .session=${this.session} .verdict=${this.#last}></nextuse-what-if>` : nothing}
    </div>`;
  }

  /** @param {Answer} verdict */
  #figures({ demand, cap, waves }) {
    return html`<ul class="figures">
      ${demand !== null && cap !== null ? html`<li>needs <b>${demand}</b>, may use <b>${cap}</b></li>` : nothing}
      ${waves === null ? nothing : html`<li><b>${plural(waves, "wave")}</b> per SIMD</li>`}
    </ul>`;
  }

  /** A verdict on changed settings must not pass for the input's own. */
  #supposed() {
    if (!Object.keys(NO_WHAT_IF).some((key) => isSet(this.state, /** @type {Key} */ (key)))) return nothing;
    return html`<p class="supposed">With your settings <button @click=${() => this.session.store.set(NO_WHAT_IF)}>Reset</button></p>`;
  }

  /** @param {Answer} verdict */
  #claims(verdict) {
    const advice = verdict.claims.filter(({ kind }) => kind === "advice");
    const findings = verdict.claims.filter(({ kind }) => kind !== "advice");
    const whatIf = whatIfOf(verdict.advice);
    const tryIt = html`<button @click=${() => this.session.store.set(Object.fromEntries(whatIf))}>Try it</button>`;
    return html`
      <p>${findings.map((claim) => this.#claim(verdict, claim))}</p>
      <p class="advice" ?hidden=${!advice.length}>${advice.map((claim) => this.#claim(verdict, claim))}${whatIf.length ? tryIt : nothing}</p>
      <p class="assumed muted" ?hidden=${!verdict.assumed.length}>${verdict.assumed.join(" ")}</p>`;
  }

  /**
   * @param {Answer} verdict
   * @param {Claim} claim
   */
  #claim(verdict, claim) {
    const { text, evidence, row } = claim;
    const reachable = evidence === "settings" ? verdict.cpus.length > 0 : row !== null;
    const follow = () => {
      if (evidence === "settings")
        return /** @type {WhatIf} */ (this.find("nextuse-what-if")).focusOn(settingOf(verdict, claim));
      const byKind = evidence === "loop" ? { group: "kind", stack: "kind" } : {};
      this.session.select(row, { bank: null, filter: "", ...byKind });
      this.showEvidence(evidence === "spills" ? "spills" : "inspector");
    };
    return html`${text} ${evidence && reachable ? html`<button class="link" @click=${follow}>${LINKS[evidence]}</button> ` : nothing}`;
  }
}

define("nextuse-verdict", Verdict);
