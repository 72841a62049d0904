import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../wasm/api/index.js";
import { diamonds, nests } from "../support/shapes.js";
import { seeded, structuredGraph, tangledGraph, toMir } from "./graphs.js";
import { checkEdges, checkRules, countCrossings } from "./rules.js";

const nextuse = await load();
const SEEDS = Array.from({ length: Number(process.env.LAYOUT_SEEDS ?? 200) }, (_, i) => i + 1);
const range = (count) => Array.from({ length: count }, (_, i) => i);

function draw(text, options) {
  const analysis = nextuse.open(text);
  try {
    const view = analysis.function(0, { model: "exact" });
    return { layout: view.layout(options), outline: view.outline() };
  } finally {
    analysis.close();
  }
}

function checked(graph, options) {
  const { layout, outline } = draw(toMir(graph), options);
  try {
    checkRules(layout, outline);
  } catch (error) {
    throw new Error(`${error.message} in ${JSON.stringify(graph)}`, { cause: error });
  }
  return layout;
}

const SHAPES = {
  "one empty block": [[]],
  "a self loop at the entry": [[0]],
  "several latches": [[1], [2, 3, 4], [1], [1], [1, 5], []],
  "an exit from three loops at once": [[1], [2], [3], [3, 4, 7], [2, 5], [1, 6], [7], []],
  "an inner loop that continues the outer one": [[1], [2, 4], [3, 1], [2], []],
  "a cycle with two entries": [[1, 2], [2], [1, 3], []],
  "a cycle that also enters a loop": [[1, 3], [2], [1, 3], [1, 4], []],
  "unreachable blocks that lead into a loop and to the entry": [[1], [2], [1, 3], [], [2, 5], [4, 6], [0, 1]],
};
for (const [name, graph] of Object.entries(SHAPES)) test(`the rules hold for ${name}`, () => checked(graph));

test("the rules hold for tangled graphs, at any block size", () => {
  for (const seed of SEEDS) {
    const random = seeded(seed);
    const sizes = { blockWidth: 4 + random(99), headerHeight: 4 + random(30), lineHeight: random(20) };
    checked(tangledGraph(seed), { ...sizes, maxLines: random(4) });
  }
});

test("the rules hold for programs that break, continue and return", () => {
  for (const seed of SEEDS) checked(structuredGraph(seed, { jumps: true }));
});

test("structured programs have no crossings, and end under their entry", () => {
  for (const seed of SEEDS) {
    const { blocks, ...layout } = checked(structuredGraph(seed));
    assert.equal(countCrossings(layout), 0, `seed ${seed}`);
    assert.equal(blocks.at(-1).x, blocks[0].x, `seed ${seed}`);
  }
});

test("a jump from one arm of a branch into the other crosses nothing, whichever comes first", () => {
  assert.equal(countCrossings(checked([[1, 2], [3, 4], [5], [6], [5], [6], []])), 0);
  assert.equal(countCrossings(checked([[1, 2], [3, 4], [5], [5], [6], [6], []])), 0);
});

test("a block is as high as its rows, up to the limit", () => {
  const options = { blockWidth: 101, headerHeight: 20, lineHeight: 7, maxLines: 2 };
  const sizes = checked([[1], [2], [3], []], options).blocks.map((box) => `${box.width}x${box.height}`);
  assert.deepEqual(sizes, ["101x20", "101x27", "101x34", "101x34"]);
});

test("a size that leaves no room for edges is refused", () => {
  assert.throws(() => draw(toMir([[]]), { blockWidth: 0 }), /blockWidth must be from 4/);
  assert.throws(() => draw(toMir([[]]), { lineHeight: 4e9 }), /lineHeight must be from 0 to 100000/);
});

test("more instructions in a block move nothing sideways, and nothing above it", () => {
  for (const seed of SEEDS) {
    const graph = seed % 2 ? tangledGraph(seed) : structuredGraph(seed, { jumps: true });
    const edited = seeded(seed)(graph.length);
    const before = draw(toMir(graph, () => 1)).layout.blocks;
    const after = draw(toMir(graph, (block) => (block === edited ? 6 : 1))).layout.blocks;
    before.forEach(({ x, y }, block) => {
      assert.deepEqual([after[block].x, after[block].y], [x, y > before[edited].y ? y + 5 * 16 : y]);
    });
  }
});

test("a new block on an edge leaves nearly all others in their columns", () => {
  let moved = 0;
  let total = 0;
  for (const seed of SEEDS) {
    const graph = structuredGraph(seed, { jumps: true, size: 30 });
    const before = draw(toMir(graph)).layout.blocks;
    const sources = graph.filter((successors) => successors.length > 0);
    const successors = sources[seeded(seed)(sources.length)];
    graph.push([successors.pop()]);
    successors.push(graph.length - 1);
    const after = draw(toMir(graph)).layout.blocks;
    const shift = (block) => after[block].x - after[0].x - (before[block].x - before[0].x);
    moved += before.filter((box, block) => Math.abs(shift(block)) > box.width / 2).length;
    total += before.length;
  }
  assert(moved < total * 0.05, `${moved} of ${total} blocks moved`);
});

test("a longer function of the same shape is no wider", () => {
  const whileLoops = (count) => [...range(count).flatMap((i) => [[2 * i + 1, 2 * i + 2], [2 * i]]), []];
  const earlyExits = (count) => [...range(count).flatMap((i) => [[2 * i + 1, 2 * i + 2], [2 * count]]), []];
  for (const shape of [diamonds, nests, (n) => toMir(whileLoops(n)), (n) => toMir(earlyExits(n))])
    assert.equal(draw(shape(40)).layout.width, draw(shape(10)).layout.width);
});

const HUGE = {
  "a switch with 10,000 edges": () => [
    range(10000).map((i) => i + 1),
    ...range(10000).map(() => [10001]),
    [],
  ],
  "loops 1,000 deep, all left from the innermost": () =>
    range(2001).map((i) => {
      if (i === 999) return range(1001).map((j) => 1000 + j);
      return i < 1000 ? [i + 1] : i < 2000 ? [1999 - i, i + 1] : [];
    }),
  "100,000 blocks with 50,000 long edges": () =>
    range(100000).map((i) => (i < 49999 ? [i + 1, 99999 - i] : i < 99999 ? [i + 1] : [])),
};
for (const [name, make] of Object.entries(HUGE))
  test(`every edge has few bends in ${name}`, () => {
    const { layout, outline } = draw(toMir(make(), () => 0));
    checkEdges(layout, outline);
    assert.equal(new Set(layout.blocks.map(({ x, y }) => `${x},${y}`)).size, outline.blockCount);
  });
