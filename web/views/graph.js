import { css, html, noChange, nothing } from "lit";
import { BLOCK_SHAPE } from "../engine/facts.js";
import { Query, sameItems } from "../state/query.js";
import { loadsOf } from "./block-loads.js";
import { overlaps } from "./camera.js";
import { GraphCamera, NAME_SCALE } from "./graph-camera.js";
import { paintGraph, paintMinimap, readPalette } from "./graph-painter.js";
import { instruction } from "./instruction.js";
import { trafficSigns, trafficText } from "./spilled.js";
import { common } from "./theme.js";
import { clamp, define, drag, enteredValue, runKey, View } from "./view.js";

/** @import { Loads } from "./block-loads.js" */
/** @import { Palette } from "./graph-painter.js" */
/** @import { Result } from "../state/result.js" */
/** @import { Box } from "../../wasm/api/types/layout.js" */
/** @import { BlockOutline, RowText } from "../../wasm/api/types/queries.js" */

/** Too far out to name every block, one is named in about this many pixels. */
const NAME_PITCH = 40;
const CHARACTER_EMS = 0.6;
const TOOLS_HEIGHT = 33;
const { headerHeight, lineHeight, maxLines } = BLOCK_SHAPE;

/**
 * What a block answers to: its name, its label, both, or the number that ends its name.
 * @param {BlockOutline} block
 */
