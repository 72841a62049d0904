import { css, html, nothing } from "lit";
import { Query, sameItems } from "../state/query.js";
import { BLOCK_SHAPE } from "../state/result.js";
import { Camera, overlaps } from "./camera.js";
import { instruction } from "./format.js";
import { paintGraph, paintMinimap, readPalette } from "./graph-painter.js";
import { common } from "./theme.js";
import { clamp, define, drag, enteredValue, runKey, View } from "./view.js";

/** @import { Result } from "../state/result.js" */
/** @import { RowText } from "../../wasm/types/queries.js" */

/** The scales from which blocks show their names, and their instructions. */
const NAME_SCALE = 0.16;
const TEXT_SCALE = 0.55;
const READING_SCALE = 0.85;
const TOOLS_HEIGHT = 33;
const { headerHeight, lineHeight, maxLines } = BLOCK_SHAPE;

/**
 * The control-flow graph: shapes on a canvas, and the text of the blocks on screen in elements above it.
 * With the attribute `passive`, the wheel and a vertical swipe are left to the page around it.
 */
export class Graph extends View {
  static styles = [
    common,
    css`
      :host { display: block; position: relative; min-height: 0; background: var(--raised); }
      figure, .screen, .shapes { position: absolute; inset: 0; width: 100%; height: 100%; overflow: clip; }
      .screen { height: calc(100% - ${TOOLS_HEIGHT}px); cursor: grab; touch-action: none; user-select: none; }
      .screen:focus-visible::after { content: ""; position: absolute; inset: 0; border: 2px solid var(--accent); }
      :host([passive]) .screen { touch-action: pan-y; }
      .block { position: absolute; top: 0; left: 0; transform-origin: 0 0; overflow: clip; cursor: pointer; }
      .block { font: 11px/${lineHeight}px var(--mono); }
      .block > div { padding: 0 7px; }
      .block > .clip { height: ${lineHeight}px; }
      .title { display: flex; gap: 8px; justify-content: space-between; line-height: ${headerHeight - 2}px; }
      .far { display: flex; align-items: center; justify-content: center; align-content: center; flex-wrap: wrap; gap: 1px 6px; font-size: 10px; line-height: 1; }
      [aria-current="true"] { background: var(--selected); box-shadow: inset 3px 0 var(--accent); }
      .tools {
        position: absolute; inset: auto 0 0; height: ${TOOLS_HEIGHT}px; display: flex; gap: 4px; align-items: center;
        padding: 0 6px; font-size: 12px; background: var(--surface); border-top: 1px solid var(--line);
      }
      .tools input { width: 110px; margin-left: auto; }
      .detail { font-size: 0; line-height: 0; }
      .map {
        position: absolute; top: 6px; right: 6px; width: 44px; height: min(60%, 220px); overflow: clip; cursor: pointer;
        background: var(--surface); border: 1px solid var(--line); border-radius: 4px; touch-action: none;
      }
      .map canvas { display: block; width: 100%; height: 100%; }
      .frame { position: absolute; min-width: 4px; min-height: 4px; border: 1.5px solid var(--accent); }
    `,
  ];

