// Colours an instruction. Nothing is decided from its text: the core names the opcode and the registers.
import { html } from "lit";

/** @import { Session } from "../state/session.js" */

/** @typedef {{ text: string, opcode: string }} Instruction */

/** More than fits any screen; inline assembly can run to megabytes. */
const LONGEST_TEXT = 600;
/** What every other line repeats, or else a word that may name a register, with its lanes and class. */
const TOKEN =
  /(, implicit[\w-]* (?:\w+ )?\$(?:exec|mode|scc)\b|,? debug-location .*| :: .*| +(?:;|\/\/).*)|([%$][\w-]+|[a-z]\w*(?:\[\d+:\d+\])?)(\.\w+)?(:[\w-]+(?:\(\w+\))?)?/gi;
const FLAG = /^(?:killed|renamable)$/;

/**
 * @param {string} text
 * @param {Session} session
 * @param {boolean} beforeOpcode There, a word that is no register is a flag.
 */
function operands(text, { result, registerId }, beforeOpcode) {
  const parts = [];
  let end = 0;
  for (const { 0: token, 1: boilerplate, 2: word, 3: lanes, 4: className, index } of text.matchAll(TOKEN)) {
    const ids = word ? (result?.registersNamed(word) ?? []) : [];
    const flag = word && !ids.length && (FLAG.test(word) || (beforeOpcode && !text.includes("=", index)));
    if (!ids.length && !boilerplate && !flag) continue;
    parts.push(text.slice(end, index));
    end = index + token.length;
    if (flag) parts.push(html`<span class="muted detail">${text.slice(index, ++end)}</span>`);
    else if (boilerplate) parts.push(html`<span class="muted">${token}</span>`);
    else if (result) {
      const chosen = registerId !== null && ids.includes(registerId);
      const { name, bank } = result.outline.registers[chosen ? registerId : ids[0]];
      parts.push(
        html`<span class="${result.tint(bank)} ${chosen ? "chosen" : ""}" data-register=${name}>${word}</span>${lanes}${className && html`<span class="muted detail">${className}</span>`}`,
      );
    }
  }
  return [...parts, text.slice(end)];
}

/**
 * Where the opcode stands as a word of its own, since a register's name may hold it too.
 * @param {Instruction} instruction
 */
const opcodeAt = ({ text, opcode }) => Math.max(0, ` ${text}`.indexOf(` ${opcode}`));

/**
 * An instruction from its opcode on, for where its result is already named.
 * @param {Instruction} whole
 * @returns {Instruction}
 */
export const operation = (whole) => ({ text: whole.text.slice(opcodeAt(whole)), opcode: whole.opcode });

/**
 * An instruction with its opcode stressed, its boilerplate muted, and its registers ready to be clicked.
 * Classes and flags are marked `detail`, which narrow views leave out to reach the operands.
 * @param {Instruction} whole
 * @param {Session} session
 */
export function instruction(whole, session) {
  const text = whole.text.length > LONGEST_TEXT ? `${whole.text.slice(0, LONGEST_TEXT)}…` : whole.text;
  const start = opcodeAt(whole);
  const end = start + whole.opcode.length;
  return [
    operands(text.slice(0, start), session, true),
    html`<b>${text.slice(start, end)}</b>`,
    operands(text.slice(end), session, false),
  ];
}
