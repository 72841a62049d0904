import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Core } from "../../wasm/api/core.js";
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
const answered = new Set();

function assertBuildsAgree(text) {
  const native = askNative(text, QUERIES);
  askWasm(core, text, QUERIES).forEach((answer, i) => {
    assert.deepEqual(native[i], answer, `the builds differ on ${QUERIES[i].join(" ")}`);
    if (answer.status === 0) answered.add(QUERIES[i][0]);
  });
}

for (const name of FIXTURE_NAMES)
  test(`the sanitizer build answers every query on ${name} as the WebAssembly does`, () =>
    assertBuildsAgree(legacyHookDecode(readFileSync(fixturePath(name)))));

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
