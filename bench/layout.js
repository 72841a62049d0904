// Times our layout beside Graphviz's on the first function of a file, or on 128 diamonds (770 blocks).
//   node bench/layout.js [FILE]
import { readFileSync } from "node:fs";
import { instance } from "@viz-js/viz";
import { diamonds } from "../tests/support/shapes.js";
import { load } from "../wasm/api/index.js";
import { median, timeCall } from "./measure.js";

const LEAST_RATIO = 20;
const RUNS = 5;
const SIZES = { blockWidth: 240, headerHeight: 24, lineHeight: 16, maxLines: 12 };
const POINTS_PER_INCH = 72;

/**
 * The median time in milliseconds, after a run to warm up.
 * @param {() => unknown} work
 */
function time(work) {
  work();
  return median(Array.from({ length: RUNS }, () => timeCall(work)));
}

/**
 * The same boxes and edges, with no text to measure and no clusters to keep, which favours Graphviz.
 * @param {import("../wasm/api/types/layout.js").Layout} layout
 */
function toDot({ blocks, edges }) {
  const nodes = blocks.map(
    ({ width, height }, i) => `${i} [width=${width / POINTS_PER_INCH}, height=${height / POINTS_PER_INCH}];`,
  );
  const arrows = edges.map(({ from, to }) => `${from} -> ${to};`);
  return `digraph { node [shape=box, fixedsize=true, label=""]; ${nodes.join("")} ${arrows.join("")} }`;
}

const path = process.argv[2];
const nextuse = await load();
const view = nextuse.open(path ? readFileSync(path) : diamonds(128)).function(0);
const layout = view.layout(SIZES);
const graphviz = await instance();
const dot = toDot(layout);

const ours = time(() => view.layout(SIZES));
const theirs = time(() => graphviz.renderString(dot, { format: "plain" }));
console.log(`${layout.blocks.length} blocks, ${layout.edges.length} edges, ${layout.loops.length} loops`);
console.log(`nextuse   ${ours.toFixed(2)} ms`);
console.log(`Graphviz  ${theirs.toFixed(2)} ms`);
console.log(`ratio     ${(theirs / ours).toFixed(0)} (must reach ${LEAST_RATIO} at 770 blocks)`);
