// From what the user picks or drops to the texts of a document: code, the user's source, or whole folders.
import { isError } from "../../wasm/api/error.js";
import { stemOf } from "../../wasm/api/kernels/files.js";
import { readText } from "../workbench/files.js";
import { isCompanion, keepSurvey, originOf, surveyPaths } from "./survey.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { State } from "../state/store.js" */
/** @import { Watch } from "./survey.js" */

/** @typedef {Map<string, Blob>} Picked By path, which has a "/" for a file in a folder. */

/**
 * @typedef {object} Code
 * @property {string} text Of the file with the worst kernel.
 * @property {State["launch"]} launch
 * @property {Partial<State>} place Of that kernel.
 * @property {State["files"]} files With what Triton left beside them.
 * @property {string | null} file Null when it is the only one that has code.
 * @property {number} kernelCount 0 for a file on its own, which is not measured here.
 */

const SOURCE = /^[^/]*\.(py|hip|cl|cu|cuh|c|cc|cpp|cxx|h|hh|hpp|inc|rs)$/i;
const UNSEARCHED_FOLDERS = [".git", "node_modules"];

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
 * Empties the input, since choosing the same file again, rebuilt, would be no change.
 * @param {HTMLInputElement} input
 * @returns {Picked}
 */
export function pickedIn(input) {
  const picked = new Map(
    [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]),
  );
  input.value = "";
  return picked;
}

/**
 * @param {DataTransfer} transfer It is emptied when its event ends, so this must be called at once.
 * @returns {Promise<Picked>}
 */
export async function dropped({ items }) {
  /** @type {Picked} */
  const picked = new Map();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    // Files of one name can come from several folders, as from a list of search results.
    const name = file && picked.has(file.name) ? `${picked.size}-${file.name}` : file?.name;
    if (entry?.isDirectory) entries.push(entry);
    else if (file && name) picked.set(name, file);
  }
  for (const entry of entries) {
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      // One that has gone meanwhile, or is a broken link, is as good as not there.
      await new Promise((done) => file.file((blob) => done(picked.set(entry.fullPath.slice(1), blob)), done));
    } else if (!UNSEARCHED_FOLDERS.includes(entry.name)) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length; batch = await next()) entries.push(...batch);
    }
  }
  return picked;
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
 * Source counts only when it is picked itself, since a folder may hold a whole project.
 * @param {Picked} picked
 * @returns {Promise<State["sources"]>}
 */
export async function sourcesIn(picked) {
  const paths = [...picked.keys()].filter((path) => SOURCE.test(path));
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [path, await readOrSay(picked, path)])),
  );
}

/**
 * Null when there is only source.
 * @param {Engine} engine
 * @param {Picked} picked
 * @param {Watch} watch
 * @returns {Promise<Code | null>}
 * @throws {Unopened}
 */
export async function codeIn(engine, picked, watch) {
  const isSearched = (/** @type {string} */ path) =>
    !path.split("/").some((part) => UNSEARCHED_FOLDERS.includes(part));
  const paths = [...picked.keys()].filter((path) => !SOURCE.test(path) && isSearched(path));
  const alone = { launch: {}, place: {}, files: {}, file: null, kernelCount: 0 };
  if (paths.length === 0) return null;
  if (paths.length === 1 && !paths[0].includes("/"))
    return { ...alone, text: await readOrSay(picked, paths[0]) };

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
    kernelCount: functions.length,
    files,
    ...(used.size === 1 && { file: null }),
  };
}
