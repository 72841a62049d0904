// How the compiler's own spills are told, in every view alike.
import { css, html } from "lit";
import { plural } from "./format.js";

/** @import { Panel } from "./panel.js" */
/** @import { SpilledValue, SpillMove, SpillPlace, SpillTraffic } from "../../wasm/api/types/real-spills.js" */

/** @type {Partial<Record<SpillPlace, string>>} Memory has its name from the target. */
const REGISTER_PLACES = { agpr: "AGPRs", lane: "lanes of VGPRs" };
/** A longer list of one step's rows is cut, with a button for more. */
const LIST = "life";

/**
 * The other places are registers, which cost far less.
 * @param {{ place: SpillPlace }} spill
 */
export const isInMemory = ({ place }) => !(place in REGISTER_PLACES);

/**
 * @param {Panel["session"]} session
 * @param {SpillPlace} place
 */
export const placeName = ({ verdict }, place) => REGISTER_PLACES[place] ?? verdict?.words.memory ?? "memory";

/** @param {{ stored: number, reloaded: number }} traffic */
export const trafficSigns = ({ stored, reloaded }) =>
  [stored && `↓${stored}`, reloaded && `↑${reloaded}`].filter(Boolean).join(" ");

/** @param {{ stored: number, reloaded: number } & Partial<SpillTraffic>} traffic */
export function trafficText({ stored, reloaded, storedInLoops, reloadedInLoops }) {
  const inLoops =
    storedInLoops || reloadedInLoops ? `; ${storedInLoops} and ${reloadedInLoops} of them in loops` : "";
  return `${plural(stored, "spill store")}, ${plural(reloaded, "reload")}${inLoops}`;
}

/** @param {SpillMove} move */
export const moveText = ({ kind, slot }) => (kind === "store" ? `Store to ${slot}` : `Reload from ${slot}`);

export const lifeStyles = css`
  .life { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 10px; margin: 4px 0; align-items: baseline; }
  .life dt { color: var(--muted); }
  .life dd { margin: 0; }
  .life .link { margin-right: 6px; }
`;

/**
 * Where a spilled value is defined, stored, reloaded and used, as links to those lines.
 * @param {Panel} panel
 * @param {SpilledValue} value
 */
export function life(
  panel,
  { register, variable, size, place, madeRow, opcode, source, stores, reloads, uses },
) {
  const { result } = panel.session;
  const inLoop = (/** @type {number} */ row) => result?.outline.blocks[result.blockOfRow[row]].loopDepth;
  const step = (/** @type {string} */ label, /** @type {(number | null)[]} */ listed) => {
    const rows = [...new Set(listed)].filter((row) => row !== null);
    const links = rows.slice(0, panel.limit(LIST)).map((row) => panel.lineLink(row, inLoop(row) ? "↻" : ""));
    return html`<dt>${label}</dt><dd>${rows.length ? links : "nowhere in the input"}${panel.more(LIST, rows.length)}</dd>`;
  };
  return html`<div role="group" aria-label="Life of ${register}">
    <p>${plural(size, "register")}${variable ? html` of <b>${variable.label}</b>` : ""}, kept in ${placeName(panel.session, place)}. <span class="muted">By line; ↻ is in a loop.</span></p>
    <dl class="life">
      <dt>Defined at</dt><dd>${madeRow === null ? "before this code" : panel.lineLink(madeRow, inLoop(madeRow) ? "↻" : "")}${panel.sourceLink(source)}<code>${opcode}</code></dd>
      ${step("Stored", stores)}${step("Reloaded", reloads)}${step("Used", uses)}
    </dl></div>`;
}
