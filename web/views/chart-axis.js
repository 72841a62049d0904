// The chart's horizontal scale: rows as steps, loops as shading, and the names of some blocks.
import { svg } from "lit";
import { clamp } from "./view.js";

/** @import { Result } from "../state/result.js" */

export const AXIS_HEIGHT = 18;
/** Narrower steps than this many pixels would draw a long function as a comb. */
export const STEP_WIDTH = 3;
const CHARACTER_WIDTH = 7;

export class Axis {
  /**
   * @param {Result} result
   * @param {number} left In pixels.
   * @param {number} width
   */
  constructor(result, left, width) {
    this.result = result;
    this.left = left;
    this.width = width;
    this.rowCount = result.outline.rowCount;
    /** How many steps are drawn. Each stands for an equal run of rows. */
    this.columns = clamp(Math.floor(width / STEP_WIDTH), 1, this.rowCount);
  }

  /** @param {number} row */
  x(row) {
    return this.left + (row / this.rowCount) * this.width;
  }

  /** @param {number} x */
  rowAt(x) {
    return clamp(Math.floor(((x - this.left) / this.width) * this.rowCount), 0, this.rowCount - 1);
  }

  /**
   * The outline of an area. A step has the greatest of its values, so that no peak falls between pixels.
   * @param {ArrayLike<number>} values By row, or by column.
   * @param {(value: number) => number} y
   */
  steps(values, y) {
    const greatest = new Array(Math.min(this.columns, values.length)).fill(0);
    for (let i = 0; i < values.length; i++) {
      const column = Math.floor((i * greatest.length) / values.length);
      greatest[column] = Math.max(greatest[column], values[i]);
    }
    const step = this.width / greatest.length;
    const path = greatest.map((value, i) =>
      value === greatest[i + 1] ? "" : `V${y(value).toFixed(1)}H${(this.left + (i + 1) * step).toFixed(1)}`,
    );
    return `M${this.left} ${y(0)}${path.join("")}V${y(0)}`;
  }

  /**
   * Loops, darker as they nest, and the names under them.
   * @param {number} floor Where the strips end.
   */
  render(floor) {
    const { outline, blockOfRow } = this.result;
    const depths = blockOfRow.map((block) => outline.blocks[block].loopDepth);
    return [
      [1, 2, 3, 4].map(
        (level) =>
          svg`<path class="loops" d=${this.steps(depths, (depth) => (depth >= level ? 0 : floor))}/>`,
      ),
      svg`<path class="loop-bar" d=${this.steps(depths, (depth) => floor + 1 + (depth ? 2 : 0))}/>`,
      this.#names().map(
        ({ text, from }) =>
          svg`<path class="rule" d="M${from} ${floor}v14"/><text class="muted" x=${from + 3} y=${floor + 14}>${text}</text>`,
      ),
    ];
  }

  /** Loops are named first, by their headers. No other name may reach under a loop that its block is not in. */
  #names() {
    const { outline, blockOfRow } = this.result;
    const { blocks, loops } = outline;
    const headers = new Set([...loops].sort((a, b) => a.depth - b.depth).map(({ header }) => header));
    /** @type {{ text: string, from: number, to: number }[]} */
    const placed = [];
    for (const id of new Set([...headers, ...blocks.keys()])) {
      const { name, firstRow, rowCount, loop } = blocks[id];
      const text = headers.has(id) ? `${name} ↻` : name;
      const from = this.x(firstRow);
      const to = from + text.length * CHARACTER_WIDTH + 6;
      const crowded = placed.some((other) => from < other.to + 16 && other.from < to + 16);
      if (!rowCount || crowded || to > this.left + this.width + 12) continue;
      const spanned = blockOfRow.subarray(firstRow, this.rowAt(to) + 1);
      if (headers.has(id) || spanned.every((block) => blocks[block].loop === loop))
        placed.push({ text, from, to });
    }
    return placed;
  }
}
