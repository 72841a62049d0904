// The permalink, for the page, the embed and the command line. docs/sharing.md has the format.
// Links last for ever, so keys may be added here, but never renamed or given another meaning.
//
// It uses fflate and not CompressionStream, whose bytes differ from one runtime to the next.
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";

/** @import { Bank, ByBank, ModelChoice } from "./types/report.js" */
/** @import { Built, WhatIf } from "./types/verdict.js" */

/**
 * @typedef {object} LinkState
 * @property {string} mir
 * @property {string | null} [name]
 * @property {string | null} [function]
 * @property {string | null} [pass]
 * @property {number} [occurrence]
 * @property {ModelChoice} [model]
 * @property {number | null} [line]
 * @property {number} [offset]
 * @property {string | null} [register]
 * @property {string | null} [subregister]
 * @property {string} [view]
 * @property {"source" | "instructions" | null} [layout]
 * @property {string | null} [panel]
 * @property {string | null} [maximized]
 * @property {Bank | null} [bank]
 * @property {string} [filter]
 * @property {string[]} [unfolded]
 * @property {boolean} [raw]
 * @property {ByBank} [budget]
 * @property {string | null} [cpu]
 * @property {number | null} [wave]
 * @property {number | null} [before]
 * @property {number | null} [after]
 * @property {string | null} [other]
 * @property {string | null} [otherName]
 * @property {"before" | "after"} [side]
 * @property {number | null} [workgroup]
 * @property {number | null} [wavesPerEu]
 * @property {number | null} [maxRegisters]
 * @property {number | null} [lds]
 * @property {WhatIf["language"] | null} [language]
 * @property {Built} [launch]
 * @property {Built} [otherLaunch]
 * @property {Record<string, string>} [files]
 * @property {string | null} [file]
 * @property {Record<string, string>} [otherFiles]
 * @property {string} [kernelFilter]
 * @property {string | null} [kernelOrder]
 * @property {Record<string, string>} [sources]
 * @property {string | null} [stack]
 * @property {string | null} [group]
 * @property {string | null} [order]
 */

/** How far a link may inflate. */
export const MOST_LINK_BYTES = 64 * 2 ** 20;
export const VIEWS = ["table", "matrix", "graph", "chart", "inspector", "verdict", "kernels"];
export const MODELS = ["auto", "graphics", "compute", "exact"];

const BANKS = ["sgpr", "vgpr", "agpr", "reg", "gpr", "fpr", "vector", "predicate", "uniform"];
/** DEFLATE expands at most about 1,000 times, so the limit is passed by at most 4 MB. */
const INFLATE_STEP = 4096;
const FFLATE_UNEXPECTED_END = 0;

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isCount = (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 31;
/** @type {(...choices: unknown[]) => Test} */
const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);
/** @type {Test} */
const isBudget = (value) =>
  value?.constructor === Object &&
  Object.entries(value).every(([bank, count]) => BANKS.includes(bank) && isCount(count));
/** @type {Test} */
const isTextsByName = (value) =>
  value?.constructor === Object && Object.values(value).every((text) => isText(text));

/** @type {Test} Which settings there are is the core's business. */
const isLaunch = (value) =>
  value?.constructor === Object && Object.values(value).every((item) => isText(item) || isCount(item));

/**
 * Each key in the order written, with its test and the value that a link leaves out.
 * @type {Record<keyof LinkState, [Test, unknown?]>}
 */
