import { decodeFragment } from "../../wasm/api/permalink.js";
import { pageState } from "../share/page-state.js";
import { DEFAULT_STATE, isSet, pick, TEXT_KEYS } from "../state/store.js";

/** @import { Key, State } from "../state/store.js" */

/**
 * A text with an identity, and all that was chosen for it. Typing changes it; another text is another document.
 * @typedef {object} Document
 * @property {string} id
 * @property {Partial<State> | null} texts Null after a reload, until it is shown again.
 * @property {Partial<State>} choices Those that are not the default, with the view that it was last seen in.
 * @property {boolean} [isDraft] It holds the user's own work, and is saved.
 * @property {string} [example] The id of the one that it started as.
 * @property {"v1" | "src"} [link] Its text comes from the address, and stays as it is there.
 * @property {string} [fetched] The digest of the text that its address gave last.
 * @property {string} [problem] Why its link gave no text, or perhaps not the sender's.
 * @property {State} [earlier] What it replaced, until it is known which choices carry over from there.
 */

const CHOICE_KEYS = /** @type {Key[]} */ (Object.keys(DEFAULT_STATE)).filter(
  (key) => !TEXT_KEYS.includes(key),
);

export const newId = () => `${Date.now()}-${Math.random()}`;

/** @param {Partial<State>} state */
export const contentOf = (state) => ({
  texts: pick(state, TEXT_KEYS),
  choices: pick(
    state,
    CHOICE_KEYS.filter((key) => isSet(state, key)),
  ),
});

/**
 * @param {Partial<State>} state
 * @param {Partial<Document>} [facts]
 * @returns {Document}
 */
export const newDocument = (state, facts) => ({ id: newId(), ...contentOf(state), ...facts });

/**
 * The document that an address names, or null. With `src`, its text is still to be fetched from there.
 * @param {string} fragment
 * @returns {{ document: Document, src?: string } | null}
 */
export function linkedDocument(fragment) {
  try {
    const link = decodeFragment(fragment);
    if (!link) return null;
    if ("state" in link)
      return { document: newDocument(pageState(link.state), { link: "v1", problem: link.warning }) };
    return { document: newDocument(pageState({ ...link.choices, mir: "" }), { link: "src" }), src: link.src };
  } catch (/** @type {any} */ error) {
    // It is empty, since another text's results would be taken for the link's.
    return { document: newDocument({ mir: "" }, { link: "v1", problem: error.message }) };
  }
}

/**
 * What a tab keeps of a document over a reload. Its texts are found again where they came from.
 * @param {Document} document
 * @returns {Document}
 */
export const withoutTexts = ({ id, choices, isDraft, example, link, fetched }) => ({
  id,
  texts: null,
  choices,
  isDraft,
  example,
  link,
  fetched,
});
