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

/** @typedef {{ options: Record<string, any>, warnings: Diagnostic[] }} ReadOptions */

/**
 * A caller's options as a plain object. What cannot be options is left out with a warning and not refused,
 * since programs that pass such things have always had their answer.
 * @param {unknown} options
 * @returns {ReadOptions}
 */
export function optionsObject(options) {
  if (options === null) throw wrongCall("the options must be an object or be left out, not null");
  const members = options === undefined ? [] : membersOf(options);
  if (members) return { options: Object.fromEntries(given(members)), warnings: [] };
  const message = `${IGNORED}s, which must be an object with a name for each, not ${describe(options)}`;
  return { options: {}, warnings: [diagnostic("warning", message)] };
}

/**
 * The same for the core's options, in which a budget or a maximum becomes a plain object too.
 * @param {unknown} unread
 * @returns {ReadOptions}
 */
export function readOptions(unread) {
  const { options, warnings } = optionsObject(unread);
  for (const [name, value] of Object.entries(options)) {
    if (typeof value !== "object" || Array.isArray(value)) continue;
    const members = membersOf(value);
    if (!members)
      warnings.push(diagnostic("warning", `${IGNORED} '${name}', which cannot be ${describe(value)}`));
    // A budget that names no bank is no budget.
    if (members && given(members).length > 0) options[name] = Object.fromEntries(given(members));
    else delete options[name];
  }
  return { options, warnings };
}

/**
 * For options that are ours to use. The core warns of those that it does not know.
 * @param {ReadOptions} read
 * @param {string[]} known
 */
export function warnOfOthers({ options, warnings }, known) {
  const others = Object.keys(options).filter((name) => !known.includes(name));
  const message = (/** @type {string} */ name) => `${IGNORED} '${name}'; this call takes ${known.join(", ")}`;
  return [...warnings, ...others.map((name) => diagnostic("warning", message(name)))];
}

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
