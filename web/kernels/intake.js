// From what the user picks or drops to the texts of a document: code, the user's source, or whole folders.
import { isError } from "../../wasm/api/error.js";
import { stemOf } from "../../wasm/api/kernels/files.js";
import { baseName } from "../views/format.js";
import { readText } from "../workbench/files.js";
import { metadataIn, pairCompanions } from "./companions.js";
import { UNSEARCHED_FOLDERS } from "./picking.js";
import { isCompanion, keepSurvey, kernelIn, originOf, surveyPaths } from "./survey.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { State } from "../state/store.js" */
/** @import { Picked } from "./picking.js" */
/** @import { Watch } from "./survey.js" */

/**
 * @typedef {object} Code
 * @property {string} text Of the file with the worst kernel.
 * @property {string} name That file's path.
 * @property {State["launch"]} launch
 * @property {Partial<State>} place Of that kernel.
 * @property {State["files"]} files With what Triton left beside them.
 * @property {string | null} file Null when it is the only one that has code.
 * @property {number} kernelCount 0 for a file on its own, which is not measured here.
 * @property {string[]} unpaired The files for which it is not known which of several .json is theirs.
 */

const SOURCE_ENDINGS = "py|hip|cl|cu|cuh|c|cc|cpp|cxx|h|hh|hpp|inc|rs";
const SOURCE = new RegExp(`\\.(${SOURCE_ENDINGS})$`, "i");
/** As debug information quotes it, or as a comment has it before a line number. */
const NAMED_SOURCE = new RegExp(`(?<=["/\\\\ ])[\\w.+-]{1,200}\\.(${SOURCE_ENDINGS})(?=[":])`, "gi");

/** @param {string} path */
const isSearched = (path) => !path.split("/").some((part) => UNSEARCHED_FOLDERS.includes(part));

/** Why nothing was opened, with a command that would help. */
export class Unopened extends Error {
  /**
   * @param {string} path
   * @param {string} reason
   * @param {string | null} [command] With FILE for the path.
   */
  constructor(path, reason, command) {
    super(`${path} could not be read: ${reason}.`);
    const word = /^\w[\w./-]*$/.test(path) ? path : `'./${path.replaceAll("'", "'\\''")}'`;
    this.command = command?.replace("FILE", () => word);
  }
}

/**
 * @param {Picked} picked
 * @param {string} path
 */
const readOrSay = (picked, path) =>
  readText(/** @type {Blob} */ (picked.get(path))).catch((error) =>
    Promise.reject(new Unopened(path, error.message, error.diagnostics?.[0]?.command)),
  );

/**
 * The base names of the source files that some code was compiled from.
 * @param {string[]} texts
 */
export const sourcesNamedIn = (texts) => new Set(texts.flatMap((text) => text.match(NAMED_SOURCE) ?? []));

/**
 * A folder may hold a whole project, so of its source only what the code names is taken, and only where the
 * name is one file's.
 * @param {Picked} picked
 * @param {string[]} texts The code.
 * @returns {Promise<State["sources"]>}
 */
export async function sourcesIn(picked, texts) {
  const all = [...picked.keys()].filter((path) => SOURCE.test(path) && isSearched(path));
  const inFolders = all.filter((path) => path.includes("/"));
  const named = sourcesNamedIn(inFolders.length ? texts : []);
  const wanted = inFolders.filter((path) => named.has(baseName(path)));
  const isAlone = (/** @type {string} */ path) =>
    wanted.filter((other) => baseName(other) === baseName(path)).length === 1;
  const paths = [...wanted.filter(isAlone), ...all.filter((path) => !path.includes("/"))];
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [baseName(path), await readOrSay(picked, path)])),
  );
}

/**
 * The text of a .json of Triton's that comes with no code, or else null.
 * @param {Picked} picked
 */
export async function metadataAlone(picked) {
  const [path, ...others] = [...picked.keys()].filter((each) => !SOURCE.test(each));
  if (!path || others.length || path.includes("/") || !isCompanion(path)) return null;
  const text = await readOrSay(picked, path);
  return metadataIn(text) ? { path, text } : null;
}

/**
 * Null when there is only source.
 * @param {Engine} engine
 * @param {Picked} given
 * @param {Watch} watch
 * @returns {Promise<Code | null>}
 * @throws {Unopened}
 */
export async function codeIn(engine, given, watch) {
  const { paired: picked, unpaired } = await pairCompanions(
    given,
    (path) => readOrSay(given, path),
    (text) => kernelIn(engine, text),
  );
  const paths = [...picked.keys()].filter(
    (path) => (!SOURCE.test(path) || path.includes("/")) && isSearched(path),
  );
  const alone = { launch: {}, place: {}, files: {}, file: null, kernelCount: 0, unpaired };
  if (paths.length === 0) return null;
  if (paths.length === 1 && !paths[0].includes("/"))
    return { ...alone, name: paths[0], text: await readOrSay(picked, paths[0]) };

  /** @type {Map<string, string>} One that could not be read stays empty. */
  const texts = new Map();
  const read = async (/** @type {string} */ path) => {
    texts.set(path, "");
    texts.set(path, await readText(/** @type {Blob} */ (picked.get(path))));
    return texts.get(path) ?? "";
  };
  const found = await surveyPaths(engine, paths, read, watch);
  const { functions, diagnostics } = found.overview;
  if (functions.length === 0) {
    const { file, message, command } = diagnostics.find(isError) ?? {};
    const reason = "it has no assembly or MIR; the command line also reads object files and libraries";
    throw new Unopened(file ?? paths[0].split("/")[0], message ?? reason, message ? command : "nextuse FILE");
  }

  // A folder's notes and logs are read to see what they are, and must not stay, or get into a link.
  const used = new Set([...functions, ...diagnostics].map(({ file }) => file ?? ""));
  const stems = new Set([...used].map(stemOf));
  const kept = [...texts].filter(
    ([path]) => used.has(path) || (isCompanion(path) && stems.has(stemOf(path))),
  );
  for (const path of found.origins.keys()) if (!used.has(path ?? "")) found.origins.delete(path);
  const files = Object.fromEntries(kept);
  keepSurvey(files, found);
  return {
    ...originOf(found, functions[0]),
    name: functions[0].file ?? paths[0],
    kernelCount: functions.length,
    unpaired,
    files,
    ...(used.size === 1 && { file: null }),
  };
}
