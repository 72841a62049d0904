import { css, html, nothing } from "lit";
import "../views/command.js";
import { plural } from "../views/format.js";
import { common } from "../views/theme.js";
import { define, View } from "../views/view.js";

/** @import { Diagnostic } from "../../wasm/api/types/report.js" */

const MOST_LISTED = 50;
const SEVERITIES = /** @type {const} */ (["error", "warning", "note"]);

/** Diagnostics, advice, and word of work that was dropped. Fires `go` with a line that the user asks to see. */
export class Notices extends View {
  static properties = { unread: { attribute: false } };
  static styles = [
    common,
    css`
      :host { display: block; max-height: 45vh; overflow: auto; font-size: 12px; background: var(--raised); }
      li, .stopped { padding: 5px 10px; border-bottom: 1px solid var(--line); overflow-wrap: anywhere; }
      [role="alert"] li, .stopped { font-size: 13px; box-shadow: inset 3px 0 var(--error); }
      summary { padding: 4px 10px; cursor: pointer; border-bottom: 1px solid var(--line); }
      details ul { max-height: 140px; overflow: auto; }
      nextuse-command { margin: 6px 0 4px; }
    `,
  ];

  constructor() {
    super();
    /** @type {import("./peaks.js").Peaks["unread"]} */
    this.unread = [];
  }

  /** With the errors of the text's other functions, which the command line prints too. */
  get #diagnostics() {
    const { diagnostics, state, entry, contents } = this.session;
    const others = this.unread.filter(({ index }) => index !== entry?.index);
    const elsewhere = others.flatMap(({ index, diagnostics: errors }) =>
      errors.map((error) => ({
        ...error,
        message: `in ${contents?.functions[index]?.name}: ${error.message}`,
      })),
    );
    return state.mir ? [...diagnostics, ...elsewhere] : diagnostics.slice(0, 1);
  }

  render() {
    const { runner, store } = this.session;
    const { notice, phase } = runner.status;
    const diagnostics = this.#diagnostics;
    const isUrgent = (/** @type {Diagnostic} */ { severity, command }) =>
      severity === "error" || command || !this.session.result;
    const urgent = diagnostics.filter(isUrgent);
    const rest = diagnostics.filter((diagnostic) => !isUrgent(diagnostic));
    const counts = SEVERITIES.map((severity) => ({
      severity,
      count: rest.filter((other) => other.severity === severity).length,
    }));
    return html`
      <div role="alert">
        ${
          notice
            ? html`<p class="stopped">${notice}
              <button ?hidden=${phase !== "stopped"} @click=${() => this.#retry()}>Analyse again</button></p>`
            : nothing
        }
        ${urgent.length ? this.#list(urgent) : nothing}
      </div>
      ${runner.outcome.isModelRefused && !this.session.stale ? html`<p class="stopped"><button @click=${() => store.set({ model: "exact" })}>Use the exact model</button></p>` : nothing}
      ${
        rest.length > 2
          ? html`<details>
            <summary class="clip">${counts.map(({ severity, count }) => (count ? html`<b class=${severity}>${plural(count, severity)}</b> ` : nothing))}
              <span class="muted">${rest[0].message}</span></summary>${this.#list(rest)}</details>`
          : rest.length > 0
            ? this.#list(rest)
            : nothing
      }`;
  }

  #retry() {
    this.session.runner.start();
    this.session.requestUpdate();
  }

  /** @param {Diagnostic[]} diagnostics */
  #list(diagnostics) {
    const hidden = diagnostics.length - MOST_LISTED;
    return html`<ul aria-label="Diagnostics">
      ${diagnostics.slice(0, MOST_LISTED).map(({ severity, line, message, command }) => {
        const go = () => this.dispatchEvent(new CustomEvent("go", { detail: line }));
        return html`<li>
          ${line === null ? nothing : html`<button class="link" @click=${go}>Line ${line}</button>`}
          <b class=${severity}>${severity}:</b> ${message}${command ? html`<nextuse-command .text=${command}></nextuse-command>` : nothing}
        </li>`;
      })}
      ${hidden > 0 ? html`<li class="muted">And ${hidden} more.</li>` : nothing}
    </ul>`;
  }
}

define("nextuse-notices", Notices);
