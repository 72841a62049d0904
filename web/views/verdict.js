import { css, html, nothing } from "lit";
import { isSet } from "../state/store.js";
import { plural } from "./format.js";
import { common } from "./theme.js";
import { define, View } from "./view.js";
import { FIELDS, NO_WHAT_IF } from "./what-if.js";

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

/** How the chart and the inspector best show each kind of evidence. */
const LOOKS = { peak: {}, spills: {}, loop: { group: "kind", stack: "kind" }, call: {} };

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
      .claims > * + * { margin-top: 2px; }
      .advice { font-weight: 600; }
      .assumed { font-size: 12px; }
      .claims button { min-height: 0; font-size: 12px; font-weight: 400; }
      .claims .link { text-decoration: underline dotted; text-underline-offset: 3px; }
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
    const { status } = this.session.runner;
    const early = status.phase === "working" ? status.verdict : null;
    const pending = !early && (busy || verdict.pending);
    if (early) this.#last = early;
    else if (!busy && (verdict.value || !result)) this.#last = verdict.value;
    const answer = verdict.error && !early ? null : this.#last;
    if (!answer && !verdict.error) return nothing;
    return html`<div role="region" aria-label="Verdict" aria-busy=${pending} class="${answer?.outcome} ${stale && !early ? "stale" : ""}">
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
  #figures({ demand, cap, waves, fault }) {
    // Round a call it is not the cap that is short.
    const isCapped = demand !== null && cap !== null && fault !== "call";
    return html`<ul class="figures">
      ${isCapped ? html`<li>needs <b>${demand}</b>, may use <b>${cap}</b></li>` : nothing}
      ${waves === null ? nothing : html`<li><b>${plural(waves, "wave")}</b> per SIMD</li>`}
    </ul>`;
  }

  /** A verdict on changed settings must not pass for the input's own. */
  #supposed() {
    if (!Object.keys(NO_WHAT_IF).some((key) => isSet(this.state, /** @type {Key} */ (key)))) return nothing;
    const reset = () => {
      this.session.store.set(NO_WHAT_IF);
      /** @type {WhatIf | null} */ (this.renderRoot.querySelector("nextuse-what-if"))?.restart();
    };
    return html`<p class="supposed">With your settings <button @click=${reset}>Reset</button></p>`;
  }

  /** @param {Answer} verdict */
  #claims(verdict) {
    return html`
      ${verdict.claims.map((claim) => html`<p class=${claim.kind}>${this.#sentence(claim.text)} ${this.#lead(verdict, claim)}</p>`)}
      <p class="assumed muted" ?hidden=${!verdict.assumed.length}>${this.#sentence(verdict.assumed.join(" "))}</p>`;
  }

  /**
   * Where the core names a flag of the command line, the page names its own field.
   * @param {string} text
   */
  #sentence(text) {
    return text.split(/(?<=\()(--[a-z-]+)(?=\))/).map((part) => {
      const field = FIELDS.find(({ flag }) => flag === part);
      return field
        ? html`<button class="link" @click=${() => this.#focusOn(field.key)}>${field.label}</button>`
        : part;
    });
  }

  /** @param {keyof typeof NO_WHAT_IF} setting */
  #focusOn(setting) {
    /** @type {WhatIf} */ (this.find("nextuse-what-if")).focusOn(setting);
  }

  /**
   * The button from a claim to its evidence. For advice that can be tried, that is the verdict after it.
   * @param {Answer} verdict
   * @param {Claim} claim
   */
  #lead(verdict, claim) {
    const { session } = this;
    const { kind, evidence, row } = claim;
    const whatIf = kind === "advice" ? whatIfOf(verdict.advice) : [];
    if (whatIf.length)
      return html`<button @click=${() => session.store.set(Object.fromEntries(whatIf))}>Try it</button>`;
    if (!evidence || (evidence === "settings" ? !verdict.cpus.length : row === null)) return nothing;
    const isAboutFill = evidence === "peak" && kind === "advice";
    const follow = () => {
      if (evidence === "settings") return this.#focusOn(settingOf(verdict, claim));
      // The verdict comes first, and until the rest has come its rows are not those on show.
      if (session.busy) return;
      const looks = isAboutFill ? { group: "line" } : LOOKS[evidence];
      session.select(row, { bank: null, filter: "", ...looks });
      this.showEvidence(evidence === "spills" ? "spills" : "inspector");
    };
    const label = isAboutFill ? "See what fills it" : LINKS[evidence];
    return html`<button class="link" @click=${follow}>${label}</button>`;
  }
}

define("nextuse-verdict", Verdict);
