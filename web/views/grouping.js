// How the chart and the inspector divide what is live: by kind of value, by source line, or not at all.
import { choices } from "./choices.js";

/** @import { Session } from "../state/session.js" */
/** @import { Band, FillKind } from "../../wasm/api/types/fill.js" */

const MOST_LISTED = 32;
/** @type {FillKind[]} */
const KINDS = ["carried", "invariant", "passing", "loaded", "short-lived", "outside-loops"];
/** @type {[string, string][]} */
const GROUPINGS = [
  ["kind", "Kind"],
  ["line", "Line"],
];

/**
 * Until the user chooses, a function is divided only if it is short of registers.
 * @param {Session} session
 */
const isShort = ({ verdict }) => verdict?.outcome === "spills" || verdict?.outcome === "tight";

/**
 * After allocation a wide value is so many registers alike, and a long list of those says nothing.
 * @param {Session} session
 */
const hasManyAlike = ({ verdict }) => verdict?.stage !== "virtual" && Number(verdict?.demand) > MOST_LISTED;

/** @param {Session} session */
export const stackOf = (session) => session.state.stack ?? (isShort(session) ? "kind" : "none");

/** @param {Session} session */
export const groupOf = (session) =>
  session.state.group ?? (isShort(session) || hasManyAlike(session) ? "line" : "none");

/** @param {Session} session */
export const stackChoices = (session) =>
  choices("Stack by", [["none", "Total"], ...GROUPINGS], stackOf(session), (stack) =>
    session.store.set({ stack }),
  );

/**
 * @param {Session} session
 * @param {string} shown
 */
export const groupChoices = (session, shown) =>
  choices("Group by", [["none", "Values"], ...GROUPINGS], shown, (group) => session.store.set({ group }));

/**
 * A kind has the same colour in every function.
 * @param {FillKind} kind
 */
export const kindColour = (kind) => `var(--band-${KINDS.indexOf(kind)})`;

/**
 * @param {Band} band
 * @param {number} index
 */
export const bandColour = ({ kind, file }, index) =>
  kind ? kindColour(kind) : file ? `var(--band-${index})` : "var(--edge)";

/**
 * Names a band or a group, the same in the chart, the inspector and the source.
 * @param {{ kind?: FillKind | null, file?: string | null, line?: number | null }} part
 */
export const partKey = ({ kind, file, line }) => (file === undefined ? String(kind) : `${file}:${line}`);
