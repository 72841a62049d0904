import { parseArgs } from "node:util";
import { wrongCall } from "../api/error.js";

/** @param {string} name */
export const flagOf = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * Reads options that each take a value: `minWaves` is given as --min-waves.
 * A repeated one keeps its last value, unless it is in `lists`.
 * @template {string} Name
 * @param {string[]} args
 * @param {Name[]} names
 * @param {Name[]} [lists]
 * @param {string[]} [switches] Options that take no value. Those that are given come back in `on`.
 */
export function parseOptions(args, names, lists = [], switches = []) {
  const on = new Set();
  /** @type {Partial<Record<Name, string>>} */
  const options = {};
  const byFlag = new Map([...names, ...lists].map((name) => [flagOf(name), name]));
  const { tokens, positionals } = parseArgs({
    args,
    options: Object.fromEntries([...byFlag.keys()].map((flag) => [flag, { type: "string" }])),
    // Its own messages are about JavaScript as much as about the call.
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (switches.includes(token.name)) {
      if (token.inlineValue) throw wrongCall(`${token.rawName} takes no value`);
      on.add(token.name);
      continue;
    }
    const name = byFlag.get(token.name);
    if (!name) throw wrongCall(`unknown option '${args[token.index]}'; see 'nextuse --help'`);
    if (!token.value || (!token.inlineValue && token.value.startsWith("--")))
      throw wrongCall(`${token.rawName} needs a value`);
    options[name] = options[name] && lists.includes(name) ? `${options[name]},${token.value}` : token.value;
  }
  return { options, on, paths: positionals };
}