const namesOf = ({ name, label }) => [
  ...[name, label, name + label].filter(Boolean).flatMap((whole) => [whole, whole.replace(/^\./, "")]),
  ...(/\d+$/.exec(name) ?? []),
];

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
      .title { display: flex; gap: 8px; justify-content: space-between; line-height: ${headerHeight - 2}px; white-space: nowrap; }
      .far { display: flex; align-items: center; justify-content: space-between; padding: 0 0.6em; line-height: 1; white-space: nowrap; }
      .far.sparse { align-items: start; justify-content: center; overflow: visible; }
      .far.sparse b { padding: 1px 4px; border-radius: 3px; background: var(--surface); }
      .far { gap: 4px; }
      .far > b:first-child { min-width: 0; overflow-x: clip; text-overflow: ellipsis; }
      .spilling { padding: 1px 2px; border-radius: 3px; color: var(--surface); background: var(--error); }
      .far .spilling { font-size: 0.85em; }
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
  camera = new GraphCamera(() => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.requestUpdate());
  });
  /** @type {Query<Map<number, RowText[]>>} */
  #texts = new Query(this);
  /** What the camera was last aimed for, and what each canvas last showed. */
  #aimed = { shape: "", blockCount: 0, visit: "", path: "", screen: "", room: "" };
  /** @type {{ shapes: unknown[], map: unknown[] }} */
  #painted = { shapes: [], map: [] };

  /** @type {{ theme: string, palette: Palette } | undefined} */
  #colours;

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
    const { result, focusRow } = this.session;
    return result && focusRow !== null ? result.blockOfRow[focusRow] : null;
  }

  /** @type {{ key: unknown[], marks: Map<number, { sign: string, text: string }> }} */
  #spilling = { key: [], marks: new Map() };

  /** The blocks in which the compiler spilled, or before allocation those that are over the limit. */
  get #marks() {
    const { result, verdict } = this.session;
    const room = verdict?.stage === "virtual" ? verdict.room : null;
    if (!result || sameItems(this.#spilling.key, [result, room])) return this.#spilling.marks;
    const { blocks } = result.spills;
    const marks = new Map(
      blocks.map((one) => [one.block, { sign: trafficSigns(one), text: trafficText(one) }]),
    );
    result.curveOf().values.forEach((pressure, row) => {
      if (pressure > (room ?? Infinity))
        marks.set(result.blockOfRow[row], { sign: "", text: "over the limit" });
    });
    this.#spilling = { key: [result, room], marks };
    return marks;
  }

  /** @type {{ key: unknown[], loads: Loads } | null} */
  #measured = null;

  /** @param {Result} result */
  #loads(result) {
    const { bank } = this.session.filter;
    if (!this.#measured || !sameItems(this.#measured.key, [result, bank]))
      this.#measured = { key: [result, bank], loads: loadsOf(result, bank) };
    return this.#measured.loads;
  }

  focus() {
    this.find(".screen").focus();
  }

  focusSearch() {
    this.find("input").focus();
  }

  willUpdate() {
    const { result, focusRow: row, busy, explanation } = this.session;
    const { camera } = this;
    camera.screen = { width: this.size.width, height: Math.max(0, this.size.height - TOOLS_HEIGHT) };
    if (result) camera.layouts = result.layouts;
    if (!result || busy || !camera.screen.width || !camera.screen.height) return;
    const { blockCount } = result.outline;
    const path = explanation.value?.path ?? [];
    const aim = {
      shape: `${result.entry.index} ${result.entry.name}`,
      blockCount,
      visit: `${row} ${this.session.visits}`,
      path: path.join(),
      screen: JSON.stringify(camera.screen),
      room: JSON.stringify([camera.screen, result.layouts.detailed.width, result.layouts.detailed.height]),
    };
    // An edit leaves the camera alone; another function does not.
    const fresh = aim.shape !== this.#aimed.shape || Math.abs(blockCount - this.#aimed.blockCount) > 3;
    if (fresh) camera.overview();
    else if (camera.fitted && aim.room !== this.#aimed.room) camera.fit();
    const resized = aim.screen !== this.#aimed.screen;
    if (row !== null && (fresh || resized || aim.visit !== this.#aimed.visit))
      camera.reveal([result.blockOfRow[row]]);
    if (path.length > 1 && aim.path !== this.#aimed.path) camera.reveal(path);
    this.#aimed = aim;
  }

  /**
   * The blocks on screen that get an element.
   * @param {Box[]} boxes
   */
  #labelled(boxes) {
    const { visible, scale } = this.camera;
    const seen = [...boxes.keys()].filter((id) => visible.width && overlaps(boxes[id], visible));
    if (scale >= NAME_SCALE) return seen;
    const band = (/** @type {number} */ id) => (boxes[id].y * scale) / NAME_PITCH;
    const spaced = seen.reverse().filter((id) => band(id) % 1 < 0.6);
    return [...new Map(spaced.map((id) => [Math.floor(band(id)), id])).values()];
  }

  /**
   * The rows that a block has room for, moved along so as to hold the selected one.
   * @param {Result} result
   * @param {number} id
   */
  #excerpt({ outline }, id) {
    const { firstRow, rowCount } = outline.blocks[id];
    const count = rowCount > maxLines ? maxLines - 1 : rowCount;
    const centred = id === this.#selected ? Number(this.session.focusRow) - (count >> 1) : 0;
    return { id, first: clamp(centred, firstRow, firstRow + rowCount - count), count };
  }

  render() {
    const { result, live, busy } = this.session;
    const { camera } = this;
    const boxes = (result && camera.layout?.blocks) ?? [];
    const shown = this.#labelled(boxes);
    const excerpts =
      live && camera.detailed ? shown.map((id) => this.#excerpt(live, id)).filter(({ count }) => count) : [];
    const fetchTexts = async () => {
      const texts = await Promise.all(excerpts.map(({ first, count }) => live?.ask("texts", first, count)));
      return new Map(excerpts.map(({ id }, i) => [id, texts[i]]));
    };
    this.#texts.want([live, excerpts.map(({ first }) => first).join()], excerpts.length ? fetchTexts : null);
    const onPointer = (/** @type {PointerEvent} */ event) => camera.onPointer(event);
    return html`<figure aria-label="Control-flow graph" aria-busy=${busy || this.#texts.pending} class=${this.session.stale ? "stale" : ""}>
      <div class="screen" tabindex="0" role="group" aria-label="Blocks: arrow keys follow the edges"
        @pointerdown=${onPointer} @pointermove=${onPointer} @pointerup=${onPointer} @pointercancel=${onPointer}
        @wheel=${this.#onWheel} @click=${this.#onClick} @keydown=${this.#onKey}
        @dblclick=${(/** @type {MouseEvent} */ event) => camera.zoom(2, camera.pointAt(event))}>
        <canvas class="shapes" aria-hidden="true"></canvas>
        ${result && (this.session.isAboutToChange ? noChange : shown.map((id) => this.#block(result, id, boxes[id])))}
      </div>
      <p class="unseen" aria-live="polite">${this.#description()}</p>
      ${this.#minimap()}
      <div class="tools" ?hidden=${!result}>
        <button aria-label="Zoom out" @click=${() => this.#zoom(1 / 1.6)}>−</button>
        <button aria-label="Zoom in" @click=${() => this.#zoom(1.6)}>+</button>
        <button @click=${() => camera.fit()}>Fit</button>
        <input type="search" aria-label="Go to block" placeholder="Go to block…" @keydown=${this.#jump}
          @input=${() => /** @type {HTMLInputElement} */ (this.find("input")).setCustomValidity("")}>
      </div>
    </figure>`;
  }

  #description() {
    const blocks = this.session.result?.outline.blocks;
    if (!blocks || this.#selected === null) return "";
    const { name, loopDepth, successors } = blocks[this.#selected];
    const next = successors.slice(0, 10).map((id) => blocks[id].name);
    const mark = this.#marks.get(this.#selected);
    return `${name}, loop depth ${loopDepth}, leads to ${next.join(", ") || "no block"}${mark ? `; ${mark.text}` : ""}`;
  }

  /**
   * @param {Result} result
   * @param {number} id
   * @param {Box} box
   */
  #block(result, id, box) {
    const { outline, longestBlockName } = result;
    const { visible, scale, across, detailed } = this.camera;
    const { unit, byBlock } = this.#loads(result);
    const { name, label, rowCount, reachable, loop, loopDepth } = outline.blocks[id];
    const place = `transform:translate(${(box.x - visible.x) * across}px,${(box.y - visible.y) * scale}px)`;
    const mark = this.#marks.get(id);
    /** @type {(plain: string, room?: number) => unknown} `room` is in characters. */
    const figure = (plain, room = Infinity) => {
      if (!mark) return plain;
      const fitting = [mark.sign, plain.trim()].find((text) => text && text.length <= room);
      return html`<b class="spilling" title=${mark.text}>${fitting ?? "!"}</b>`;
    };
    if (!detailed) {
      const fontSize = Math.max(10, 12 * scale);
      const size = `width:${box.width * across}px;height:${box.height * scale}px;font-size:${fontSize}px`;
      // A block that spills is the one to find by name, so its mark gives way to that.
      const room = (box.width * across) / (CHARACTER_EMS * fontSize) - name.length - 2;
      const sparse = scale < NAME_SCALE;
      return html`<div class="block far ${sparse ? "sparse" : ""}" .style=${`${place};${size}`}><b>${name}</b>
        ${sparse ? "" : figure(`${byBlock[id]} ${across >= 0.8 && longestBlockName + unit.length < 11 ? unit : ""}`, room)}</div>`;
    }
    const texts = this.#texts.value?.get(id) ?? [];
    const heads = loop !== null && outline.loops[loop].header === id;
    const remark = !reachable ? "unreachable · " : heads ? `loop ${loopDepth} · ` : "";
    return html`<div class="block" .style=${`${place} scale(${scale});width:${box.width}px;height:${box.height}px`}>
      <div class="title"><span class="clip"><b>${name}</b>${label}</span><span>${remark}${figure(`${byBlock[id]} ${unit}`)}</span></div>
      ${texts.map(
        (text) =>
          html`<div class="clip" data-row=${text.row} aria-current=${text.row === this.session.focusRow}>${instruction(text, this.session)}</div>`,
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
    const { result, explanation } = this.session;
    /** @type {HTMLCanvasElement[]} */
    const [shapes, map] = [this.find(".shapes"), this.find(".map canvas")];
    shapes.hidden = !result;
    const { visible, layout, screen } = this.camera;
    if (!result || !layout || !screen.height || this.session.isAboutToChange) return;
    const loads = this.#loads(result);
    const theme = getComputedStyle(shapes).color;
    const keys = {
      shapes: [
        layout,
        loads,
        theme,
        this.#selected,
        explanation.value,
        this.#marks,
        ...Object.values(visible),
      ],
      map: [layout, loads, theme, this.#marks, map.clientHeight],
    };
    const stale = {
      shapes: !sameItems(keys.shapes, this.#painted.shapes),
      map: !sameItems(keys.map, this.#painted.map),
    };
    this.#painted = keys;
    if (!stale.shapes && !stale.map) return;
    if (theme !== this.#colours?.theme) this.#colours = { theme, palette: readPalette(shapes) };
    const scene = {
      result,
      layout,
      loads,
      selected: this.#selected,
      spilling: this.#marks,
      path: explanation.value?.path ?? [],
      palette: this.#colours.palette,
    };
    if (stale.shapes) paintGraph(shapes, scene, visible);
    if (stale.map && map.clientHeight) paintMinimap(map, scene);
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.camera.zoomAround(this.#selected, factor);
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
    this.#selectBlock(this.camera.layout?.blocks.findIndex((box) => overlaps(box, point)));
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
    // It may have been copied from a label or a branch, with what stands round it there.
    const wanted = /[^\s%:,;(]+/.exec(enteredValue(event))?.[0] ?? "";
    const id = result.outline.blocks.findIndex((block) => namesOf(block).includes(wanted));
    const input = /** @type {HTMLInputElement} */ (event.target);
    input.setCustomValidity(id < 0 ? `This function has no block "${wanted}".` : "");
    if (!input.reportValidity()) return;
    this.camera.read(id);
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
      "+": () => this.#zoom(1.6),
      "=": () => this.#zoom(1.6),
      "-": () => this.#zoom(1 / 1.6),
      0: () => camera.fit(),
    });
  }
}

define("nextuse-graph", Graph);
