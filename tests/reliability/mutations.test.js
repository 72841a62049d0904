// A short, seeded run of damaged inputs. MUTATIONS=100000 makes it a long one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { Core } from "../../wasm/api/core.js";
import { ROOT, readFixture } from "../support/nextuse.js";
import { askWasm, FIXTURE_NAMES, QUERY_NAMES, queryWords } from "../support/queries.js";

const LARGEST_SEED = 12_000;
const JSON_QUERIES = ["json", "contents", "outline", "profile", "rows", "layout", "spills", "diff-json"];
const SEEDS = FIXTURE_NAMES.filter(
  (name) => !name.endsWith(".gz") && readFixture(name).length < LARGEST_SEED,
);
const WORDS = [...readFileSync(join(ROOT, "tests/native/mir.dict"), "utf8").matchAll(/^"(.*)"$/gm)].map(
  ([, word]) => decodeURIComponent(word.replaceAll("%", "%25").replaceAll("\\x", "%").replaceAll('\\"', '"')),
);

const onLines = (edit) => (text, choices) => {
  const lines = text.split("\n");
  edit(lines, choices.place % lines.length, choices.size % lines.length);
  return lines.join("\n");
};
const EDITS = {
  cutShort: (text, { place }) => text.slice(0, place),
  cutOut: (text, { place, size }) => text.slice(0, place) + text.slice(place + (size % 40)),
  insertWord: (text, { place, word }) => text.slice(0, place) + word + text.slice(place),
  renumber: (text, { place, size }) => text.slice(0, place) + text.slice(place).replace(/\d+/, size % 12),
  dropLine: onLines((lines, at) => lines.splice(at, 1)),
  copyLine: onLines((lines, at, from) => lines.splice(at, 0, lines[from])),
};

const edit = fc.record({
  kind: fc.constantFrom(...Object.keys(EDITS)),
  place: fc.noBias(fc.nat(LARGEST_SEED)),
  size: fc.noBias(fc.nat(1000)),
  word: fc.constantFrom(...WORDS),
});

const mutate = (text, edits) =>
  edits.reduce(
    (damaged, each) => EDITS[each.kind](damaged, { ...each, place: each.place % (damaged.length + 1) }),
    text,
  );

test("damaged input never traps the WebAssembly, and gets an answer or an error", async () => {
  const core = await Core.load();
  const statuses = new Set();
  const property = fc.property(
    fc.noBias(fc.constantFrom(...SEEDS)),
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    fc.constantFrom("auto", "compute", "exact"),
    (name, edits, model) => {
      const text = mutate(readFixture(name), edits);
      const queries = QUERY_NAMES.map((query) => queryWords(query, { model }));
      askWasm(core, text, queries).forEach(({ status, output, diagnostics }, i) => {
        const query = QUERY_NAMES[i];
        assert.equal(status !== 0, /^\d+:\d+: error: /m.test(diagnostics), `${query}: ${diagnostics}`);
        if (status === 0 && JSON_QUERIES.includes(query)) JSON.parse(output);
        if (query === "json") statuses.add(status);
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: Number(process.env.MUTATIONS ?? 1500) });
  assert.deepEqual([...statuses].sort(), [0, 1]);
});
