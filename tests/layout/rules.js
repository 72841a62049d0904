// The rules that every layout keeps, checked the slow and obvious way.
import assert from "node:assert/strict";

const right = (box) => box.x + box.width;
const bottom = (box) => box.y + box.height;
const touch = (a, b) => a.x <= right(b) && b.x <= right(a) && a.y <= bottom(b) && b.y <= bottom(a);
const encloses = (a, b) => a.x < b.x && a.y < b.y && right(b) < right(a) && bottom(b) < bottom(a);
const shrunk = (box) => ({ x: box.x + 0.5, y: box.y + 0.5, width: box.width - 1, height: box.height - 1 });

/** An edge's segments, as boxes without width or without height. */
function segmentsOf(edge) {
  const segments = [];
  for (let i = 0; i + 3 < edge.points.length; i += 2) {
    const [x1, y1, x2, y2] = edge.points.slice(i, i + 4);
    const [width, height] = [Math.abs(x2 - x1), Math.abs(y2 - y1)];
    segments.push({ edge, x: Math.min(x1, x2), y: Math.min(y1, y2), width, height });
  }
  return segments;
}

function* pairs(items) {
  for (let i = 0; i < items.length; i++) for (let j = 0; j < i; j++) yield [items[j], items[i], j, i];
}

/** Where two segments pass through each other, rather than meet or overlap. */
function crossing(a, b) {
  const [across, down] = a.width ? [a, b] : [b, a];
  const crosses = across.x < down.x && down.x < right(across) && down.y < across.y && across.y < bottom(down);
  return crosses && !across.height && !down.width ? `${down.x},${across.y}` : null;
}

const related = (a, b) => a.from === b.from || a.to === b.to;

export function countCrossings(layout) {
  const places = new Set();
  for (const [a, b] of pairs(layout.edges.flatMap(segmentsOf)))
    if (!related(a.edge, b.edge) && crossing(a, b)) places.add(crossing(a, b));
  return places.size;
}

function checkLoops(layout, outline) {
  const holds = (outer, inner) =>
    inner !== null && (inner === outer || holds(outer, outline.loops[inner].parent));
  assert.equal(layout.loops.length, outline.loops.length);
  layout.loops.forEach((box, loop) => {
    layout.blocks.forEach((block, index) => {
      if (holds(loop, outline.blocks[index].loop))
        assert(encloses(box, block), `loop ${loop} misses ${index}`);
      else assert(!touch(box, block), `loop ${loop} takes in block ${index}`);
    });
    for (const edge of layout.edges)
      if (holds(loop, outline.blocks[edge.from].loop) && holds(loop, outline.blocks[edge.to].loop))
        for (const segment of segmentsOf(edge))
          assert(encloses(box, segment), `${edge.from}->${edge.to} strays from loop ${loop}`);
  });
  for (const [a, b, first, second] of pairs(layout.loops))
    assert(holds(first, second) ? encloses(a, b) : !touch(a, b), `loops ${first} and ${second} clash`);
}

/** What can be checked of each edge alone, and so on a graph of any size. */
export function checkEdges(layout, outline) {
  assert.deepEqual(
    layout.edges.map((edge) => `${edge.from}->${edge.to}`),
    outline.blocks.flatMap((block, from) => block.successors.map((to) => `${from}->${to}`)),
  );
  for (const edge of layout.edges) {
    const name = `${edge.from}->${edge.to}`;
    const [from, to] = [layout.blocks[edge.from], layout.blocks[edge.to]];
    const point = (at) => ({ x: edge.points.at(at), y: edge.points.at(at + 1), width: 0, height: 0 });
    assert(touch(from, point(0)) && touch(to, point(-2)), `${name} misses a block`);
    assert.equal(edge.back, to.y <= from.y, `${name} runs the wrong way`);
    assert(edge.back ? point(-2).x === to.x : point(-2).y === to.y, `${name} enters at the wrong side`);
    assert(edge.points.length <= 16, `${name} has more than six bends`);
    for (const { width, height } of segmentsOf(edge)) assert(!width !== !height, `${name} is not orthogonal`);
  }
}

export function checkRules(layout, outline) {
  checkEdges(layout, outline);
  checkLoops(layout, outline);
  const segments = layout.edges.flatMap(segmentsOf);
  const page = { x: 0, y: 0, width: layout.width, height: layout.height };
  for (const box of [...layout.blocks, ...layout.loops, ...segments])
    assert(encloses(page, box), "off the page");
  for (const [a, b, i, j] of pairs(layout.blocks)) assert(!touch(a, b), `blocks ${i} and ${j} overlap`);
  for (const segment of segments) {
    const { from, to } = segment.edge;
    const hit = layout.blocks.findIndex((box, i) =>
      touch(segment, i === from || i === to ? shrunk(box) : box),
    );
    assert.equal(hit, -1, `${from}->${to} passes through a block`);
  }
  for (const [a, b] of pairs(segments)) {
    const isParallel = !a.width === !b.width;
    if (isParallel && touch(a, b) && !related(a.edge, b.edge))
      assert.fail(`${a.edge.from}->${a.edge.to} lies on ${b.edge.from}->${b.edge.to}`);
  }
  for (const { from, to, back, points } of layout.edges) {
    const isOnlyWayIn = layout.edges.every((other) => other.to !== to || other.back || other.from === from);
    if (!back && outline.blocks[from].successors.length === 1 && isOnlyWayIn)
      assert.equal(points.length, 4, `the chain ${from}->${to} bends`);
  }
}
