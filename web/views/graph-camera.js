import { Camera, overlaps } from "./camera.js";

/** @import { Result } from "../state/result.js" */
/** @import { Box, Layout } from "../../wasm/api/types/layout.js" */

/** From this scale, every compact block has room for its name. */
export const NAME_SCALE = 0.4;
/** The detailed layout gives way below this scale, where its text cannot be read, and the compact one above that. */
const LEAST_DETAILED_SCALE = 0.65;
const GREATEST_COMPACT_SCALE = 1.3;
const READING_SCALE = 0.9;

/** @param {Box} box */
const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** A camera on a graph with two layouts: blocks with their instructions, and from further out their names alone. */
export class GraphCamera extends Camera {
  detailed = false;
  /** @type {Result["layouts"] | undefined} */
  #layouts;

  /** @type {Layout | undefined} */
  get layout() {
    return this.#layouts?.[this.detailed ? "detailed" : "compact"];
  }

  /** @param {Result["layouts"]} layouts */
  set layouts(layouts) {
    this.#layouts = layouts;
    this.#use(this.detailed);
  }

  get #blocks() {
    return this.layout?.blocks ?? [];
  }

  /** @param {boolean} detailed */
  #use(detailed) {
    this.detailed = detailed;
    this.world = { width: this.layout?.width || 1, height: this.layout?.height || 1 };
  }

  fit() {
    this.#use(true);
    this.#use(this.fittingScale >= LEAST_DETAILED_SCALE);
    super.fit();
  }

  /** All of the graph if its names can then be read, and else its start. */
  overview() {
    this.fit();
    const [entry] = this.#blocks;
    if (entry && this.scale < NAME_SCALE) this.moveTo(centre(entry).x, this.screen.height / 2 / 0.8, 0.8);
  }

  /**
   * When the layout changes, the block nearest to the fixed point stays where it is.
   * @param {number} factor
   * @param {{ x: number, y: number }} [fixed]
   */
  zoom(factor, fixed = this) {
    super.zoom(factor, fixed);
    const { detailed, scale, across } = this;
    if (detailed ? scale >= LEAST_DETAILED_SCALE : scale <= GREATEST_COMPACT_SCALE) return;
    const centres = this.#blocks.map(centre);
    const gaps = centres.map(({ x, y }) => Math.hypot(x - fixed.x, y - fixed.y));
    const id = gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b), Infinity));
    if (id < 0) return;
    this.#use(!detailed);
    const { x, y } = centre(this.#blocks[id]);
    const next = detailed ? 1 : READING_SCALE;
    this.moveTo(
      x + ((this.x - centres[id].x) * across) / next,
      y + ((this.y - centres[id].y) * scale) / next,
      next,
    );
  }

  /**
   * @param {number | null} id A block, which stays where it is if it is in view.
   * @param {number} factor
   */
  zoomAround(id, factor) {
    const box = this.#blocks[id ?? -1];
    this.zoom(factor, box && overlaps(box, this.visible) ? centre(box) : this);
  }

  /** @param {number} id A block, to be shown with its instructions. */
  read(id) {
    const scale = this.detailed ? Math.max(this.scale, READING_SCALE) : READING_SCALE;
    this.#use(true);
    const { x, y } = centre(this.#blocks[id]);
    this.moveTo(x, y, scale);
  }

  /**
   * Brings blocks into view. Several are shown together if their names can then be read.
   * @param {number[]} ids
   */
  reveal(ids) {
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (const { x, y, width, height } of ids.map((id) => this.#blocks[id])) {
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
    }
    const { x, y, width, height } = this.visible;
    if (left >= x && top >= y && right <= x + width && bottom <= y + height) return;
    const fitting = 0.9 * Math.min(this.screen.width / (right - left), this.screen.height / (bottom - top));
    const show = (scale = this.scale) => this.moveTo((left + right) / 2, (top + bottom) / 2, scale);
    if (ids.length === 1) {
      // Zoomed in, a block can be larger than the screen; one that is in view has then just been clicked.
      if (fitting >= this.scale || !overlaps(this.#blocks[ids[0]], this.visible)) show();
    } else if (fitting >= (this.detailed ? LEAST_DETAILED_SCALE : NAME_SCALE))
      show(Math.min(this.scale, fitting));
    else if (this.detailed) {
      this.zoom(0);
      this.reveal(ids);
    }
  }
}
