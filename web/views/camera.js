import { clamp } from "./view.js";

/** @import { Box } from "../../wasm/api/types/layout.js" */

const GREATEST_SCALE = 2.5;
/** Further out than this, a tall drawing shrinks in height alone, or it would end as a thin line. */
const LEAST_SCALE_ACROSS = 0.65;
/** A pointer that moves less than this many pixels has clicked. */
const CLICK_SLACK = 4;

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlaps = (a, b) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** Which part of a drawing is on screen, and the gestures that change it. */
export class Camera {
  /** The point of the drawing at the centre of the screen, so that a resize keeps it there. */
  x = 0;
  y = 0;
  scale = 1;
  screen = { width: 0, height: 0 };
  world = { width: 1, height: 1 };
  /** Whether the last press moved, and so was no click. */
  dragged = false;
  /** Whether it shows the whole drawing because it was asked to, and so should go on doing that. */
  fitted = false;
  /** @type {Map<number, { x: number, y: number }>} */
  #pointers = new Map();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The horizontal scale. */
  get across() {
    return Math.max(this.scale, Math.min(LEAST_SCALE_ACROSS, this.screen.width / this.world.width));
  }

  /** @returns {Box} */
  get visible() {
    const width = this.screen.width / this.across;
    const height = this.screen.height / this.scale;
    return { x: this.x - width / 2, y: this.y - height / 2, width, height };
  }

  get fittingScale() {
    return Math.min(1, this.screen.width / this.world.width, this.screen.height / this.world.height);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} [scale]
   */
  moveTo(x, y, scale = this.scale) {
    this.x = clamp(x, 0, this.world.width);
    this.y = clamp(y, 0, this.world.height);
    this.scale = scale;
    this.fitted = false;
    this.#onChange();
  }

  fit() {
    this.moveTo(this.world.width / 2, this.world.height / 2, this.fittingScale);
    this.fitted = true;
  }

  /**
   * @param {number} right In pixels of the screen.
   * @param {number} down
   */
  pan(right, down) {
    this.moveTo(this.x + right / this.across, this.y + down / this.scale);
  }

  /**
   * @param {number} factor
   * @param {{ x: number, y: number }} [fixed] The point of the drawing that stays where it is.
   */
  zoom(factor, fixed = this) {
    const { across, scale } = this;
    this.scale = clamp(scale * factor, this.fittingScale / 2, GREATEST_SCALE);
    this.moveTo(
      fixed.x + ((this.x - fixed.x) * across) / this.across,
      fixed.y + ((this.y - fixed.y) * scale) / this.scale,
    );
  }

  /** @param {MouseEvent} event On the element that is the screen. */
  pointAt(event) {
    const { left, top } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const { x, y } = this.visible;
    return { x: x + (event.clientX - left) / this.across, y: y + (event.clientY - top) / this.scale };
  }

  /** @param {WheelEvent} event A pinch on a touchpad comes as a wheel with Ctrl. */
  onWheel(event) {
    event.preventDefault();
    const unit = event.deltaMode ? 30 : 1;
    if (event.ctrlKey || event.metaKey)
      this.zoom(2 ** (-clamp(event.deltaY * unit, -40, 40) / 100), this.pointAt(event));
    else this.pan(event.deltaX * unit, event.deltaY * unit);
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    const now = { x: event.clientX, y: event.clientY };
    if (event.type === "pointerdown") {
      this.dragged = false;
      this.#pointers.set(event.pointerId, now);
    } else if (event.type === "pointermove" && event.buttons) this.#move(event, now);
    else this.#pointers.delete(event.pointerId);
  }

  /**
   * @param {PointerEvent} event
   * @param {{ x: number, y: number }} now
   */
  #move(event, now) {
    const last = this.#pointers.get(event.pointerId);
    if (!last || (!this.dragged && Math.hypot(now.x - last.x, now.y - last.y) < CLICK_SLACK)) return;
    this.dragged = true;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) {
      const span = (/** @type {typeof now} */ point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      this.zoom(span(now) / span(last), this.pointAt(event));
    }
    this.pan((last.x - now.x) / this.#pointers.size, (last.y - now.y) / this.#pointers.size);
  }
}
