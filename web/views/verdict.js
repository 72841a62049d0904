import { css, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { hasWhatIf, NO_WHAT_IF } from "../state/store.js";
import "./command.js";
import { plural } from "./format.js";
import { common } from "./theme.js";
import { define, View } from "./view.js";
import { fieldsOf } from "./what-if.js";

/** @import { Session } from "../state/session.js" */
/** @import { Setting, WhatIf } from "./what-if.js" */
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
const LOOKS = { peak: {}, loop: { group: "kind", stack: "kind" }, call: {} };

/**
 * The setting that a claim is about: the one that the core names as the cause, if it is one.
 * @param {Answer} verdict
 * @param {Claim} claim
 * @returns {Setting}
 */
function settingOf(verdict, { kind }) {
  const { cpu, capSetBy, limitedBy, advice, launch, settings } = verdict;
  /** @type {unknown[]} */
  const causes =
    kind === "waves" ? limitedBy : [launch?.resource, kind === "advice" && advice?.tries[0]?.lever, capSetBy];
  const named = fieldsOf(verdict).find(({ flag }) => causes.includes(flag.slice("--".length)));
  return cpu ? (named?.key ?? settings[0]?.key ?? "cpu") : "cpu";
}

/**
 * The part of some advice that can be tried without compiling again.
 * @param {Advice | null} advice
 */
const whatIfOf = (advice) => Object.entries(advice ?? {}).filter(([key]) => key in NO_WHAT_IF);

/** Whether the function spills, why, and what to change, in the core's own words. A what-if goes under that. */
export class Verdict extends View {
  static properties = { commands: { attribute: false } };
  static styles = [
    common,
    css`
      :host { display: block; container-type: inline-size; background: var(--surface); }
      [role="region"] { display: grid; grid-template-columns: 190px minmax(0, 1fr) auto; gap: 6px 16px; align-items: start; padding: 8px 12px 8px 16px; }
      [role="region"] { --tone: var(--muted); box-shadow: inset 4px 0 var(--tone); overflow-wrap: anywhere; }
      [role="region"]:is(.spills, .cannot-launch) { --tone: var(--error); }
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
      .command { display: flex; flex-wrap: wrap; gap: 2px 8px; align-items: center; font-size: 12px; }
      .opener { font-size: 12px; }
      .supposing { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: center; font-size: 12px; }
      .supposing { padding-top: 6px; border-top: 1px solid var(--line); }
      .forecast { display: flex; flex-wrap: wrap; gap: 0 10px; align-items: baseline; color: var(--accent); }
      .forecast .figures { display: contents; }
      @media (max-height: 700px) {
        [role="region"] { font-size: 12px; line-height: 1.3; padding-block: 5px; grid-template-columns: 170px minmax(0, 1fr) auto; }
        h2 { font-size: 16px; }
      }
      @container (width < 760px) {
        [role="region"] { grid-template-columns: minmax(0, 1fr) auto; }
        .claims { grid-column: 1 / -1; grid-row: 2; }
        .head .figures { display: flex; flex-wrap: wrap; gap: 0 12px; }
      }
    `,
  ];

  /** @type {Session["judging"]["value"]} It stays while the next is awaited. */
  #last = null;
  /** The settings are in view until Reset, or until the input changes: they are for the one that they were typed for. */
  #settings = { text: "", isOpen: false };

  constructor() {
    super();
    /** @type {[purpose: string, command: string][]} They end the verdict. */
    this.commands = [];
  }

  render() {
    const { result, judging, busy, stale } = this.session;
    const { status } = this.session.runner;
    const early = status.phase === "working" ? status.verdict : null;
    const pending = !early && (busy || judging.pending);
    if (early) this.#last = early;
    else if (!busy && (judging.value || !result)) this.#last = judging.value;
    if (this.#settings.text !== this.state.mir) this.#settings = { text: this.state.mir, isOpen: false };
    const isSupposed = hasWhatIf(this.state);
    this.#settings.isOpen ||= isSupposed;
    const answer = judging.error && !early ? null : this.#last;
    if (!answer && !judging.error) return nothing;
    const verdict = answer?.compiled ?? answer;
    return html`<div role="region" aria-label="Verdict" aria-busy=${pending} class="${verdict?.outcome} ${stale && !early ? "stale" : ""}">
      <div class="head">
        <h2>${verdict?.headline ?? "No verdict"}</h2>
        ${verdict ? this.#figures(verdict) : nothing}
      </div>
      <div class="claims">${verdict ? this.#claims(verdict) : html`<p class="error" role="alert">${judging.error?.message}</p>`}</div>
      <button class="opener" ?hidden=${!answer?.cpus.length} aria-expanded=${this.#settings.isOpen}
        @click=${this.#toggleSettings}>${isSupposed ? "Reset" : "What if…"}</button>
      ${answer && this.#settings.isOpen ? this.#supposing(answer) : nothing}
    </div>`;
  }

  #toggleSettings() {
    if (!this.#settings.isOpen) return this.#focusOn("cpu");
    this.#settings = { text: this.state.mir, isOpen: false };
    this.session.store.set(NO_WHAT_IF);
    this.requestUpdate();
  }

  /** @param {Answer} verdict */
  #figures({ demand, cap, waves, fault, words, basis }) {
    // Round a call it is not the limit that is short.
    const limit =
      cap === null || fault === "call" ? nothing : html`${demand === null ? "" : ", "}limit <b>${cap}</b>`;
    return html`<ul class="figures">
      <li ?hidden=${demand === null && limit === nothing}>${demand === null ? nothing : html`pressure <b>${demand}</b>`}${limit}</li>
      ${waves === null ? nothing : html`<li>occupancy <b>${basis.waves === "bound" ? "≤ " : ""}${plural(waves, words.wave ?? "")}</b>/${words.unit}</li>`}
    </ul>`;
  }

  /**
   * The settings, and what comes of them. Neither may pass for what the compiler did.
   * @param {NonNullable<Session["judging"]["value"]>} answer
   */
  #supposing(answer) {
    const fields = html`<nextuse-what-if .session=${this.session} .verdict=${answer}></nextuse-what-if>`;
    return html`<div class="supposing">
      ${answer.cpus.length ? keyed(this.#settings, fields) : nothing}
      ${
        answer.refusal
          ? html`<p class="error" role="alert">${answer.refusal}</p>`
          : answer.compiled
            ? html`<div class="forecast" role="status" aria-label="Forecast" title=${answer.message}>
              <span>Forecast, not compiled: <b>${answer.headline}</b></span>${this.#figures(answer)}
              ${answer.outcome === "unknown" ? html`<span class="muted">${answer.claims[0]?.text}</span>` : nothing}</div>`
            : html`<p class="forecast" ?hidden=${!hasWhatIf(this.state)}>With your settings</p>`
      }
    </div>`;
  }

  /** @param {Answer} verdict */
  #claims(verdict) {
    return html`
      ${verdict.claims.map((claim) => html`<p class=${claim.kind}>${this.#sentence(verdict, claim.text)} ${this.#lead(verdict, claim)}</p>`)}
      <p class="assumed muted" ?hidden=${!verdict.assumed.length}>${this.#sentence(verdict, verdict.assumed.join(" "))}</p>
      ${this.commands.map(([purpose, command]) => html`<p class="command">${purpose}<nextuse-command .text=${command}></nextuse-command></p>`)}`;
  }

  /**
   * Where the core names a flag of the command line, the page names its own field.
   * @param {Answer} verdict
   * @param {string} text
   */
  #sentence(verdict, text) {
    return text.split(/(?<=\()(--[a-z-]+)(?=\))/).map((part) => {
      const field = fieldsOf(verdict).find(({ flag }) => flag === part);
      return field
        ? html`<button class="link" @click=${() => this.#focusOn(field.key)}>${field.label}</button>`
        : part;
    });
  }

  /** @param {Setting} setting */
  async #focusOn(setting) {
    this.#settings.isOpen = true;
    this.requestUpdate();
    await this.updateComplete;
    /** @type {WhatIf} */ (this.find("nextuse-what-if")).focusOn(setting);
  }

  /**
   * The button from a claim to its evidence. For advice that can be tried, that is the forecast.
   * @param {Answer} verdict
   * @param {Claim} claim
   */
  #lead(verdict, claim) {
    const { kind, evidence, row } = claim;
    const whatIf = kind === "advice" ? whatIfOf(verdict.advice) : [];
    const tryIt = () => {
      this.session.store.set(Object.fromEntries(whatIf));
      this.#focusOn(/** @type {Setting} */ (whatIf[0][0]));
    };
    if (whatIf.length) return html`<button @click=${tryIt}>Try it</button>`;
    if (!evidence || (evidence === "settings" ? !verdict.cpus.length : row === null)) return nothing;
    const isAboutFill = evidence === "peak" && kind === "advice";
    const follow = () => {
      if (evidence === "settings") return this.#focusOn(settingOf(verdict, claim));
      // The verdict comes first, and until the rest has come its rows are not those on show.
      if (this.session.busy) return;
      if (evidence === "spills") return this.#showWorstSpill(row);
      this.session.select(row, {
        bank: null,
        filter: "",
        ...(isAboutFill ? { group: "line" } : LOOKS[evidence]),
      });
      if (evidence === "peak") this.session.nameLargestLine();
      this.showEvidence(evidence === "call" ? "instructions" : "inspector");
    };
    const label = isAboutFill ? "See what fills it" : LINKS[evidence];
    return html`<button class="link" @click=${follow}>${label}</button>`;
  }

  /** @param {number | null} row The claim's own, for spills that cannot be followed to a value. */
  #showWorstSpill(row) {
    const { session } = this;
    const [worst] = session.result?.spills.values ?? [];
    session.select((worst && session.result?.costliestMove(worst)) ?? row, { bank: null, filter: "" });
    session.nameLine(worst?.source);
    this.showEvidence("spills");
  }
}

define("nextuse-verdict", Verdict);
