import { css, html, nothing } from "lit";
import "./count-field.js";
import { capitalized } from "./format.js";
import { common } from "./theme.js";
import { define, enteredValue, View } from "./view.js";

/** @import { Verdict } from "../../wasm/api/types/verdict.js" */

/** @typedef {"cpu" | "wave" | Verdict["settings"][number]["key"]} Setting */

/** @type {(a: { name: string }, b: { name: string }) => number} A longer name is a later target's, or a generic one. */
const byAge = (a, b) => a.name.length - b.name.length || a.name.localeCompare(b.name);

/** @param {Verdict} verdict */
const waveLabel = ({ words }) => `${capitalized(words.wave ?? "")} size`;

/**
 * The settings that a verdict's target has, in its own words, each with the command line's flag for it.
 * @param {Verdict} verdict
 * @returns {{ key: Setting, label: string, flag: string }[]}
 */
export function fieldsOf(verdict) {
  /** @type {{ key: Setting, label: string }[]} */
  const fields = [
    { key: "cpu", label: "Target" },
    { key: "wave", label: waveLabel(verdict) },
    ...verdict.settings,
  ];
  return fields.map(({ key, label }) => ({
    key,
    label,
    flag: `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
  }));
}

/** The settings that a verdict rests on, each ready to be changed. */
export class WhatIf extends View {
  static properties = { verdict: { attribute: false } };
  static styles = [
    common,
    css`
      [role="group"] { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: start; font-size: 12px; color: var(--muted); }
      label { display: flex; gap: 6px; align-items: center; justify-content: space-between; }
      select { max-width: 160px; color: var(--text); }
      select.marked { border-color: var(--accent); background: var(--selected); }
      
    `,
  ];

  constructor() {
    super();
    /** @type {Verdict | null} */
    this.verdict = null;
  }

  /** @param {Setting} key */
  async focusOn(key) {
    await this.updateComplete;
    const field = /** @type {import("lit").LitElement} */ (this.find(`#${key}`));
    await field.updateComplete;
    field.focus();
  }

  render() {
    const { verdict, state } = this;
    if (!verdict) return nothing;
    const { store } = this.session;
    const { cpus, input } = verdict;
    /** @type {Partial<Record<Setting, unknown>>} With the defaults that were taken. */
    const own = verdict;
    const sizes = cpus.find(({ name }) => name === verdict.cpu)?.waveSizes ?? [];
    const ownWave = state.wave === null ? verdict.waveSize : input.wave;
    return html`<div role="group" aria-label="What if">
      <label>Target <select id="cpu" aria-label="Target" class=${state.cpu ? "marked" : ""}
        @change=${(/** @type {Event} */ event) => store.set({ cpu: enteredValue(event) || null, wave: null })}>
        <option value="" .selected=${!state.cpu}>${input.cpu ? `${input.cpu} (input)` : "Choose…"}</option>
        ${cpus.toSorted(byAge).map(({ name }) => html`<option .selected=${name === state.cpu}>${name}</option>`)}
      </select></label>
      ${verdict.settings.map(
        ({
          key,
          label,
          least,
          most,
        }) => html`<nextuse-count id=${key} label=${capitalized(label)} least=${least} most=${most}
          placeholder=${(state[key] === null ? own[key] : null) ?? input[key] ?? "–"} ?marked=${state[key] !== null} .value=${state[key]}
          @count=${(/** @type {CustomEvent} */ { detail }) => store.set({ [key]: detail })}>${capitalized(label)}</nextuse-count>`,
      )}
      <label ?hidden=${sizes.length < 2 && state.wave === null}>${waveLabel(verdict)}
        <select id="wave" aria-label=${waveLabel(verdict)} class=${state.wave ? "marked" : ""}
          @change=${(/** @type {Event} */ event) => store.set({ wave: Number(enteredValue(event)) || null })}>
          <option value="" .selected=${!state.wave}>${ownWave ?? ""} (${input.wave ? "input" : "default"})</option>
          ${sizes.map((size) => html`<option .selected=${size === state.wave}>${size}</option>`)}
        </select></label>
    </div>`;
  }
}

define("nextuse-what-if", WhatIf);
