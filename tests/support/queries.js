// Every query of the core, for tests that must cover them all.
import { relative } from "node:path";
import { filesUnder } from "../../scripts/lib/files.js";
import { Core } from "../../wasm/api/core.js";
import { fixturePath, runNative, withoutTimings } from "./nextuse.js";

export const FIXTURE_NAMES = filesUnder([fixturePath("")], /\.[a-z]\w*$/).map((path) =>
  relative(fixturePath(""), path),
);

/** Asks the WebAssembly, without the API between. Each query is a list of words; each answer is as `askNative`'s. */
export function askWasm(core, text, queries) {
  const { address, length } = core.store(text);
  const session = core.exports.open(address, length);
  try {
    return queries.map((words) => {
      const pieces = [];
      let diagnostics = "";
      const status = core.ask(session, words, 0, {
        write: (bytes) => pieces.push(bytes.slice()),
        // As in the native driver, no source file is found.
        readFile: () => new Uint8Array(),
        diagnose({ line, column, severity, message, command }) {
          diagnostics += `${line ?? 0}:${column ?? 0}: ${severity}: ${message}\n${command ? `  ${command}\n` : ""}`;
        },
      });
      return { status, output: withoutTimings(Buffer.concat(pieces).toString()), diagnostics };
    });
  } finally {
    core.exports.nu_close(session);
    core.exports.free(address);
  }
}

/** Asks the sanitizer build all the queries in one session. Gives { status, output, diagnostics } for each. */
export function askNative(text, queries) {
  const words = queries.flatMap((query) => ["+", ...query]).slice(1);
  const { status, stdout, stderr } = runNative(["-", ...words], { input: text });
  const endings = `${stderr}status ${status}`.split("\0");
  return stdout.split("\0").map((output, i) => ({
    status: Number(endings[i].at(-1)),
    output: withoutTimings(output),
    diagnostics: endings[i].replace(/status \d$/, ""),
  }));
}

/** The core's own table, so that a new query is covered without anyone's remembering to. */
export const QUERIES = JSON.parse(askWasm(await Core.load(), "", [["queries"]])[0].output).queries;
export const QUERY_NAMES = QUERIES.map(({ name }) => name);

/** Words that ask a query sensibly: those of `wanted` that it takes, its examples, and the least of what it must have. */
export function queryWords(query, wanted = {}) {
  const { parameters } = QUERIES.find(({ name }) => name === query);
  const words = parameters.flatMap(({ name, required, least, example }) => {
    const value = wanted[name] ?? example ?? (required ? least : null);
    return value === null ? [] : [`${name}=${value}`];
  });
  return [query, ...words];
}
