// Dominators and loops against their definitions, and liveness on small cases. The checker in
// tests/models covers liveness and pressure at large.
import assert from "node:assert/strict";
import { test } from "node:test";
import { naturalLoops } from "../support/checker.js";
import { mir, nestedLoops } from "../support/mir.js";
import { nextuse } from "../support/nextuse.js";
import { randomFunction, reachableBlocks } from "../support/random-function.js";

function outlineOf(text) {
  const analysis = nextuse.open(text);
  try {
    return analysis.function(0, { model: "exact" }).outline();
  } finally {
    analysis.close();
  }
}

/** What lies above `start`, following `up`, with `start` itself. */
function chain(start, up) {
  const found = [];
  for (let at = start; at !== null; at = up(at)) found.push(at);
  return found;
}

const rising = (numbers) => [...numbers].sort((a, b) => a - b);

function liveAt(shorthand) {
  const { blocks } = nextuse.report(mir(shorthand), { model: "exact" }).functions[0];
  const describe = ({ distances, pressure }) =>
    `${distances.map((item) => item.register).sort()} ${pressure.vgpr}`;
  return blocks.map((block) => block.instructions.map(describe));
}

test("a block's dominators are those without which it cannot be reached", () => {
  for (let seed = 1; seed <= 300; seed++) {
    const { text, blocks } = randomFunction(seed, { mostBlocks: 30 });
    const found = outlineOf(text).blocks;
    const reachable = reachableBlocks(blocks);
    const without = blocks.map((_, block) => reachableBlocks(blocks, block));
    assert.deepEqual(
      found.map((block) => block.reachable),
      blocks.map((_, block) => reachable.has(block)),
    );
    for (const block of reachable) {
      const expected = rising(reachable).filter((upper) => !without[upper].has(block));
      assert.deepEqual(
        rising(chain(block, (at) => found[at].dominator)),
        expected,
        `seed ${seed}, bb.${block}`,
      );
    }
  }
});

test("loops are the natural loops, properly nested", () => {
  for (let seed = 1; seed <= 300; seed++) {
    const { text, blocks } = randomFunction(seed, { mostBlocks: 30 });
    const outline = outlineOf(text);
    const loopsOf = (block) => chain(outline.blocks[block].loop, (loop) => outline.loops[loop].parent);
    const members = (loop) => [...blocks.keys()].filter((block) => loopsOf(block).includes(loop));
    const found = outline.loops.map(({ header }, loop) => `${header}: ${members(loop)}`);
    const expected = naturalLoops(blocks).map((body) => `${[...body][0]}: ${rising(body)}`);
    assert.deepEqual(found.sort(), expected.sort(), `seed ${seed}`);
  }
});

test("a cycle with two entries is no loop, and a note says so", () => {
  const { loops, diagnostics } = outlineOf(mir("bb.0 -> 1 2; bb.1 -> 2; bb.2 -> 1 3; bb.3"));
  assert.deepEqual(loops, []);
  assert.match(diagnostics[0].message, /several entries/);
});

test("loops may be nested 10,000 deep, and no deeper", () => {
  assert.equal(outlineOf(nestedLoops(10_000)).loops.at(-1).depth, 10_000);
  assert.throws(() => outlineOf(nestedLoops(10_001)), /limit of 10000/);
});

test("lanes die one by one, and half a dword takes a whole register", () => {
  assert.deepEqual(liveAt("bb.0; %0:vreg_96 = def; use %0.sub0; use %0.sub1_lo16; use %0.sub2"), [
    [" 0", "%0 3", "%0 2", "%0 1", " 0"],
  ]);
});

test("a lane that no def has written is not live, though it is read", () => {
  assert.deepEqual(liveAt("bb.0; nop 1; undef %0.sub0:vreg_64 = def; use %0"), [[" 0", " 0", "%0 1", " 0"]]);
  assert.deepEqual(liveAt("bb.0 -> 1 2; bb.1 -> 2; %0 = def; bb.2; use %0"), [
    [" 0", " 0"],
    [" 0", "%0 1"],
    ["%0 1", " 0"],
  ]);
});

test("a PHI's operand is live only to the end of its own block", () => {
  assert.deepEqual(
    liveAt("bb.0 -> 1 2; %0 = def; bb.1 -> 2; %1 = def; bb.2; %2 = PHI %0, %bb.0, %1, %bb.1"),
    [
      [" 0", "%0 1", "%0 1"],
      [" 0", "%1 1"],
      [" 0", " 0"],
    ],
  );
});

test("physical tuples overlap their parts", () => {
  assert.deepEqual(liveAt("bb.0; $vgpr1 = def; use $vgpr0_vgpr1"), [["$vgpr0 1", "$vgpr0,$vgpr1 2", " 0"]]);
});
