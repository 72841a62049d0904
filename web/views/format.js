// How numbers, registers and instructions are written, in every view alike.
import { html } from "lit";

/** @import { Session } from "../state/session.js" */
/** @import { NextUse } from "../../wasm/api/types/queries.js" */
/** @import { Bank, SourceLocation } from "../../wasm/api/types/report.js" */

/** What LLVM prints as "<unreachable>". */
const LLVM_INFINITY = "9223372036854775807";
/** More than fits any screen; inline assembly can run to megabytes. */
const LONGEST_TEXT = 600;
const grouped = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @param {Bank} bank */
export const bankName = (bank) => (bank === "reg" ? "Registers" : bank.toUpperCase());

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${grouped.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} change */
export const signed = (change) => (change > 0 ? `+${change}` : change < 0 ? `−${-change}` : "0");

/** @param {SourceLocation | undefined} source */
export const sourceText = (source) => (source ? `${source.file.split(/[\\/]/).pop()}:${source.line}` : "");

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

const TOKEN =
  /([%$][\w-]+)((?:\.\w+)?)(:[\w-]+(?:\(\w+\))?)?|(?<=^|[\s=])([A-Z]\w+)|(, implicit[\w-]* (?:\w+ )?\$(?:exec|mode|scc)\b|,? debug-location .*| :: .*)|\b((?:nofpexcept|killed|renamable|contract|nsw|nuw|nnan|ninf|nsz|arcp|afn|reassoc|disjoint) )/g;

/**
 * An instruction with its opcode stressed, its boilerplate muted, and its registers ready to be clicked.
 * Classes and flags are marked `detail`, which narrow views leave out to reach the operands.
 * @param {string} whole
 * @param {Session} session
 */
export function instruction(whole, { result, state }) {
  const text = whole.length > LONGEST_TEXT ? `${whole.slice(0, LONGEST_TEXT)}…` : whole;
  const parts = [];
  let end = 0;
  for (const {
    0: token,
    1: name,
    2: lanes,
    3: className,
    4: opcode,
    5: boilerplate,
    6: flag,
    index,
  } of text.matchAll(TOKEN)) {
    const register = result?.outline.registers[result.registerIds.get(name) ?? -1];
    if (!register && !opcode && !boilerplate && !flag) continue;
    parts.push(text.slice(end, index));
    end = index + token.length;
    if (register) {
      const classes = `${register.bank} ${name === state.register ? "chosen" : ""}`;
      parts.push(
        html`<span class=${classes} data-register=${name}>${name}</span>${lanes}${className && html`<span class="muted detail">${className}</span>`}`,
      );
    } else
      parts.push(
        opcode ? html`<b>${token}</b>` : html`<span class="muted ${flag ? "detail" : ""}">${token}</span>`,
      );
  }
  return [...parts, text.slice(end)];
}
