// The attributes of <next-use> that stand for keys of the state, read and written.
import { knownKeys } from "../../wasm/api/permalink.js";
import { DEFAULT_STATE, isSet } from "../state/store.js";

/** @import { Key, State } from "../state/store.js" */

/** @typedef {{ read: (text: string) => unknown, write: (value: any) => string }} Spelling */

/** @type {Spelling} */
const TEXT = { read: (text) => text, write: String };
/** @type {Spelling} */
const NUMBER = { read: Number, write: String };
/** @type {Spelling} */
const LIST = { read: (text) => text.split(/\s+/).filter(Boolean), write: (names) => names.join(" ") };
/** @type {Spelling} */
const FLAG = { read: (text) => text !== "false", write: () => "true" };
/** @type {Spelling} As on the command line: "vgpr=96,sgpr=80". */
const BY_BANK = {
  read: (text) =>
    Object.fromEntries(
      text.split(",").map((item) => [item.split("=")[0].trim(), Number(item.split("=")[1])]),
    ),
  write: (counts) =>
    Object.entries(counts)
      .map((item) => item.join("="))
      .join(","),
};

/** @type {Spelling} What is no JSON is left as text, which its key refuses. */
const RECORD = {
  read(text) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  },
  write: JSON.stringify,
};

/** @type {Partial<Record<Key, Spelling>>} */
const SPELLINGS = {
  function: TEXT,
  pass: TEXT,
  occurrence: NUMBER,
  model: TEXT,
  view: TEXT,
  line: NUMBER,
  offset: NUMBER,
  register: TEXT,
  subregister: TEXT,
  bank: TEXT,
  filter: TEXT,
  unfolded: LIST,
  raw: FLAG,
  budget: BY_BANK,
  cpu: TEXT,
  wave: NUMBER,
  workgroup: NUMBER,
  wavesPerEu: NUMBER,
  maxRegisters: NUMBER,
  lds: NUMBER,
  language: TEXT,
  kernelFilter: TEXT,
  kernelOrder: TEXT,
  stack: TEXT,
  group: TEXT,
  order: TEXT,
  name: TEXT,
  launch: RECORD,
  file: TEXT,
  otherName: TEXT,
  otherLaunch: RECORD,
  side: TEXT,
  before: NUMBER,
  after: NUMBER,
};

/** Each attribute's name is its key's, with hyphens. */
export const ATTRIBUTES = Object.entries(SPELLINGS).map(([key, spelling]) => ({
  key: /** @type {Key} */ (key),
  name: key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
  ...spelling,
}));

/**
 * @param {Element} element
 * @returns {{ state: Partial<State>, refused: string[] }} With the names of those whose values mean nothing.
 */
export function readAttributes(element) {
  const given = ATTRIBUTES.flatMap(({ key, name, read }) => {
    const text = element.getAttribute(name);
    return text || (text === "" && read === FLAG.read) ? [{ key, name, value: read(text) }] : [];
  });
  const state = knownKeys(Object.fromEntries(given.map(({ key, value }) => [key, value])));
  const refused = given.filter(({ key, value }) => !(key in state) && value !== DEFAULT_STATE[key]);
  return { state, refused: refused.map(({ name }) => name) };
}

/**
 * @param {State} state
 * @returns {[name: string, value: string][]}
 */
export const attributesOf = (state) =>
  ATTRIBUTES.filter(({ key }) => isSet(state, key)).map(({ key, name, write }) => [name, write(state[key])]);
