// Row-by-row queries, and explanations.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mir, nestedLoops } from "../support/mir.js";
import { nextuse } from "../support/nextuse.js";
import { randomChoices, randomFunction } from "../support/random-function.js";
import { wide } from "../support/shapes.js";

const MODELS = ["graphics", "compute", "exact"];
const LOOP = mir("bb.0 -> 1; %0 = def; %1 = def; bb.1 -> 2; use %0; nop 1; bb.2 -> 1 3; nop 1; bb.3; use %1");

function viewOf(t, text, model) {
  const analysis = nextuse.open(text);
  t.after(() => analysis.close());
  return analysis.function(0, { model });
}

const generated = (seed) =>
  randomFunction(seed, { ssa: true, debug: seed % 4 === 0, bundles: seed % 5 === 0 }).text;
const brief = (distances) => distances.map(({ register, distance, exits }) => [register, distance, exits]);

test("under compute, a use earlier in the block is explained by the way round the loop", (t) => {
  const { parts, path, distance } = viewOf(t, LOOP, "compute").explain(4, 0);
  assert.deepEqual(
    [distance, parts.map(({ kind, amount }) => `${kind} ${amount}`), path],
    [5, ["rest-of-block 1", "blocks-passed 3", "head-of-block 1"], [1, 2, 1]],
  );
});

for (const model of MODELS) {
  test(`rows asked for in any order equal the report's, under ${model}`, (t) => {
    for (let seed = 1; seed <= 60; seed++) {
      const text = generated(seed);
      const rows = nextuse.report(text, { model }).functions[0].blocks.flatMap((block) => block.instructions);
      const view = viewOf(t, text, model);
      const random = randomChoices(seed);
      for (const row of rows.map(() => random.below(rows.length)))
        assert.deepEqual(
          brief(view.rows(row, 1)[0].distances),
          brief(rows[row].distances),
          `seed ${seed}, row ${row}`,
        );
    }
  });

  test(`the parts of a distance add up to it, along a real path, under ${model}`, (t) => {
    for (const text of [nestedLoops(10), ...Array.from({ length: 60 }, (_, seed) => generated(seed + 1))]) {
      const view = viewOf(t, text, model);
      const { blocks, rowCount, name } = view.outline();
      for (const { row, block, distances } of view.rows(0, rowCount))
        for (const live of distances)
          for (const { distance, subregister, kind } of [live, ...(live.lanes ?? [])]) {
            const where = `${name}, row ${row}, ${live.register}`;
            const { parts, path, distance: explained } = view.explain(row, live.id, subregister);
            assert.equal(explained, distance, where);
            if (distance === null) continue;
            const sum = parts.reduce((total, { amount }) => total + BigInt(amount), 0n);
            assert.equal(BigInt.asIntN(64, sum), BigInt(distance), where);
            assert.equal(path[0], block, where);
            // An overflowed distance can stand for a path that does not exist.
            if (kind !== "overflowed")
              assert.ok(
                path.slice(1).every((to, step) => blocks[path[step]].successors.includes(to)),
                `${where}: ${path}`,
              );
          }
    }
  });
}

test("an explanation names each part", (t) => {
  const explain = (model, row, register) => {
    const { parts, path } = viewOf(t, LOOP, model).explain(row, register);
    return [parts.map(({ kind, amount }) => `${kind} ${amount}`), path];
  };
  assert.deepEqual(explain("exact", 4, 0), [
    ["rest-of-block 2", "blocks-passed 3", "head-of-block 0"],
    [1, 2, 1],
  ]);
  assert.deepEqual(explain("graphics", 4, 1), [
    ["loop-weight 768", "head-of-block 1"],
    [1, 2, 3],
  ]);
  assert.deepEqual(explain("graphics", 2, 1), [
    ["rest-of-block 0", "blocks-passed 6", "loop-weight 762", "head-of-block 1"],
    [0, 1, 2, 3],
  ]);
  assert.equal(viewOf(t, LOOP, "exact").explain(0, 0), null);
});

test("a limit keeps the furthest registers, and filters keep those named", (t) => {
  const view = viewOf(t, wide(100), "exact");
  const [all] = view.rows(100, 1);
  assert.deepEqual(view.rows(100, 1, { limit: 7 })[0], { ...all, distances: all.distances.slice(0, 7) });
  assert.equal(all.liveCount, 100);
  const names = (filter) => view.rows(100, 1, filter)[0].distances.map(({ register }) => register);
  assert.deepEqual(names({ registers: [3, 150, 5] }), ["%5", "%3"]);
  assert.deepEqual(names({ bank: "sgpr" }), []);
});

test("a value's def is the one that dominates the row", (t) => {
  const view = viewOf(t, mir("bb.0 -> 1 2; %0 = def; bb.1; %0 = def; use %0; bb.2; use %0"), "exact");
  const defRow = (row) => view.rows(row, 1)[0].distances[0].defRow;
  assert.deepEqual([defRow(4), defRow(6)], [3, 0]);
});

test("the next disagreement is found in both directions", (t) => {
  const view = viewOf(t, LOOP);
  const rowCount = view.outline().rowCount;
  const picks = MODELS.map((model) =>
    viewOf(t, LOOP, model)
      .rows(0, rowCount)
      .map(({ distances: [first] }) => (first?.distance == null ? null : first.id)),
  );
  assert.deepEqual(picks[0], picks[2]);
  assert.equal(view.disagreement(), null);

  const defect = viewOf(t, mir("bb.0 -> 2 1; %0 = def; bb.1 -> 2; bb.2 -> 3; bb.3 -> 4; bb.4; use %0"));
  const expected = { row: 3, furthest: { graphics: null, compute: 0, exact: 0 } };
  assert.deepEqual(defect.disagreement(), expected);
  assert.deepEqual(defect.disagreement(6, { backwards: true }), expected);
  assert.equal(defect.disagreement(3), null);
  assert.equal(defect.disagreement(3, { backwards: true }), null);
});
