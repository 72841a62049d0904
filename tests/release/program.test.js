// A program written against the release still gets its answers. docs/development.md says how to correct one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/run.js";
import { answersOf } from "./program.js";
import { differences, expectedAnswers, readCorrections } from "./record.js";

const answers = await answersOf(ROOT);
const expected = expectedAnswers();

test("every call is on record, and every correction has its reason", () => {
  assert.deepEqual(Object.keys(answers), Object.keys(expected));
  for (const { file, reason } of readCorrections()) assert.match(reason, /\w+ \w+/, file);
});

test("a field may be added, but none changed or lost", () => {
  const paths = (found) => differences({ a: [{ b: 1 }], c: null }, found, "").map(({ path }) => path);
  assert.deepEqual(paths({ a: [{ b: 1, more: 2 }], c: null, more: 3 }), []);
  assert.deepEqual(paths({ a: [{ b: 2 }] }), ["/a/0/b", "/c"]);
  assert.deepEqual(paths({ a: [{ b: 1 }, { b: 1 }], c: null }), ["/a"]);
});

for (const name of Object.keys(expected))
  test(`as released: ${name}`, () => assert.deepEqual(differences(expected[name], answers[name], name), []));
