// From the options that a caller gives to the "name=value" words that the core takes.
import { diagnostic, wrongCall } from "./error.js";

/** @import { Diagnostic } from "./types/report.js" */

/** How the core's warnings about a call begin, and ours. */
const IGNORED = "ignored the option";

/** @param {Diagnostic} item */
export const isAboutCall = ({ severity, message }) => severity === "warning" && message.startsWith(IGNORED);

/**
 * A value in a few words, for a message.
 * @param {unknown} value
 */
export function describe(value) {
  if (typeof value === "string") return `the string '${value.slice(0, 40)}'`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : `an object (${value.constructor?.name ?? "Object"})`;
}

/**
 * A name that was asked for, as it goes between quotes in a message.
 * @param {unknown} name
 */
export const spell = (name) => (Object(name) === name ? describe(name) : String(name));

/**
 * The members of an object or a Map. Null for anything else, such as a Set or a Promise.
 * @param {unknown} value
 * @returns {[string, unknown][] | null}
 */
function membersOf(value) {
  if (value instanceof Map) return [...value].map(([name, member]) => [String(name), member]);
  const isRecord = Object.prototype.toString.call(value) === "[object Object]";
  return isRecord ? Object.entries(/** @type {object} */ (value)) : null;
}

/** @param {[string, unknown][]} members */
const given = (members) => members.filter(([, value]) => value !== undefined && value !== null);

/**
 * A caller's options as a plain object.
 * @param {unknown} options
 * @returns {Record<string, any>}
 */
export function optionsObject(options) {
  const members = options === undefined ? [] : membersOf(options);
  if (!members) throw wrongCall(`the options must be an object or be left out, not ${describe(options)}`);
  return Object.fromEntries(given(members));
}

/**
 * The same for the core's options, in which a budget or a maximum becomes a plain object too.
 * @param {unknown} unread
 */
export function readOptions(unread) {
  const options = optionsObject(unread);
  for (const [name, value] of Object.entries(options)) {
    if (typeof value !== "object" || Array.isArray(value)) continue;
    const members = membersOf(value);
    if (!members) throw wrongCall(`the option '${name}' cannot be ${describe(value)}`);
    // A budget that names no register file is no budget.
    if (given(members).length > 0) options[name] = Object.fromEntries(given(members));
    else delete options[name];
  }
  return options;
}

/**
 * For options that are ours to use. The core warns of those that it does not know.
 * @param {object} options
 * @param {string[]} known
 */
export const warnOfOthers = (options, known) =>
  Object.keys(options)
    .filter((name) => !known.includes(name))
    .map((name) => diagnostic("warning", `${IGNORED} '${name}'; this call takes ${known.join(", ")}`));

/**
 * @param {string} name
 * @param {unknown} value
 */
function word(name, value) {
  const plain = (/** @type {unknown} */ item) => {
    if (Object(item) === item) throw wrongCall(`the option '${name}' cannot hold ${describe(item)}`);
    return typeof item === "boolean" ? String(Number(item)) : String(item);
  };
  const items = Array.isArray(value)
    ? value.map(plain)
    : (membersOf(value)?.map(([key, item]) => `${key}=${plain(item)}`) ?? [plain(value)]);
  const text = `${name}=${items.join(",")}`;
  if (text.includes("\0")) throw wrongCall(`the option '${name}' holds a zero byte`);
  return text;
}

/** @param {Record<string, unknown>} options */
export const argumentWords = (options) =>
  given(Object.entries(options)).map(([name, value]) => word(name, value));
