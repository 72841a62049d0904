// Paints the graph's shapes on a canvas, which takes ten thousand blocks where elements would not.
import { overlaps } from "./camera.js";

/** @import { Result } from "../state/result.js" */
/** @import { Box, Edge, Layout } from "../../wasm/api/types/layout.js" */
/** @import { Loads } from "./block-loads.js" */

const COLOURS = /** @type {const} */ (["surface", "edge", "heat", "accent", "error", "loop", "loop-line"]);
/** Below this scale, outlines and arrowheads would only blur the blocks. */
const DETAIL_SCALE = 0.25;
const CORNER = 6;

/** @typedef {Record<typeof COLOURS[number], string>} Palette */

/**
 * @typedef {object} Scene
 * @property {Result} result
 * @property {Layout} layout
 * @property {Loads} loads
 * @property {number | null} selected A block.
 * @property {number[]} path Blocks to light, with the edges between them.
 * @property {{ has(block: number): boolean }} spilling
 * @property {Palette} palette
 */

/**
 * A canvas knows no custom properties, so each is resolved as an element's colour.
 * @param {HTMLElement} probe
 */
export function readPalette(probe) {
  const colours = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.style.color = "";
  return /** @type {Palette} */ (Object.fromEntries(colours));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Box} area The part of the drawing that is to fill it.
 */
function begin(canvas, area) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(canvas.width / area.width, canvas.height / area.height);
  pen.translate(-area.x, -area.y);
  return pen;
}

/**
 * Strokes the path at a width that neither the zoom nor a stretch changes.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} width In pixels of the screen.
 */
function stroke(pen, width) {
  pen.save();
  pen.resetTransform();
  pen.lineWidth = width * devicePixelRatio;
  pen.stroke();
  pen.restore();
}

/**
 * @param {number[]} points
 * @param {Box} area
 */
function crosses(points, area) {
  for (let i = 2; i < points.length; i += 2) {
    const width = Math.abs(points[i] - points[i - 2]);
    const height = Math.abs(points[i + 1] - points[i - 1]);
    const box = {
      x: Math.min(points[i], points[i - 2]),
      y: Math.min(points[i + 1], points[i - 1]),
      width,
      height,
    };
    if (overlaps(box, area)) return true;
  }
  return false;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} points
 * @param {boolean} detailed
 */
