// Every query of the core, for tests that must cover them all.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { filesUnder } from "../../scripts/lib/files.js";
import { fixturePath, runNative, withoutTimings } from "./nextuse.js";

/** Read from the tables' source, so that a new query is covered without anyone's remembering to. */
export const QUERY_NAMES = filesUnder(["core/query"], /\.c$/).flatMap((path) =>
  [...readFileSync(path, "utf8").matchAll(/\{"([\w-]+)",\s*answer_\w+\}/g)].map((match) => match[1]),
);
assert.ok(["json", "rows", "layout", "spills", "diff"].every((name) => QUERY_NAMES.includes(name)));

export const FIXTURE_NAMES = filesUnder([fixturePath("")], /\.\w+$/).map((path) =>
  relative(fixturePath(""), path),
);

/** A query ignores the arguments of others, so one list serves all. */
export const ARGUMENTS = [
  ...["index=0", "first=0", "count=200", "row=1", "register=0", "before=0", "after=0"],
  ...["budget=vgpr=4,sgpr=16,reg=4", "verbose=1", "def-to-use=1"],
];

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
