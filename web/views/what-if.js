import { css, html, nothing } from "lit";
import "./count-field.js";
import { common } from "./theme.js";
import { define, enteredValue, View } from "./view.js";

/** @import { Verdict } from "../../wasm/api/types/verdict.js" */

/** @type {{ key: "workgroup" | "wavesPerEu" | "lds", label: string, title: string, least: number, most: number }[]} */
const COUNTS = [
  { key: "workgroup", label: "Workgroup", title: "The most threads in a workgroup", least: 1, most: 1024 },
  {
    key: "wavesPerEu",
    label: "Waves per EU",
    title: "What the compiler is asked for; 0 asks for none",
    least: 0,
    most: 20,
  },
  {
    key: "lds",
    label: "LDS bytes",
    title: "For each workgroup, with those given at launch",
    least: 0,
    most: 1_000_000,
  },
];

/** @type {(a: { name: string }, b: { name: string }) => number} gfx90a before gfx1100, and the generic ones last. */
const byAge = (a, b) => a.name.length - b.name.length || a.name.localeCompare(b.name);

/** @typedef {"cpu" | "wave" | "workgroup" | "wavesPerEu" | "lds"} Setting */

/** @type {{ flag: string, key: Setting, label: string }[]} With the command line's name for each. */
export const FIELDS = [
  { flag: "--cpu", key: "cpu", label: "Target" },
  { flag: "--wave", key: "wave", label: "Wave size" },
  { flag: "--workgroup", ...COUNTS[0] },
  { flag: "--waves-per-eu", ...COUNTS[1] },
  { flag: "--lds", ...COUNTS[2] },
];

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
    const { cpus } = verdict;
    const input = { ...verdict.input, ...state.launch };
    const sizes = cpus.find(({ name }) => name === verdict.cpu)?.waveSizes ?? [];
    const ownWave = state.wave === null ? verdict.waveSize : input.wave;
    return html`<div role="group" aria-label="What if">
      <label>Target <select id="cpu" aria-label="Target" class=${state.cpu ? "marked" : ""}
        @change=${(/** @type {Event} */ event) => store.set({ cpu: enteredValue(event) || null, wave: null })}>
        <option value="" .selected=${!state.cpu}>${input.cpu ? `${input.cpu} (input)` : "Choose…"}</option>
        ${cpus.toSorted(byAge).map(({ name }) => html`<option .selected=${name === state.cpu}>${name}</option>`)}
      </select></label>
      ${COUNTS.map(
        ({
          key,
          label,
          title,
          least,
          most,
        }) => html`<nextuse-count id=${key} label=${label} title=${title} least=${least} most=${most}
          placeholder=${(state[key] === null ? verdict[key] : input[key]) ?? "–"} ?marked=${state[key] !== null} .value=${state[key]}
          @count=${(/** @type {CustomEvent} */ { detail }) => store.set({ [key]: detail })}>${label}</nextuse-count>`,
      )}
      <label ?hidden=${sizes.length < 2 && state.wave === null}>Wave size
        <select id="wave" aria-label="Wave size" class=${state.wave ? "marked" : ""}
          @change=${(/** @type {Event} */ event) => store.set({ wave: Number(enteredValue(event)) || null })}>
          <option value="" .selected=${!state.wave}>${ownWave ?? ""} (${input.wave ? "input" : "default"})</option>
          ${sizes.map((size) => html`<option .selected=${size === state.wave}>${size}</option>`)}
        </select></label>
    </div>`;
  }
}

define("nextuse-what-if", WhatIf);
