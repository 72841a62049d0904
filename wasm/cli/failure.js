// Exit statuses, and the errors that end a command.
import { getSystemErrorMap } from "node:util";
import { NextUseError } from "../api/error.js";
import { shown } from "../api/shown.js";
import { flagOf } from "./arguments.js";
import { printError } from "./terminal.js";

export const SUCCESS = 0;
export const BAD_INPUT = 1;
export const WRONG_CALL = 2;
/** What a shell reports for a program that SIGPIPE ended. Node ignores that signal. */
const CLOSED_PIPE = 141;

/** Another's program is not installed. The message says which, and how to get it. */
export class MissingTool extends Error {}

/**
 * Puts an error of the operating system in words.
 * @param {string} action Such as "read 'kernel.mir'".
 * @param {unknown} cause
 */
export function cannot(action, cause) {
  const { code, errno = 0, message } = /** @type {NodeJS.ErrnoException} */ (cause);
  const reason = code === "EISDIR" ? "it is a folder" : (getSystemErrorMap().get(errno)?.[1] ?? message);
  return Object.assign(new Error(`cannot ${action}: ${reason}`), { code });
}

/** @param {unknown} error */
export function statusOf(error) {
  return error instanceof NextUseError && error.kind === "request" ? WRONG_CALL : BAD_INPUT;
}

/**
 * The core names an option as the API does, and of the maximums it knows only its own.
 * @param {Error} error
 */
function inFlags(error) {
  if (statusOf(error) !== WRONG_CALL) return error.message;
  const message = error.message.replace(/^\w+(?= (\S+ )?must )/, (name) =>
    name === "the" ? name : `--${flagOf(name)}`,
  );
  return message.startsWith("--max must")
    ? `${message}. It also takes spills, loop-spills and scratch`
    : message;
}

/**
 * Gives the exit status.
 * @param {NodeJS.ErrnoException} error
 */
export function reportFailure(error) {
  if (error.code === "EPIPE") return CLOSED_PIPE;
  const isOurFault = error instanceof WebAssembly.RuntimeError || error instanceof TypeError;
  printError(`nextuse: error: ${isOurFault ? "internal fault: " : ""}${shown(inFlags(error))}\n`);
  return statusOf(error);
}