const KEYS = {
  mir: [isText],
  function: [isText],
  pass: [isText],
  occurrence: [isCount, 0],
  model: [oneOf(...MODELS), "auto"],
  line: [isCount],
  offset: [isCount, 0],
  register: [isText],
  subregister: [isText],
  view: [oneOf(...VIEWS), "table"],
  panel: [isText],
  maximized: [oneOf("editor", "graph", "chart", "grid", "kernels")],
  bank: [oneOf(...BANKS)],
  filter: [isText, ""],
  unfolded: [(value) => Array.isArray(value) && value.every(isText), []],
  raw: [oneOf(true), false],
  budget: [isBudget, {}],
  cpu: [isText],
  wave: [oneOf(32, 64)],
  before: [isCount],
  after: [isCount],
  other: [isText],
  workgroup: [isCount],
  wavesPerEu: [isCount],
  lds: [isCount],
  language: [oneOf("triton", "hip", "opencl")],
  launch: [isLaunch, {}],
  otherLaunch: [isLaunch, {}],
  files: [isTextsByName, {}],
  file: [isText],
  otherFiles: [isTextsByName, {}],
  kernelFilter: [isText, ""],
  kernelOrder: [isText],
  sources: [isTextsByName, {}],
  stack: [oneOf("line", "kind", "none")],
  group: [oneOf("line", "kind", "none")],
  order: [oneOf("size", "distance")],
  name: [isText],
  otherName: [isText],
  side: [oneOf("after"), "before"],
  maxRegisters: [isCount],
  layout: [oneOf("source", "instructions")],
};

/** Why a link cannot be made or opened. */
export class LinkError extends Error {
  /**
   * @param {"cut-off" | "damaged" | "version" | "too-large"} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.name = "LinkError";
    this.kind = kind;
  }
}

const cutOff = () =>
  new LinkError(
    "cut-off",
    "This link is cut off: its data stops before the end. Mail and chat programs shorten long links, so ask for it again, or for a file.",
  );

/** @param {string} sign */
const damaged = (sign) => new LinkError("damaged", `This link is damaged: ${sign}. Ask for it again.`);

/** @param {number} limit */
const tooLarge = (limit) =>
  new LinkError("too-large", `This link is too large: it inflates past the limit of ${limit / 2 ** 20} MiB.`);

/**
 * The known keys whose values are of the right kind, and not the default.
 * @param {Record<string, unknown>} given
 * @returns {Partial<LinkState>}
 */
export function knownKeys(given) {
  const isKept = (/** @type {unknown} */ value, /** @type {[Test, unknown?]} */ [test, usual]) =>
    test(value) && (usual === undefined || JSON.stringify(value) !== JSON.stringify(usual));
  const kept = Object.entries(KEYS).filter(([key, rule]) => isKept(given[key], rule));
  return Object.fromEntries(kept.map(([key]) => [key, given[key]]));
}

/**
 * Every text that a state holds.
 * @param {Partial<LinkState>} state
 */
const textsOf = ({ mir = "", other, sources = {}, files = {}, otherFiles = {} }) =>
  [mir, other ?? "", [sources, files, otherFiles].flatMap((texts) => Object.values(texts))].flat();

/**
 * The characters of all its texts.
 * @param {Partial<LinkState>} state
 */
export const textLength = (state) => textsOf(state).reduce((sum, { length }) => sum + length, 0);

/**
 * Raw DEFLATE has no checksum, and a changed character often still inflates, to another text.
 * @param {Partial<LinkState>} state
 */
function adler32(state) {
  const bytes = strToU8(textsOf(state).join(""));
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

/**
 * Unpadded base64url of raw DEFLATE.
 * @param {Uint8Array} bytes
 */
export function pack(bytes) {
  const base64 = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The reverse of `pack`.
 * @param {string} data
 * @param {number} [limit] In bytes.
 */
export function unpack(data, limit = Infinity) {
  const stray = /[^\w-]/u.exec(data);
  if (stray) throw damaged(`it holds '${stray[0]}', which is no part of a link's data`);
  // One character left over is less than a byte.
  const whole = data.length % 4 === 1 ? data.slice(0, -1) : data;
  const packed = strToU8(atob(whole.replaceAll("-", "+").replaceAll("_", "/")), true);
  /** @type {Uint8Array[]} */
  const pieces = [];
  let length = 0;
  const inflate = new Inflate((piece) => {
    length += piece.length;
    pieces.push(piece);
  });
  for (let at = 0; at < packed.length; at += INFLATE_STEP) {
    try {
      inflate.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
    } catch (/** @type {any} */ error) {
      throw error.code === FFLATE_UNEXPECTED_END ? cutOff() : damaged("its data cannot be decompressed");
    }
    if (length > limit) throw tooLarge(limit);
  }
  if (length === 0) throw cutOff();
  const bytes = new Uint8Array(length);
  for (const piece of pieces.reverse()) {
    length -= piece.length;
    bytes.set(piece, length);
  }
  return bytes;
}

/**
 * What follows the page's address in a permalink, from the "#" on.
 * @param {LinkState} state
 * @param {number} [limit] On the JSON, in bytes.
 */
export function encodeFragment(state, limit = MOST_LINK_BYTES) {
  const kept = knownKeys(state);
  if (textLength(kept) > limit) throw tooLarge(limit);
  const json = strToU8(JSON.stringify({ ...kept, adler32: adler32(kept) }));
  if (json.length > limit) throw tooLarge(limit);
  return `#v1=${pack(json)}`;
}

/**
 * The fragment that loads a text from an address, and shows it as the state has it.
 * @param {string} address
 * @param {Partial<LinkState>} choices Its `mir` is left out.
 */
export const encodeSource = (address, choices) =>
  `#src=${encodeURIComponent(address)}&${encodeFragment({ ...choices, mir: "" }).slice(1)}`;

/** @param {Uint8Array} bytes */
function parseJson(bytes) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw damaged("what it holds is not JSON");
  }
}

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw /%\w?$/.test(text) ? cutOff() : damaged("it has a broken % escape");
  }
}

