// From what the user picks or drops to the texts of a document: code, the user's source, or whole folders.
import { noKernelErrors } from "../../wasm/api/binaries/binary.js";
import { diagnostic, isError } from "../../wasm/api/error.js";
import { mayBeBinary, SNIFFED_BYTES, startsAsListing, stemOf } from "../../wasm/api/kernels/files.js";
import { IR_ENDINGS, keepIr } from "../state/attachments.js";
import { baseName } from "../views/format.js";
import { readText } from "../workbench/files.js";
import { figuresIn, figuresName, pathOf } from "./binaries.js";
import { metadataIn, pairCompanions } from "./companions.js";
import { UNSEARCHED_FOLDERS } from "./picking.js";
import { filesToSurvey, isCompanion, keepSurvey, kernelIn, originOf, surveyPaths } from "./survey.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { State } from "../state/store.js" */
/** @import { FileDiagnostic } from "../../wasm/api/types/kernels.js" */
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
 * @property {boolean} opensOnTable It has several kernels, or is a binary, or some file has an error.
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

/** In the place of a target, for what could not be read of a binary. It has no text, so it is never a pass. */
const UNREAD = "not read";
/** In bytes. It takes long enough to read that the page must say so, and offer to stop. */
const LARGE_BINARY = 20e6;

/**
 * Puts each binary's figures in its place.
 * @param {Engine} engine
 * @param {Picked} given
 * @param {Watch} watch
 */
async function withBinariesRead(engine, given, { signal, onProgress }) {
  const picked = new Map(given);
  /** @type {Map<string, FileDiagnostic[]>} By the name that stands for them. */
  const problems = new Map();
  for (const { path, rank } of filesToSurvey(
    [...given.keys()].filter((each) => isSearched(each) && !SOURCE.test(each)),
  )) {
    signal.throwIfAborted();
    const file = /** @type {Blob} */ (given.get(path));
    if (file.size > LARGE_BINARY && mayBeBinary(path)) onProgress({ found: null, done: 0, total: 0 });
    const figures = await figuresIn(engine, path, file).catch((error) => ({
      texts: [],
      diagnostics: [diagnostic("error", error.message || "the analysis worker stopped")],
    }));
    if (!figures) continue;
    const { texts, diagnostics } = figures;
    picked.delete(path);
    for (const [target, text] of texts) picked.set(figuresName(path, target), new Blob([text]));
    // A folder has the host's binaries too.
    const said = texts.length || rank >= 0 ? diagnostics : noKernelErrors(diagnostics);
    if (!said.length) continue;
    picked.set(figuresName(path, UNREAD), new Blob());
    problems.set(
      figuresName(path, UNREAD),
      said.map((item) => ({ ...item, file: path })),
    );
  }
  return { picked, problems };
}

/**
 * Leaves out the files that neither their names nor their first bytes show to be code.
 * @param {Picked} picked With its binaries read.
 * @param {string[]} paths
 */
async function withoutOtherFiles(picked, paths) {
  const others = new Set();
  for (const { path, ifCode } of filesToSurvey(paths)) {
    if (!ifCode || pathOf(path) !== path) continue;
    const head = await picked.get(path)?.slice(0, SNIFFED_BYTES).arrayBuffer();
    if (!head || !startsAsListing(new Uint8Array(head))) others.add(path);
  }
  return paths.filter((path) => !others.has(path));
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
  const { paired, unpaired } = await pairCompanions(
    given,
    (path) => readOrSay(given, path),
    (text) => kernelIn(engine, text),
  );
  const { picked, problems } = await withBinariesRead(engine, paired, watch);
  const paths = [...picked.keys()].filter(
    (path) => (!SOURCE.test(path) || path.includes("/")) && isSearched(path),
  );
  const alone = {
    launch: {},
    place: {},
    files: {},
    file: null,
    kernelCount: 0,
    opensOnTable: false,
    unpaired,
  };
  if (paths.length === 0 && picked.size === 0)
    throw new Error("That folder has no assembly, MIR or binary for a GPU.");
  if (paths.length === 0) return null;
  if (paths.length === 1 && !paths[0].includes("/") && given.has(paths[0]))
    return { ...alone, name: paths[0], text: await readOrSay(picked, paths[0]) };

  /** @type {Map<string, string>} One that could not be read stays empty. */
  const texts = new Map();
  const read = async (/** @type {string} */ path) => {
    texts.set(path, "");
    texts.set(path, await readText(/** @type {Blob} */ (picked.get(path))));
    return texts.get(path) ?? "";
  };
  const found = await surveyPaths(engine, await withoutOtherFiles(picked, paths), read, watch);
  const { functions, diagnostics: listed } = found.overview;
  const diagnostics = listed.flatMap((item) => problems.get(item.file ?? "") ?? item);
  found.overview.diagnostics = diagnostics;
  if (functions.length === 0) {
    const { file, message, command } =
      diagnostics.find(isError) ?? diagnostics.find(({ unread }) => unread) ?? {};
    throw new Unopened(
      file ?? paths[0].split("/")[0],
      message ?? "it has no assembly, MIR or binary for a GPU",
      command,
    );
  }

  // A folder's notes and logs are read to see what they are, and must not stay, or get into a link.
  const used = new Set([...functions, ...listed].map(({ file }) => file ?? ""));
  const stems = new Set([...used].map(stemOf));
  // It names the variables, and a kernel that has no .json has not had it read.
  for (const stem of stems) {
    const ir = IR_ENDINGS.map((ending) => stem + ending).find((path) => picked.has(path));
    if (ir && !texts.has(ir)) await read(ir).catch(() => texts.delete(ir));
  }
  const kept = [...texts].filter(
    ([path]) => used.has(path) || (isCompanion(path) && stems.has(stemOf(path))),
  );
  for (const path of found.origins.keys()) if (!used.has(path ?? "")) found.origins.delete(path);
  const files = Object.fromEntries(kept);
  keepSurvey(files, found);
  const worst = { ...originOf(found, functions[0]), name: functions[0].file ?? paths[0] };
  if (used.size === 1) keepIr({ ...worst, files });
  return {
    ...worst,
    kernelCount: functions.length,
    opensOnTable: functions.length > 1 || diagnostics.some(isError) || !paired.has(functions[0].file ?? ""),
    unpaired,
    files,
    ...(used.size === 1 && { file: null }),
  };
}
