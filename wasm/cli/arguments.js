import { parseArgs } from "node:util";
import { wrongCall } from "../api/error.js";

/**
 * Reads options that each take a value. A repeated one keeps its last value, unless it is in `lists`.
 * @template {string} Name
 * @param {string[]} args
 * @param {Name[]} names
 * @param {Name[]} [lists]
 */
export function parseOptions(args, names, lists = []) {
  /** @type {Partial<Record<Name, string>>} */
  const options = {};
  const { tokens, positionals } = parseArgs({
    args,
    options: Object.fromEntries([...names, ...lists].map((name) => [name, { type: "string" }])),
    // Its own messages are about JavaScript as much as about the call.
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const name = /** @type {Name} */ (token.name);
    if (!names.includes(name) && !lists.includes(name))
      throw wrongCall(`unknown option '${args[token.index]}'; see 'nextuse --help'`);
    if (!token.value || (!token.inlineValue && token.value.startsWith("--")))
      throw wrongCall(`${token.rawName} needs a value`);
    options[name] = options[name] && lists.includes(name) ? `${options[name]},${token.value}` : token.value;
  }
  return { options, paths: positionals };
}