/**
 * @param {string} escaped What follows "#src=".
 * @param {number} limit
 */
function decodeSource(escaped, limit) {
  const [, address, data] = /^(.+)&v1=([\w-]+)$/.exec(escaped) ?? [];
  try {
    const { mir: _, ...choices } = knownKeys(parseJson(unpack(data ?? "", limit)));
    return { src: unescaped(address), choices };
  } catch {
    // An address that was left unescaped may have a parameter "v1" of its own.
    return { src: unescaped(escaped) };
  }
}

/**
 * Gives null for a fragment that is not a permalink's. With a `warning`, the text may not be the sender's.
 * @param {string} fragment From the "#" on.
 * @param {number} [limit] On the JSON, in bytes.
 * @returns {{ state: LinkState, warning?: string } | { src: string, choices?: Partial<LinkState> } | null}
 * @throws {LinkError}
 */
export function decodeFragment(fragment, limit = MOST_LINK_BYTES) {
  const start = /^#(src|v[1-9]\d*)(?:=|%3D|$)/i.exec(fragment);
  if (!start) return null;
  const kind = start[1].toLowerCase();
  if (kind !== "src" && kind !== "v1") {
    const message = `This link is from a later version of nextuse (${kind}), and this one reads v1. Open it in a newer one.`;
    throw new LinkError("version", message);
  }
  const value = unescaped(fragment.slice(start[0].length));
  if (!value) throw cutOff();
  if (kind === "src") return decodeSource(fragment.slice(start[0].length), limit);

  // Mail wraps a link, other encoders pad it, and the end of a sentence gets copied with it.
  const given = parseJson(unpack(value.replace(/\s/g, "").replace(/[=.,;)>…]{1,9}$/, ""), limit));
  if (!isText(given?.mir)) throw damaged('it has no text under the key "mir"');
  const state = { ...knownKeys(given), mir: given.mir };
  if (typeof given.adler32 !== "number" || given.adler32 === adler32(state)) return { state };
  return {
    state,
    warning: "This link is damaged: the text shown is not the one that was shared. Ask for it again.",
  };
}

/** Firefox's limit. A longer address does not open in every browser. */
export const LONGEST_ADDRESS = 2 ** 20 - 4;

/** Where a link must fit, in characters. */
const ROOMS = /** @type {const} */ ([
  ["a GitHub comment", 65_536],
  ["Firefox", LONGEST_ADDRESS],
  ["Chromium", 2 ** 21],
]);

/**
 * How long a link is, and where it will not fit.
 * @param {string} link
 */
export function describeLength(link) {
  const count = (/** @type {number} */ number) => number.toLocaleString("en");
  const tooSmall = ROOMS.filter(([, room]) => link.length > room);
  const places = tooSmall.map(([place, room]) => `${place} (${count(room)})`);
  const where = `, too long for ${new Intl.ListFormat("en", { type: "disjunction" }).format(places)}`;
  return { fits: !places.length, text: `${count(link.length)} characters long${places.length ? where : ""}` };
}
