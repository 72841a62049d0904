import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Core } from "../../wasm/api/core.js";
import { FORMATS } from "../../wasm/api/index.js";
import { decodeText } from "../../wasm/api/text.js";
import { fixturePath } from "../support/nextuse.js";
import { askNative, askWasm, FIXTURE_NAMES, QUERY_NAMES, queryWords } from "../support/queries.js";
import { randomFunction } from "../support/random-function.js";

// The native driver has no demangler, so ours is hidden by spoiling the name of its section.
const wasm = readFileSync(new URL("../../wasm/api/nextuse.wasm", import.meta.url));
wasm.write("\0-", wasm.indexOf("\0demangler"));
const core = await Core.load(wasm);
const QUERIES = ["auto", "compute", "exact"].flatMap((model) =>
  QUERY_NAMES.map((name) => queryWords(name, { model })),
);
/** For whole kernels, whose rows in every format would take minutes and reach no code that the others' do not. */
const BRIEF_QUERIES = QUERY_NAMES.filter((name) => !FORMATS.includes(name) && name !== "llc").map((name) =>
  queryWords(name, { model: "exact" }),
);
const answered = new Set();

function assertBuildsAgree(text, queries = QUERIES) {
  const native = askNative(text, queries);
  askWasm(core, text, queries).forEach((answer, i) => {
    assert.deepEqual(native[i], answer, `the builds differ on ${queries[i].join(" ")}`);
    if (answer.status === 0) answered.add(queries[i][0]);
  });
}

for (const name of FIXTURE_NAMES)
  test(`the sanitizer build answers as the WebAssembly does on ${name}`, () => {
    const queries = name.endsWith(".gz") ? [...BRIEF_QUERIES, queryWords("summary")] : QUERIES;
    assertBuildsAgree(decodeText(readFileSync(fixturePath(name))), queries);
  });

test("the builds agree on generated functions", () => {
  for (let seed = 1; seed <= 20; seed++)
    assertBuildsAgree(randomFunction(seed, { ssa: seed % 2 === 0 }).text);
});

test("no query was only ever refused", () => {
  assert.deepEqual(
    QUERY_NAMES.filter((name) => !answered.has(name)),
    [],
  );
});
