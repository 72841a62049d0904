/** @import { Bank, ByBank, ModelChoice } from "../../wasm/api/types/report.js" */
/** @import { Built, WhatIf } from "../../wasm/api/types/verdict.js" */

/**
 * All that decides what is shown, as plain data. Things go by name or line, never by the core's ids,
 * so that a state still means the same after an edit, or in a link.
 * @typedef {object} State
 * @property {string} mir
 * @property {string | null} name Of the file that `mir` came from; null when it was pasted.
 * @property {string | null} function Null for the first.
 * @property {string | null} pass
 * @property {number} occurrence Which of the dumps with that function and pass, from 0.
 * @property {ModelChoice} model
 * @property {number | null} line The selected instruction's.
 * @property {number} offset Which of the instructions on that line, for text that lost its line breaks.
 * @property {string | null} register
 * @property {string | null} subregister
 * @property {string} view "table" or "matrix"; an embed has more.
 * @property {"source" | "instructions" | null} layout Which panes are in view. Null lets the input choose.
 * @property {string | null} panel The tab on show. Null lets the input choose.
 * @property {string | null} maximized The pane that fills the page.
 * @property {Bank | null} bank Shows only this register file's registers.
 * @property {string} filter Shows only the registers named here.
 * @property {string[]} unfolded Registers shown by lane.
 * @property {boolean} raw Shows distances as LLVM prints them, however long.
 * @property {ByBank} budget
 * @property {string | null} cpu
 * @property {number | null} wave
 * @property {number | null} before Index of the function to compare from, in its own side's text.
 * @property {number | null} after Index of the one to compare with.
 * @property {string | null} other A second text to compare with.
 * @property {string | null} otherName
 * @property {"before" | "after"} side Which side of the comparison `mir` is. `other` is the other.
 * @property {number | null} workgroup Like `cpu` and `wave`, these five stand in for the input's.
 * @property {number | null} wavesPerEu
 * @property {number | null} maxRegisters
 * @property {number | null} lds
 * @property {WhatIf["language"] | null} language
 * @property {Built} launch What the files beside the text say that it was built with, as Triton's do. It is no what-if.
 * @property {Built} otherLaunch The same for `other`.
 * @property {Record<string, string>} files The texts that were opened together, by path.
 * @property {string | null} file The one of them that `mir` was taken from.
 * @property {Record<string, string>} otherFiles A second folder, to compare with.
 * @property {string} kernelFilter Shows only the kernels whose rows have each of these words.
 * @property {string | null} kernelOrder The title of the column to sort them by, after "-" for the greatest first.
 * @property {Record<string, string>} sources The user's source files, by name.
 * @property {string | null} stack What the chart is stacked by: "line" or "kind".
 * @property {string | null} group What the inspector groups by: "line" or "kind".
 * @property {string | null} order What the inspector sorts by: "size" or "distance".
 */

/** @type {Readonly<State>} */
export const DEFAULT_STATE = {
  mir: "",
  name: null,
  function: null,
  pass: null,
  occurrence: 0,
  model: "auto",
  line: null,
  offset: 0,
  register: null,
  subregister: null,
  view: "table",
  layout: null,
  panel: null,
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
  otherName: null,
  side: "before",
  workgroup: null,
  wavesPerEu: null,
  maxRegisters: null,
  lds: null,
  language: null,
  launch: {},
  otherLaunch: {},
  files: {},
  file: null,
  otherFiles: {},
  kernelFilter: "",
  kernelOrder: null,
  sources: {},
  stack: null,
  group: null,
  order: null,
};

/** @typedef {keyof State} Key */

/** @type {Key[]} The texts that go with the main one. They leave the browser only where Share names them. */
export const ATTACHED_KEYS = ["other", "sources", "files", "otherFiles"];
/** @type {Key[]} */
export const TEXT_KEYS = ["mir", ...ATTACHED_KEYS];
/** @type {Key[]} How the user likes to look at any text. Every other key belongs to one text. */
export const VIEW_KEYS = ["model", "view", "panel", "maximized", "raw", "stack", "group", "order"];

/**
 * @param {Partial<State>} state
 * @param {Key[]} keys
 * @returns {Partial<State>} Those of the keys that it has.
 */
export const pick = (state, keys) =>
  Object.fromEntries(keys.filter((key) => key in state).map((key) => [key, state[key]]));

/**
 * Whether the key has a value other than its default.
 * @param {Partial<State>} state
 * @param {Key} key
 */
export function isSet(state, key) {
  const value = state[key] ?? DEFAULT_STATE[key];
  return value && typeof value === "object" ? Object.keys(value).length > 0 : value !== DEFAULT_STATE[key];
}

/** @type {Key[]} */
export const WHAT_IF_KEYS = ["cpu", "wave", "workgroup", "wavesPerEu", "maxRegisters", "lds", "language"];

/**
 * The options for any question about the verdict.
 * @param {Partial<State>} state
 * @returns {WhatIf}
 */
export const whatIfOf = (state) => ({
  ...(isSet(state, "launch") && { built: state.launch }),
  .../** @type {WhatIf} */ (
    pick(
      state,
      WHAT_IF_KEYS.filter((key) => isSet(state, key)),
    )
  ),
});

/** What gives the input's own settings back. */
export const NO_WHAT_IF = pick(DEFAULT_STATE, WHAT_IF_KEYS);

/** @param {Partial<State>} state */
export const hasWhatIf = (state) => WHAT_IF_KEYS.some((key) => isSet(state, key));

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
