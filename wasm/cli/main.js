// The command line. What ships is its bundle, which starts faster than these modules: see start.cjs.
import { BAD_INPUT, reportFailure } from "./failure.js";

/** @typedef {{ run(args: string[]): Promise<number | undefined> }} Command Gives the exit status, or keeps running. */

/** @type {Record<string, () => Promise<Command>>} */
const COMMANDS = {
  diff: () => import("./diff.js"),
  fix: () => import("./fix.js"),
  link: () => import("./link.js"),
  llc: () => import("./llc.js"),
  serve: () => import("./serve.js"),
};

/** @param {string[]} words */
async function main(words) {
  const named = Object.hasOwn(COMMANDS, words[0]) ? COMMANDS[words[0]] : undefined;
  const args = named ? words.slice(1) : words;
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.some((word) => /^(-h|--?help)$/.test(word)))
    return (await import("./help.js")).printHelp(named ? words[0] : "");
  if (flags.some((word) => /^--?version$/.test(word))) return (await import("./help.js")).printVersion();
  const command = await (named ? named() : import("./analyse.js"));
  return command.run(args);
}

// Stays if the work is never finished.
process.exitCode = BAD_INPUT;
main(process.argv.slice(2))
  .catch(reportFailure)
  // All output was written synchronously, and there is no need to wait for V8's compiler threads.
  .then((status) => status === undefined || process.exit(status));