  #frame = 0;
  camera = new Camera(() => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.requestUpdate());
  });
  /** @type {Query<Map<number, RowText[]>>} */
  #texts = new Query(this);
  /** What the camera was last aimed for, and what each canvas last showed. */
  #aimed = { shape: "", blockCount: 0, visit: "", path: "", room: "" };
  /** @type {{ shapes: unknown[], map: unknown[] }} */
  #painted = { shapes: [], map: [] };

  constructor() {
    super();
    this.watchSize();
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const repaint = () => this.requestUpdate();
    this.addController({
      hostConnected: () => scheme.addEventListener("change", repaint),
      hostDisconnected: () => scheme.removeEventListener("change", repaint),
    });
  }

  get #selected() {
    const { result, row } = this.session;
    return result && row !== null ? result.blockOfRow[row] : null;
  }

  focus() {
    this.find(".screen").focus();
  }

  focusSearch() {
    this.find("input").focus();
  }

  willUpdate() {
    const { result, row, busy, explanation } = this.session;
    const { camera } = this;
    camera.screen = { width: this.size.width, height: Math.max(0, this.size.height - TOOLS_HEIGHT) };
    if (!result || busy || !camera.screen.width || !camera.screen.height) return;
    camera.world = { width: result.layout.width || 1, height: result.layout.height || 1 };
    const { blockCount } = result.outline;
    const path = explanation.value?.path ?? [];
    const aim = {
      shape: `${result.entry.index} ${result.entry.name}`,
      blockCount,
      visit: `${row} ${this.session.visits}`,
      path: path.join(),
      room: JSON.stringify([camera.screen, camera.world]),
    };
    // An edit leaves the camera alone; another function does not.
    const fresh = aim.shape !== this.#aimed.shape || Math.abs(blockCount - this.#aimed.blockCount) > 3;
    if (fresh) this.#overview(result);
    else if (camera.fitted && aim.room !== this.#aimed.room) camera.fit();
    if (row !== null && (fresh || aim.visit !== this.#aimed.visit))
      this.#reveal(result, [result.blockOfRow[row]]);
    if (path.length > 1 && aim.path !== this.#aimed.path) this.#reveal(result, path);
    this.#aimed = aim;
  }

  /**
   * All of the graph if its names can then be read, and else its start.
   * @param {Result} result
   */
  #overview({ layout }) {
    const { camera } = this;
    const [entry] = layout.blocks;
    if (camera.fittingScale >= NAME_SCALE || !entry) camera.fit();
    else camera.moveTo(entry.x + entry.width / 2, camera.screen.height / 2 / 0.3, 0.3);
  }

  /**
   * Shows all of the blocks if their names can then be read, and else the first.
   * @param {Result} result
   * @param {number[]} blocks
   */
  #reveal({ layout }, blocks) {
    const { camera } = this;
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (const { x, y, width, height } of blocks.map((id) => layout.blocks[id])) {
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
    }
    const { x, y, width, height } = camera.visible;
    if (left >= x && top >= y && right <= x + width && bottom <= y + height) return;
    const fitting =
      0.9 * Math.min(camera.screen.width / (right - left), camera.screen.height / (bottom - top));
    // Zoomed in, a block can be larger than the screen; one that is in view has then just been clicked.
    if (blocks.length === 1 && fitting < camera.scale && overlaps(layout.blocks[blocks[0]], camera.visible))
      return;
    if (blocks.length === 1) camera.moveTo((left + right) / 2, (top + bottom) / 2);
    else if (fitting >= NAME_SCALE)
      camera.moveTo((left + right) / 2, (top + bottom) / 2, Math.min(camera.scale, fitting));
  }

  /**
   * The rows that a block has room for, moved along so as to hold the selected one.
   * @param {Result} result
   * @param {number} id
   */
  #excerpt({ outline }, id) {
    const { firstRow, rowCount } = outline.blocks[id];
    const count = rowCount > maxLines ? maxLines - 1 : rowCount;
    const centred = id === this.#selected ? Number(this.session.row) - (count >> 1) : 0;
    return { id, first: clamp(centred, firstRow, firstRow + rowCount - count), count };
  }

  render() {
    const { result, live, busy } = this.session;
    const { camera } = this;
    const { visible, scale } = camera;
    const boxes = result && scale >= NAME_SCALE && visible.width ? result.layout.blocks : [];
    const shown = [...boxes.keys()].filter((id) => overlaps(boxes[id], visible));
    const excerpts =
      live && scale >= TEXT_SCALE
        ? shown.map((id) => this.#excerpt(live, id)).filter(({ count }) => count)
        : [];
    const fetchTexts = async () => {
      const texts = await Promise.all(excerpts.map(({ first, count }) => live?.ask("texts", first, count)));
      return new Map(excerpts.map(({ id }, i) => [id, texts[i]]));
    };
    this.#texts.want([live, excerpts.map(({ first }) => first).join()], excerpts.length ? fetchTexts : null);
    const onPointer = (/** @type {PointerEvent} */ event) => camera.onPointer(event);
    return html`<figure aria-label="Control-flow graph" aria-busy=${busy || this.#texts.pending} class=${busy ? "stale" : ""}>
      <div class="screen" tabindex="0" role="group" aria-label="Blocks: arrow keys follow the edges"
        @pointerdown=${onPointer} @pointermove=${onPointer} @pointerup=${onPointer} @pointercancel=${onPointer}
        @wheel=${this.#onWheel} @click=${this.#onClick} @keydown=${this.#onKey}
        @dblclick=${(/** @type {MouseEvent} */ event) => camera.zoom(2, camera.pointAt(event))}>
        <canvas class="shapes" aria-hidden="true"></canvas>
        ${result && shown.map((id) => this.#block(result, id))}
      </div>
      <p class="unseen" aria-live="polite">${this.#description()}</p>
      ${this.#minimap()}
      <div class="tools" ?hidden=${!result}>
        <button aria-label="Zoom out" @click=${() => camera.zoom(1 / 1.6)}>−</button>
        <button aria-label="Zoom in" @click=${() => camera.zoom(1.6)}>+</button>
        <button @click=${() => camera.fit()}>Fit</button>
        <input type="search" aria-label="Go to block" placeholder="Go to bb…" @keydown=${this.#jump}
          @input=${() => /** @type {HTMLInputElement} */ (this.find("input")).setCustomValidity("")}>
      </div>
    </figure>`;
  }

  #description() {
    const blocks = this.session.result?.outline.blocks;
    if (!blocks || this.#selected === null) return "";
    const { name, loopDepth, successors } = blocks[this.#selected];
    const next = successors.slice(0, 10).map((id) => blocks[id].name);
    return `${name}, loop depth ${loopDepth}, leads to ${next.join(", ") || "no block"}`;
  }

  /**
   * @param {Result} result
   * @param {number} id
   */
  #block({ layout, outline }, id) {
    const { visible, scale } = this.camera;
    const { bank } = this.session;
    const box = layout.blocks[id];
    const { name, label, need, rowCount, reachable, loop, loopDepth } = outline.blocks[id];
    const place = `transform:translate(${(box.x - visible.x) * scale}px,${(box.y - visible.y) * scale}px)`;
    if (scale < TEXT_SCALE) {
      const size = `width:${box.width * scale}px;height:${Math.max(10, box.height * scale)}px`;
      return html`<div class="block far" .style=${`${place};${size}`}><b>${name}</b>${scale > 0.25 ? html`<span>${need[bank] ?? 0}</span>` : ""}</div>`;
    }
    const texts = this.#texts.value?.get(id) ?? [];
    const heads = loop !== null && outline.loops[loop].header === id;
    const remark = !reachable ? "unreachable · " : heads ? `loop ${loopDepth} · ` : "";
    return html`<div class="block" .style=${`${place} scale(${scale});width:${box.width}px;height:${box.height}px`}>
      <div class="title"><span class="clip"><b>${name}</b>${label}</span><span>${remark}${need[bank] ?? 0}&nbsp;${bank.toUpperCase()}</span></div>
      ${texts.map(
        ({ row, text }) =>
          html`<div class="clip" data-row=${row} aria-current=${row === this.session.row}>${instruction(text, this.session)}</div>`,
      )}
      ${rowCount > maxLines ? html`<div class="muted">… ${rowCount - maxLines + 1} more</div>` : nothing}
    </div>`;
  }

  #minimap() {
    const { camera } = this;
    const { visible, world } = camera;
    const across = (/** @type {number} */ x) => clamp((100 * x) / world.width, 0, 100);
    const down = (/** @type {number} */ y) => clamp((100 * y) / world.height, 0, 100);
    const sides = [
      down(visible.y),
      100 - across(visible.x + visible.width),
      100 - down(visible.y + visible.height),
      across(visible.x),
    ];
    const go = (/** @type {PointerEvent} */ event) => {
      const { left, top, width, height } = this.find(".map").getBoundingClientRect();
      camera.moveTo(
        ((event.clientX - left) / width) * world.width,
        ((event.clientY - top) / height) * world.height,
      );
    };
    const onDown = (/** @type {PointerEvent} */ event) => {
      go(event);
      drag(event, go);
    };
    return html`<div class="map" role="img" aria-label="Minimap" @pointerdown=${onDown}
      ?hidden=${!this.session.result || sides.every((side) => !(side > 0.5))}>
      <canvas></canvas><div class="frame" .style=${`inset:${sides.join("% ")}%`}></div>
    </div>`;
  }

  updated() {
    const { result, bank, explanation } = this.session;
    /** @type {HTMLCanvasElement[]} */
    const [shapes, map] = [this.find(".shapes"), this.find(".map canvas")];
    shapes.hidden = !result;
    if (!result || !this.camera.screen.height) return;
    const { visible } = this.camera;
    const theme = getComputedStyle(shapes).color;
    const keys = {
      shapes: [result, bank, theme, this.#selected, explanation.value, ...Object.values(visible)],
      map: [result, bank, theme, map.clientHeight],
    };
    const stale = {
      shapes: !sameItems(keys.shapes, this.#painted.shapes),
      map: !sameItems(keys.map, this.#painted.map),
    };
    this.#painted = keys;
    if (!stale.shapes && !stale.map) return;
    const scene = {
      result,
      bank,
      selected: this.#selected,
      path: explanation.value?.path ?? [],
      palette: readPalette(shapes),
    };
    if (stale.shapes) paintGraph(shapes, scene, visible);
    if (stale.map && map.clientHeight) paintMinimap(map, scene);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (event.ctrlKey || event.metaKey || !this.hasAttribute("passive")) this.camera.onWheel(event);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    if (this.camera.dragged) return;
    if (/** @type {Element} */ (event.target).closest("[data-row]")) return this.selectTarget(event);
    const point = { ...this.camera.pointAt(event), width: 0, height: 0 };
    this.#selectBlock(this.session.result?.layout.blocks.findIndex((box) => overlaps(box, point)));
  }

  /** @param {number | undefined} id */
  #selectBlock(id) {
    const block = this.session.result?.outline.blocks[id ?? -1];
    if (block?.rowCount) this.session.select(block.firstRow);
  }

  /** @param {KeyboardEvent} event */
  #jump(event) {
    const { result } = this.session;
    if (event.key !== "Enter" || !result) return;
    const wanted = enteredValue(event).trim().replace(/^%/, "");
    const id = result.outline.blocks.findIndex(({ name, label }) =>
      [name, name.slice("bb.".length), name + label, label.slice(1) || name].includes(wanted),
    );
    const input = /** @type {HTMLInputElement} */ (event.target);
    input.setCustomValidity(id < 0 ? `This function has no block "${wanted}".` : "");
    if (!input.reportValidity()) return;
    const { x, y, width, height } = result.layout.blocks[id];
    this.camera.moveTo(x + width / 2, y + height / 2, Math.max(this.camera.scale, READING_SCALE));
    this.#selectBlock(id);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { camera } = this;
    const blocks = this.session.result?.outline.blocks ?? [];
    const at = this.#selected;
    // Blocks without instructions cannot be selected, so they are passed over.
    const filled = (/** @type {number} */ id) => id !== at && blocks[id].rowCount > 0;
    const ids = [...blocks.keys()].filter(filled);
    const arrow =
      (/** @type {number[]} */ [right, down], /** @type {(at: number) => number | undefined} */ next) =>
      () =>
        event.shiftKey
          ? camera.pan(80 * right, 80 * down)
          : this.#selectBlock(at === null ? ids[0] : next(at));
    runKey(event, {
      ArrowDown: arrow([0, 1], (from) => blocks[from].successors.find(filled)),
      ArrowUp: arrow([0, -1], (to) => ids.find((id) => blocks[id].successors.includes(to))),
      ArrowRight: arrow([1, 0], (from) => ids.find((id) => id > from)),
      ArrowLeft: arrow([-1, 0], (from) => ids.filter((id) => id < from).pop()),
      "+": () => camera.zoom(1.6),
      "=": () => camera.zoom(1.6),
      "-": () => camera.zoom(1 / 1.6),
      0: () => camera.fit(),
    });
  }
}

define("nextuse-graph", Graph);
