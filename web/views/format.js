// How numbers, register files and places are written, in every view alike.

/** @import { NextUse } from "../../wasm/api/types/queries.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** What LLVM prints as "<unreachable>". */
const LLVM_INFINITY = "9223372036854775807";
const grouped = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @param {string} word */
export const capitalized = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {Bank} bank A short name is an abbreviation, and a longer one a word. */
export const bankName = (bank) => (bank.length <= 4 ? bank.toUpperCase() : capitalized(bank));

/** @param {{ banks: Bank[] }} curve */
export const curveName = ({ banks }) => banks.map(bankName).join("+");

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${grouped.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} change */
export const signed = (change) => (change > 0 ? `+${change}` : change < 0 ? `−${-change}` : "0");

/** @param {string} path */
export const baseName = (path) => path.replace(/^.*[\\/]/, "");

/** @param {{ file: string, line: number } | null | undefined} source */
export const sourceText = (source) => (source ? `${baseName(source.file)}:${source.line}` : "");

/**
 * @param {NextUse} use
 * @param {boolean} [raw]
 * @param {number} [digits] How many there is room for.
 */
export function distanceText({ distance, exits, kind }, raw = false, digits = 6) {
  if (distance === null) return "–";
  if (raw) return exits ? `${distance}↗${exits}` : String(distance);
  if (distance === LLVM_INFINITY) return "∞";
  if (kind === "overflowed") return digits < 6 ? "ovf" : "overflow";
  const value = Number(distance);
  const short = value < 1e15 ? compact.format(value) : value.toExponential(0).replace("+", "");
  const number = String(distance).length > digits ? short : distance;
  return `${number}${exits ? `↗${exits}` : ""}${kind === "loop-weighted" ? "↻" : ""}`;
}

/** @param {NextUse} use */
export function distanceMeaning({ distance, exits, kind, reason }) {
  if (distance === null) return `No distance: ${reason ?? "not live"}`;
  if (distance === LLVM_INFINITY) return `${distance}: LLVM's infinity, printed as <unreachable>`;
  if (kind === "overflowed") return `${distance}: LLVM's 64-bit sum overflowed, so this is no real distance`;
  if (kind === "loop-weighted")
    return `${distance}: loop-weighted, as LLVM counts a loop on the way 128 times`;
  if (distance === 0 && !exits) return "0: read here";
  return `${plural(Number(distance), "instruction")} away${exits ? `, after leaving ${plural(exits, "loop")}` : ""}`;
}
