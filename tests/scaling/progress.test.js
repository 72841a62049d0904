// Long calls report progress, and an exception from that report stops them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../../wasm/api/core.js";
import { load } from "../../wasm/api/index.js";
import { kernels, spillingLoops } from "../support/assembly-shapes.js";
import { QUERY_NAMES, queryWords } from "../support/queries.js";
import { diamonds, nests } from "../support/shapes.js";

let onProgress = () => {};
const core = await Core.load(undefined, (done) => onProgress(done));
const nextuse = await load({ onProgress: (done) => onProgress(done) });

class Stop extends Error {}

/** What `onProgress` is told during the work. */
function reports(work) {
  const parts = [];
  onProgress = (done) => parts.push(done);
  work();
  return parts;
}

/** Stops the work at its report number `last`. */
function assertStops(work, last, message) {
  let count = 0;
  onProgress = () => {
    if (++count === last) throw new Stop();
  };
  assert.throws(work, Stop, message);
  onProgress = () => {};
}

test("every query about a large function can be stopped", () => {
  const { address, length } = core.store(diamonds(1500));
  // These are about no function.
  for (const query of QUERY_NAMES.filter((name) => !["queries", "code-object", "search"].includes(name))) {
    const sessions = [0, 1].map(() => core.exports.open(address, length));
    const ask = () =>
      core.ask(sessions[0], queryWords(query), sessions[1], {
        write() {},
        diagnose() {},
        readFile: () => new Uint8Array(),
      });
    // A query that goes through the functions reports once for each anyway.
    assertStops(ask, query === "contents" ? 1 : 5, query);
    for (const session of sessions) core.exports.nu_close(session);
  }
  core.exports.free(address);
});

const SPILLING = spillingLoops(30_000, 20, 64);

// The function has been read by then, so these are the reports of the analysis itself.
for (const [name, text, call] of [
  ["outline", diamonds(1000), (analysis) => analysis.function(0).outline()],
  ["a spill plan", nests(500), (analysis) => analysis.function(0, { model: "exact" }).spills({ vgpr: 8 })],
  ["diff", diamonds(1000), (analysis) => analysis.diff(0, 0)],
  ["a verdict", SPILLING, (analysis) => analysis.function(0).verdict()],
  ["real spills", SPILLING, (analysis) => analysis.function(0).realSpills()],
  ["fill", SPILLING, (analysis) => analysis.function(0).fill()],
  ["an overview", SPILLING, (analysis) => analysis.overview()],
])
  test(`${name} reports all along, and gives the same answer after it was stopped`, () => {
    const [first, second] = [0, 1].map(() => nextuse.open(text));
    first.size(0);
    second.size(0);
    let expected;
    const parts = reports(() => {
      expected = call(first);
    });
    assert.ok(parts.length >= 4, `${parts.length} reports`);
    assertStops(() => call(second), parts.length - 1);
    assert.deepEqual(call(second), expected);
    first.close();
    second.close();
  });

test("reading assembly reports in proportion to its length", () => {
  const [short, long] = [10_000, 40_000].map((size) => {
    const analysis = nextuse.open(spillingLoops(size, 110, 16));
    const { length } = reports(() => analysis.size(0));
    analysis.close();
    return length;
  });
  assert.ok(short > 0 && long >= 3 * short, `${short} and ${long} reports`);
});

test("the part that is done only rises, and gets near the end", () => {
  for (const [text, format] of [
    [diamonds(300), "csv"],
    [diamonds(300), "lit"],
    [diamonds(300) + nests(100), "json"],
    [kernels(20), "overview"],
  ]) {
    const analysis = nextuse.open(text);
    const parts = reports(() => analysis.write(format, {}, () => {}));
    analysis.close();
    assert.deepEqual(
      parts,
      parts.toSorted((a, b) => a - b),
      format,
    );
    assert.ok(parts[0] >= 0 && parts.at(-1) > 0.8 && parts.at(-1) <= 1, `${format} ends at ${parts.at(-1)}`);
  }
});
