// Draws one strip of the chart: its curve or bands, the lines that it is held against, and the spills.
import { css, nothing, svg } from "lit";
import { plural } from "./format.js";
import { bandColour, partKey } from "./grouping.js";
import { isInMemory } from "./spilled.js";

/** @import { Session } from "../state/session.js" */
/** @import { Axis } from "./chart-axis.js" */
/** @import { Strip } from "./chart-strips.js" */
/** @import { Bands } from "../../wasm/api/types/fill.js" */
/** @import { Verdict } from "../../wasm/api/types/verdict.js" */
/** @import { SpilledValue } from "../../wasm/api/types/real-spills.js" */

const LABEL_HEIGHT = 11;
const TICK = 6;

export const stripStyles = css`
  text { font-size: 11px; fill: currentColor; }
  .strong { font-weight: 600; }
  .area { fill: currentColor; fill-opacity: 0.16; stroke: currentColor; }
  .area.outline { fill: none; }
  .band.dim { opacity: 0.3; }
  .planned { fill: currentColor; fill-opacity: 0.3; }
  .over { fill: var(--error); fill-opacity: 0.3; stroke: var(--error); }
  .over.outline { fill: none; stroke-width: 1.5; }
  .cap { stroke: var(--error); stroke-width: 1.5; }
  .loops { fill: var(--loop); }
  .loop-bar { fill: var(--loop-line); }
  .rule { stroke: var(--line); }
  .threshold { stroke: var(--edge); stroke-dasharray: 1 3; }
  .threshold-label { font-size: 10px; }
  .moves { stroke: var(--error); stroke-width: 1.5; }
  .moves.parked { stroke: var(--edge); }
  .life { stroke: var(--accent); stroke-width: 1.5; fill: var(--surface); }
  .life.moved { fill: var(--accent); }
`;

/**
 * Each band lies on the sum of those before it.
 * @param {Axis} axis
 * @param {Strip} strip
 * @param {Bands} stack
 * @param {string | null} pointed
 */
function stacked(axis, { y }, { bands, rows }, pointed) {
  let floor = rows.map(() => 0);
  const lit = bands.some((band) => partKey(band) === pointed);
  return bands.map((band, index) => {
    const [below, above] = [floor, floor.map((size, i) => size + band.sizes[i])];
    floor = above;
    return svg`<path class="band ${lit && partKey(band) !== pointed ? "dim" : ""}" data-part=${partKey(band)} fill-rule="evenodd"
      .style=${`fill:${bandColour(band, index)}`} d="${axis.steps(above, y)}Z${axis.steps(below, y)}Z"><title>${band.label}</title></path>`;
  });
}

/**
 * Fewer registers give no more waves than LDS and the other limits allow.
 * @param {Verdict | null} verdict
 */
function reachableSteps(verdict) {
  const { vgpr: _, ...others } = verdict?.limits ?? {};
  const most = Math.min(...Object.values(others));
  return verdict?.thresholds.filter(({ waves }) => waves <= most) ?? [];
}

/**
 * The cap, and the steps in waves below the top. Each has its label level with it, beside the strip; a
 * step that has no room for one is left out.
 * @param {Axis} axis
 * @param {Strip} strip
 * @param {{ registers: number, waves: number }[]} thresholds
 */
function limits(axis, { cap, most, bottom, values, y }, thresholds, outline = "") {
  const taken = cap === null ? [bottom - 4] : [bottom - 4, y(cap)];
  const line = (/** @type {string} */ kind, /** @type {number} */ at, /** @type {string} */ text) =>
    svg`<path class=${kind} d="M${axis.left - 3} ${y(at)}h${axis.width + 3}"/>
      <text class=${kind === "cap" ? "error strong" : "threshold-label muted"} x=${axis.left - 6} y=${y(at) + 3.5} text-anchor="end">${text}</text>`;
  const steps = [...thresholds].reverse().map(({ registers, waves }) => {
    if (
      registers > Math.min(most, cap ?? most) ||
      taken.some((other) => Math.abs(other - y(registers)) < LABEL_HEIGHT)
    )
      return nothing;
    taken.push(y(registers));
    return line("threshold", registers, `≤ ${registers}: ${plural(waves, "wave")}`);
  });
  if (cap === null) return steps;
  const over = axis.steps(values, (value) => y(Math.max(value, cap)));
  return [steps, svg`<path class="over ${outline}" d=${over}/>`, line("cap", cap, `cap ${cap}`)];
}

