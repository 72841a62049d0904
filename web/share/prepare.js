// From the state on show and the dialog's choices to a link.
import { encodeFragment, LinkError } from "../../wasm/api/permalink.js";
import { Inseparable, packed, packingOf } from "../../wasm/api/shareable.js";
import { Interrupted, newHandle } from "../engine/engine.js";
import { asShown, withhold } from "./offer.js";

/** @import { Cutter, Packing } from "../../wasm/api/shareable.js" */
/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Key, State } from "../state/store.js" */

/**
 * What would be shared. Without a `fragment`, `problem` says why.
 * @typedef {object} Offer
 * @property {State} [state]
 * @property {(state: State) => State} [toShared] Does the same to a later state with the same texts.
 * @property {Packing} [packing] Absent when the texts go whole.
 * @property {string} [fragment]
 * @property {string} [problem]
 */

/**
 * @typedef {object} Extent
 * @property {Key[]} withheld The attached texts that stay at home.
 * @property {"whole" | "analysed" | "function"} lines How much of the others goes.
 */

/** @type {Key[]} They are about other functions than the one on show. */
export const BEYOND_THE_FUNCTION = ["other", "files", "otherFiles"];

/**
 * It remembers its answers, since every tick in the dialog asks again.
 * @param {Engine} engine
 * @returns {Cutter}
 */
export function cutterOf(engine) {
  /** @type {Cutter} */
  const cut = async (text, index) => {
    const handle = newHandle();
    const { functions } = await engine.call("open", handle, text);
    try {
      return functions.length ? { excerpt: await engine.call("analysis", handle, "excerpt", index) } : null;
    } finally {
      await engine.call("close", handle);
    }
  };
  /** @type {Map<string, ReturnType<Cutter>>} */
  const known = new Map();
  return (text, index) => {
    if (index !== undefined) return cut(text, index);
    const answer = known.get(text) ?? cut(text);
    known.set(text, answer);
    return answer;
  };
}

/**
 * @param {State} shown
 * @param {FunctionEntry | undefined} entry The function on show, if that is known.
 * @param {Extent} extent
 * @param {Cutter} cut
 * @returns {Promise<Offer>}
 */
export async function prepareOffer(shown, entry, { withheld, lines }, cut) {
  const only = lines === "function" ? entry : undefined;
  const kept = (/** @type {State} */ state) =>
    only
      ? withhold(
          { ...asShown(state, only), maximized: state.maximized === "kernels" ? null : state.maximized },
          [...withheld, ...BEYOND_THE_FUNCTION],
        )
      : withhold(state, withheld);
  /** @type {Offer} */
  const offer = {};
  try {
    const packing = lines === "whole" ? undefined : await packingOf(kept(shown), cut, only);
    const toShared = (/** @type {State} */ state) => (packing ? packed(kept(state), packing) : kept(state));
    const state = toShared(entry ? asShown(shown, entry) : shown);
    Object.assign(offer, { state, toShared, packing });
    return { ...offer, fragment: encodeFragment(state) };
  } catch (error) {
    if (error instanceof LinkError)
      return { ...offer, problem: `${error.message} The one-file HTML below can be attached instead.` };
    if (error instanceof Inseparable) return { problem: `There is no link: ${error.message}.` };
    if (error instanceof Interrupted) return { problem: "There is no link: the analysis was stopped." };
    throw error;
  }
}
