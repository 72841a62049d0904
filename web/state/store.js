/** @import { Bank, ByBank, ModelChoice } from "../../wasm/api/types/report.js" */

/**
 * All that decides what is shown, as plain data. Things go by name or line, never by the core's ids,
 * so that a state still means the same after an edit, or in a link.
 * @typedef {object} State
 * @property {string} mir
 * @property {string | null} function Null for the first.
 * @property {string | null} pass
 * @property {number} occurrence Which of the dumps with that function and pass, from 0.
 * @property {ModelChoice} model
 * @property {number | null} line The selected instruction's.
 * @property {number} offset Which of the instructions on that line, for text that lost its line breaks.
 * @property {string | null} register
 * @property {string | null} subregister
 * @property {string} view "table" or "matrix"; an embed has more.
 * @property {string} panel The tab beside the grid.
 * @property {string | null} maximized The pane that fills the page.
 * @property {Bank | null} bank Shows only this bank's registers.
 * @property {string} filter Shows only the registers named here.
 * @property {string[]} unfolded Registers shown by lane.
 * @property {boolean} raw Shows distances as LLVM prints them, however long.
 * @property {ByBank} budget
 * @property {string | null} cpu
 * @property {number | null} wave
 * @property {number | null} before Index of the function to compare from.
 * @property {number | null} after Index of the one to compare with, in `other` if there is one.
 * @property {string | null} other A second text to compare with.
 */

/** @type {Readonly<State>} */
export const DEFAULT_STATE = {
  mir: "",
  function: null,
  pass: null,
  occurrence: 0,
  model: "auto",
  line: null,
  offset: 0,
  register: null,
  subregister: null,
  view: "table",
  panel: "inspector",
  maximized: null,
  bank: null,
  filter: "",
  unfolded: [],
  raw: false,
  budget: {},
  cpu: null,
  wave: null,
  before: null,
  after: null,
  other: null,
};

/** What has no meaning in another function. */
export const NO_SELECTION = {
  line: null,
  offset: 0,
  register: null,
  subregister: null,
  filter: "",
  unfolded: [],
};

export class Store {
  /** @type {Set<(state: State, previous: State) => void>} */
  #listeners = new Set();

  /** @param {Partial<State>} [initial] */
  constructor(initial) {
    /** @type {Readonly<State>} */
    this.state = { ...DEFAULT_STATE, ...initial };
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const previous = this.state;
    if (Object.entries(changes).every(([key, value]) => previous[/** @type {keyof State} */ (key)] === value))
      return;
    this.state = { ...previous, ...changes };
    for (const listener of this.#listeners) listener(this.state, previous);
  }

  /** @param {Partial<State>} state What it leaves out goes back to its default. */
  replace(state) {
    this.set({ ...DEFAULT_STATE, ...state });
  }

  /** @param {(state: State, previous: State) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