/**
 * A tick under the baseline for each store, and one over it for each reload.
 * @param {Axis} axis
 * @param {Strip} strip
 * @param {{ row: number | null, kind: string }[]} moves
 * @param {string} look
 */
function ticks(axis, { bottom }, moves, look) {
  const marks = moves.flatMap(({ row, kind }) =>
    row === null ? [] : `M${Math.round(axis.x(row + 0.5))} ${bottom}v${kind === "reload" ? -TICK : TICK}`,
  );
  return marks.length ? svg`<path class="moves ${look}" d=${[...new Set(marks)].join("")}/>` : nothing;
}

/**
 * The compiler's stores and reloads that belong on a strip.
 * @param {Session} session
 * @param {Strip} strip
 */
function realMoves({ result, verdict }, { bank, summed }) {
  const banks = summed ? [bank, ...(verdict.value?.capBanks ?? [])] : [bank];
  return result?.spills.moves.filter((move) => banks.includes(move.bank)) ?? [];
}

/**
 * @param {Axis} axis
 * @param {Strip} strip
 * @param {Session} session
 * @param {{ stack: Bands | null, pointed: string | null }} bands For the leading strip.
 */
export function paintStrip(axis, strip, session, { stack, pointed }) {
  const { label, bank, bottom, values, judged, leads, y } = strip;
  const plan = session.plan.value;
  const planned = plan?.need[bank];
  const outline = leads && stack ? "outline" : "";
  const moves = realMoves(session, strip);
  return svg`<g class=${axis.result.tint(bank)}>
    <text class="strong" x=${axis.left - 6} y=${bottom} text-anchor="end">${label}</text>
    <path class="rule" d="M${axis.left} ${bottom}h${axis.width}"/>
    ${leads && stack ? stacked(axis, strip, stack, pointed) : nothing}
    <path class="area ${outline}" d=${axis.steps(values, y)}/>
    ${planned?.length ? svg`<path class="planned" d=${axis.steps(planned, y)}/>` : nothing}
    ${limits(axis, strip, judged ? reachableSteps(session.verdict.value) : [], outline)}
    ${
      planned?.length
        ? ticks(axis, strip, plan?.spills.filter((spill) => spill.bank === bank) ?? [], "planned")
        : [
            ticks(
              axis,
              strip,
              moves.filter((move) => !isInMemory(move)),
              "parked",
            ),
            ticks(axis, strip, moves.filter(isInMemory), "real"),
          ]
    }
  </g>`;
}

/**
 * A spilled value's life along a strip's baseline: hollow where it is made and used, solid where it is moved.
 * @param {Axis} axis
 * @param {Strip} strip
 * @param {SpilledValue} value
 */
export function paintLife(axis, { bottom }, { madeRow, stores, reloads, uses }) {
  const places = (/** @type {(number | null)[]} */ rows) => [
    ...new Set(rows.flatMap((row) => (row === null ? [] : Math.round(axis.x(row + 0.5))))),
  ];
  const [ends, moved] = [places([madeRow, ...uses]), places([...stores, ...reloads])];
  const y = bottom - TICK - 14;
  const dots = (/** @type {number[]} */ xs, /** @type {string} */ look) =>
    xs.map((x) => svg`<circle class="life ${look}" cx=${x} cy=${y} r="3.5"/>`);
  return [
    svg`<path class="life" d="M${Math.min(...ends, ...moved)} ${y}H${Math.max(...ends, ...moved)}"/>`,
    dots(ends, ""),
    dots(moved, "moved"),
  ];
}
