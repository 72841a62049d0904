// How work and memory grow, without a clock. The core reports progress after every so many steps, so the
// number of its reports measures its work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../../wasm/api/core.js";
import { NextUse } from "../../wasm/api/index.js";
import { nextuse } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";
import { wide } from "../support/shapes.js";

const MODELS = ["exact", "graphics", "compute"];

/** Writes the format with a new instance, whose memory then shows the most that was needed. */
async function costOf(text, format, options) {
  const cost = { reports: 0, bytes: 0, largestPiece: 0 };
  const core = await Core.load(undefined, () => cost.reports++);
  new NextUse(core).open(text).write(format, options, ({ length }) => {
    cost.bytes += length;
    cost.largestPiece = Math.max(cost.largestPiece, length);
  });
  return { ...cost, memory: core.exports.memory.buffer.byteLength };
}

for (const model of MODELS)
  test(`markdown takes work in proportion to the live values, under ${model}`, async () => {
    const few = await costOf(wide(1000), "markdown", { model });
    const many = await costOf(wide(10_000), "markdown", { model });
    assert.ok(many.reports <= 12 * few.reports, `${few.reports} and ${many.reports} reports`);
  });

test("markdown lists the registers that a ranking of the whole row puts first", () => {
  for (let seed = 1; seed <= 60; seed++) {
    const { text } = randomFunction(seed, { ssa: true, debug: seed % 2 === 0, bundles: seed % 3 === 0 });
    const analysis = nextuse.open(text);
    for (const model of MODELS) {
      const view = analysis.function(0, { model });
      const { rowCount } = view.outline();
      const expected = view
        .rows(0, rowCount)
        .map(({ distances }) => distances.slice(0, 4).map(({ register }) => register));
      const rows = analysis.format("markdown", { model }).match(/^\| \d.*/gm) ?? [];
      const listed = rows.map(
        (row) =>
          row
            .split("|")
            .at(-2)
            .match(/(?<=`)[%$]\w+/g) ?? [],
      );
      assert.deepEqual(listed, expected, `seed ${seed}, ${model}`);
    }
    analysis.close();
  }
});

test("a lit test is streamed, in less memory than it has bytes", async () => {
  const { bytes, largestPiece, memory } = await costOf(wide(1200), "lit", {});
  assert.ok(largestPiece <= 64 * 1024, `a piece of ${largestPiece} bytes`);
  assert.ok(memory < bytes / 2, `${memory} bytes of memory for ${bytes}`);
});

test("nothing of a lit test is written when a later function can have none", () => {
  const broken = wide(3).replace("wide_3", "broken").replace("%1:vgpr_32", "%0:vgpr_32");
  const analysis = nextuse.open(wide(300) + broken);
  assert.throws(() => analysis.write("lit", {}, () => assert.fail("it wrote")), /not in SSA form/);
  analysis.close();
});
