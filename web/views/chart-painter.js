// Draws one strip of the chart: its curve or bands, the lines that it is held against, and the spills.
import { css, nothing, svg } from "lit";
import { curveName, plural } from "./format.js";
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
  path.planned.outline { fill: none; stroke: var(--text); stroke-width: 1.5; }
  .over { fill: var(--error); fill-opacity: 0.3; stroke: var(--error); }
  .over.outline { fill: none; stroke-width: 1.5; }
  .limit { stroke: var(--error); stroke-width: 1.5; }
  .forecast { stroke: var(--accent); stroke-width: 1.5; stroke-dasharray: 6 3; }
  .forecast-label { color: var(--accent); font-weight: 600; }
  .limit-label { color: var(--error); font-weight: 600; }
  .loops { fill: var(--loop); }
  .loop-bar { fill: var(--loop-line); }
  .rule { stroke: var(--line); }
  .threshold { stroke: var(--edge); stroke-dasharray: 1 3; }
  .threshold-label { font-size: 10px; color: var(--muted); }
  .moves { stroke: var(--error); stroke-width: 1.5; }
  .moves.in-registers { stroke: var(--edge); }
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
 * The register limit, the forecast's, and the steps in occupancy below the top. Each has its label level with it,
 * beside the strip; a step that has no room for one is left out.
 * @param {Axis} axis
 * @param {Strip} strip
 * @param {Verdict | null} verdict
 */
function limits(axis, { bank, limit, forecast, most, bottom, values, y }, verdict, outline = "") {
  const taken = [bottom - 4];
  const crowding = (/** @type {number} */ at) =>
    taken.find((other) => Math.abs(other - y(at)) < LABEL_HEIGHT);
  /** @type {(kind: string, at: number, text: string, level?: number) => unknown} */
  const line = (kind, at, text, level = y(at)) => {
    taken.push(level);
    return svg`<path class=${kind} d="M${axis.left - 3} ${y(at)}h${axis.width + 3}"/>
      <text class="${kind}-label" x=${axis.left - 6} y=${level + 3.5} text-anchor="end">${text}</text>`;
  };
  const drawn = [];
  if (limit !== null) {
    const over = axis.steps(values, (value) => y(Math.max(value, limit)));
    drawn.push(svg`<path class="over ${outline}" d=${over}/>`, line("limit", limit, `limit ${limit}`));
  }
  if (forecast !== null) {
    const near = crowding(forecast);
    const level = near === undefined ? y(forecast) : near + (y(forecast) <= near ? -1 : 1) * LABEL_HEIGHT;
    drawn.push(line("forecast", forecast, `${forecast > most ? "↑ " : ""}what if ${forecast}`, level));
  }
  const steps = verdict?.capBanks[0] === bank ? verdict.thresholds.toReversed() : [];
  for (const { registers, waves } of steps)
    if (registers <= Math.min(most, limit ?? most) && crowding(registers) === undefined)
      drawn.push(line("threshold", registers, `≤ ${registers}: ${plural(waves, verdict?.words.wave ?? "")}`));
  return drawn;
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
 * The curve once a budget's plan is carried out. What the plan leaves to other register files lies on top of it.
 * @param {Session} session
 * @param {Strip} strip
 */
function plannedValues({ plan: { value: plan }, result }, { bank, values }) {
  const [planned, before] = [plan?.need[bank], result?.profile.need[bank]];
  if (!planned || !before || plan?.budget[bank]?.replanned) return planned;
  return planned.map((need, row) => need + values[row] - before[row]);
}

/**
 * @param {Axis} axis
 * @param {Strip} strip
 * @param {Session} session
 * @param {{ stack: Bands | null, pointed: string | null }} bands For the leading strip.
 */
export function paintStrip(axis, strip, session, { stack, pointed }) {
  const { bank, banks, bottom, values, leads, y } = strip;
  const plan = session.plan.value;
  const planned = plannedValues(session, strip);
  const outline = leads && stack ? "outline" : "";
  const moves = axis.result.spills.moves.filter((move) => banks.includes(move.bank));
  return svg`<g class=${axis.result.tint(bank)}>
    <text class="strong" x=${axis.left - 6} y=${bottom} text-anchor="end">${curveName(strip)}</text>
    <path class="rule" d="M${axis.left} ${bottom}h${axis.width}"/>
    ${leads && stack ? stacked(axis, strip, stack, pointed) : nothing}
    <path class="area ${outline}" d=${axis.steps(values, y)}/>
    ${planned?.length ? svg`<path class="planned ${outline}" d=${axis.steps(planned, y)}/>` : nothing}
    ${limits(axis, strip, session.verdict, outline)}
    ${
      planned?.length
        ? ticks(axis, strip, plan?.spills.filter((spill) => spill.bank === bank) ?? [], "planned")
        : [
            ticks(
              axis,
              strip,
              moves.filter((move) => !isInMemory(move)),
              "in-registers",
            ),
            ticks(axis, strip, moves.filter(isInMemory), "real"),
          ]
    }
  </g>`;
}

/**
 * A spilled value's life along a strip's baseline: hollow where it is defined and used, solid where it is moved.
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