function traceEdge(pen, points, detailed) {
  const length = (/** @type {number} */ i) =>
    Math.hypot(points[i] - points[i - 2], points[i + 1] - points[i - 1]);
  const last = points.length - 2;
  pen.moveTo(points[0], points[1]);
  for (let i = 2; i < last; i += 2) {
    if (!detailed) pen.lineTo(points[i], points[i + 1]);
    else
      pen.arcTo(
        points[i],
        points[i + 1],
        points[i + 2],
        points[i + 3],
        Math.min(CORNER, length(i) / 2, length(i + 2) / 2),
      );
  }
  const [x, y] = points.slice(last);
  pen.lineTo(x, y);
  if (!detailed) return;
  const right = Math.sign(x - points[last - 2]);
  const down = Math.sign(y - points[last - 1]);
  for (const side of [-4, 4]) {
    pen.moveTo(x, y);
    pen.lineTo(x - 7 * right + side * down, y - 7 * down + side * right);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Edge[]} edges
 * @param {{ colour: string, width: number, detailed: boolean }} look
 */
function strokeEdges(pen, edges, { colour, width, detailed }) {
  pen.strokeStyle = colour;
  for (const { points } of edges) {
    pen.beginPath();
    traceEdge(pen, points, detailed);
    stroke(pen, width);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Box} area
 * @param {number} scale
 */
function paintBlocks(
  pen,
  { result: { outline }, layout, loads, selected, path, spilling, palette },
  area,
  scale,
) {
  const lit = new Set(path);
  const pixel = 1 / scale;
  // Far out, hundreds of blocks share a pixel, and only one that is higher than those before it shows.
  /** @type {Map<number, number>} */
  const highest = new Map();
  const covered = (/** @type {Box} */ { x, y }, /** @type {number} */ share) => {
    const at = Math.floor(y * scale) * 2 ** 20 + Math.floor(((x - area.x) * pen.canvas.width) / area.width);
    if (share <= (highest.get(at) ?? -1)) return true;
    highest.set(at, share);
    return false;
  };
  layout.blocks.forEach((box, id) => {
    if (!overlaps(box, area)) return;
    const { reachable } = outline.blocks[id];
    const detailed = scale >= DETAIL_SCALE;
    const share = loads.byBlock[id] / loads.peak;
    const chosen = id === selected || lit.has(id);
    const marked = chosen || spilling.has(id);
    if (!detailed && !marked && covered(box, share)) return;
    pen.beginPath();
    if (detailed) pen.roundRect(box.x, box.y, box.width, box.height, CORNER);
    else
      pen.rect(
        box.x,
        box.y,
        Math.max(box.width, (2 * area.width) / pen.canvas.width),
        Math.max(box.height, pixel),
      );
    pen.fillStyle = palette.surface;
    pen.fill();
    pen.globalAlpha = detailed ? 0.42 * share ** 2 : 0.15 + 0.85 * share ** 2;
    pen.fillStyle = palette.heat;
    pen.fill();
    pen.globalAlpha = 1;

    if (!detailed && !marked) return;
    pen.setLineDash(reachable ? [] : [4, 3]);
    pen.strokeStyle = chosen ? palette.accent : marked ? palette.error : palette.edge;
    stroke(pen, id === selected ? 2.5 : marked ? 1.75 : 0.75);
  });
  pen.setLineDash([]);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Box} area
 */
export function paintGraph(canvas, scene, area) {
  const { palette, path, layout } = scene;
  const pen = begin(canvas, area);
  const scale = canvas.clientHeight / area.height;
  const detailed = scale >= DETAIL_SCALE;
  pen.fillStyle = palette.loop;
  pen.strokeStyle = palette["loop-line"];
  for (const box of layout.loops.filter((loop) => overlaps(loop, area))) {
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, 2 * CORNER);
    pen.fill();
    stroke(pen, 0.5);
  }
  // An edge that spans under a few pixels is hidden by its own blocks.
  const seen = (/** @type {Edge} */ { points }) =>
    detailed || Math.abs(points[1] - Number(points.at(-1))) * scale > 3;
  const edges = layout.edges.filter((edge) => seen(edge) && crosses(edge.points, area));
  const steps = new Set(path.slice(1).map((to, i) => `${path[i]} ${to}`));
  const width = detailed ? 1 : 0.4;
  strokeEdges(
    pen,
    edges.filter((edge) => !edge.back),
    { colour: palette.edge, width, detailed },
  );
  strokeEdges(
    pen,
    edges.filter((edge) => edge.back),
    { colour: palette["loop-line"], width: 1.3 * width, detailed },
  );
  const lit = steps.size ? edges.filter(({ from, to }) => steps.has(`${from} ${to}`)) : [];
  strokeEdges(pen, lit, { colour: palette.accent, width: 2.5, detailed });
  paintBlocks(pen, scene, area, scale);
}

/**
 * The whole graph, stretched to the canvas: real functions are far taller than wide.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 */
export function paintMinimap(canvas, scene) {
  const { width, height, loops } = scene.layout;
  const area = { x: 0, y: 0, width, height };
  const pen = begin(canvas, area);
  pen.fillStyle = scene.palette.loop;
  for (const box of loops) pen.fillRect(box.x, box.y, box.width, box.height);
  const { byBlock, peak } = scene.loads;
  const pixel = { width: width / canvas.clientWidth, height: height / canvas.clientHeight };
  scene.layout.blocks.forEach((box, id) => {
    const high = byBlock[id] >= 0.85 * peak;
    pen.fillStyle = scene.spilling.has(id)
      ? scene.palette.error
      : high
        ? scene.palette.heat
        : scene.palette.edge;
    pen.fillRect(box.x, box.y, Math.max(box.width, pixel.width), Math.max(box.height, pixel.height / 2));
  });
}
