// The table of kernels as data: of the files that were opened together, or else of the one text.
import { wrongCall } from "../../wasm/api/error.js";
import { chooseFiles, namedFile } from "../../wasm/api/kernels/files.js";
import { joinOverviews, survey } from "../../wasm/api/kernels/survey.js";
import { Interrupted, newHandle } from "../engine/engine.js";
import { placeOf } from "../state/runner.js";
import { pathOf } from "./binaries.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Kernel, Kernels } from "../../wasm/api/types/kernels.js" */
/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { Built, WhatIf } from "../../wasm/api/types/verdict.js" */

/**
 * @typedef {object} Survey
 * @property {Kernels} overview
 * @property {Map<string | null, { text: string, launch: Built, functions: FunctionEntry[] }>} origins By a
 *   kernel's `file`, which is null for a text on its own.
 */

/**
 * Counts files, or else one text's functions. While a binary is read there is nothing to count.
 * @typedef {{ found: Survey | null, done: number, total: number }} Progress
 */
/** @typedef {{ signal: AbortSignal, onProgress: (progress: Progress) => void }} Watch */

/** Between two reports of progress, since each sorts all the rows so far. */
const PAUSE_MS = 250;
/** A shorter text is measured before its first rows could be drawn. */
const LONG_TEXT = 200_000;
const FIRST_ROWS = 40;

/** @type {WeakMap<Record<string, string>, Survey>} */
const surveyed = new WeakMap();

/** @typedef {{ functions: FunctionEntry[], overview: Kernels }} Measured */

/**
 * @param {Engine} engine
 * @param {string} text
 * @param {WhatIf} whatIf
 * @param {(first: Measured) => void} [onFirstRows] Those are measured one by one, and then again with the rest.
 * @returns {Promise<Measured>}
 */
async function measure(engine, text, whatIf, onFirstRows) {
  const handle = newHandle();
  try {
    const { functions } = await engine.call("open", handle, text);
    /** @type {(index?: number) => Promise<Kernels>} */
    const overviewOf = async (index) => {
      // With their source lines, so that the JSON which is downloaded serves as a baseline.
      /** @type {Kernels} */
      const all = await engine.call("analysis", handle, "overview", { ...whatIf, index, sourceLines: true });
      // The table is of what was compiled, whatever is asked about the kernel on show.
      return {
        ...all,
        functions: all.functions.map((kernel) =>
          kernel.compiled ? { index: kernel.index, ...kernel.compiled } : kernel,
        ),
      };
    };
    if (onFirstRows && functions.length > 1) {
      const first = [];
      const until = performance.now() + PAUSE_MS;
      do first.push({ ...(await overviewOf(first.length)), diagnostics: [] });
      while (first.length < Math.min(FIRST_ROWS, functions.length - 1) && performance.now() < until);
      onFirstRows({ functions, overview: joinOverviews(first) });
    }
    const overview = joinOverviews([await overviewOf()]);
    await engine.call("close", handle);
    return { functions, overview };
  } catch (error) {
    if (error instanceof Interrupted) throw new Error("the analysis worker stopped");
    await engine.call("close", handle);
    throw error;
  }
}

/**
 * The worst kernel of a text, as it was compiled.
 * @param {Engine} engine
 * @param {string} text
 * @returns {Promise<Kernel | undefined>}
 */
export const kernelIn = async (engine, text) => (await measure(engine, text, {})).overview.functions[0];

/**
 * @param {Engine} engine
 * @param {string} text
 * @param {WhatIf} whatIf
 * @param {Watch} watch
 */
export async function surveyText(engine, text, whatIf, { onProgress }) {
  /** @type {(measured: Measured) => Survey} */
  const surveyOf = ({ functions, overview }) => ({
    overview,
    origins: new Map([[null, { text, launch: whatIf.built ?? {}, functions }]]),
  });
  const onFirstRows = (/** @type {Measured} */ first) =>
    onProgress({
      found: surveyOf(first),
      done: first.overview.functions.length,
      total: first.functions.length,
    });
  return surveyOf(await measure(engine, text, whatIf, text.length > LONG_TEXT ? onFirstRows : undefined));
}

/**
 * Whether it is what Triton leaves beside a kernel, and is read with that.
 * @param {string} path
 */
export const isCompanion = (path) => /\.(json|ttir|ttgir)(\.gz)?$/.test(path);

/**
 * A path without a folder is of a file that the user named.
 * @param {string[]} paths
 */
export const filesToSurvey = (paths) => [
  ...paths.filter((path) => !path.includes("/") && !isCompanion(path)).map(namedFile),
  ...chooseFiles(paths.filter((path) => path.includes("/"))),
];

/**
 * @param {Engine} engine
 * @param {string[]} paths
 * @param {(path: string) => Promise<string> | string} read
 * @param {Watch} watch
 * @returns {Promise<Survey>}
 */
export async function surveyPaths(engine, paths, read, { signal, onProgress }) {
  const all = new Set(paths);
  /** @type {Map<string, string[]>} A binary has a text for each target, and they take its place in the order. */
  const namesOf = new Map();
  for (const name of paths) namesOf.set(pathOf(name), [...(namesOf.get(pathOf(name)) ?? []), name]);
  const chosen = filesToSurvey([...namesOf.keys()]).flatMap((file) =>
    (namesOf.get(file.path) ?? []).map((path) => ({ ...file, path })),
  );
  /** @type {Survey["origins"]} */
  const origins = new Map();
  let done = 0;
  /** @type {import("../../wasm/api/kernels/survey.js").Reader} */
  const reader = {
    textOf(path) {
      const name = [path, `${path}.gz`].find((each) => all.has(each));
      return name === undefined ? null : read(name);
    },
    async overviewOf({ path }, whatIf) {
      // Any other error is put down to the file, and the next is read.
      if (signal.aborted) throw wrongCall("it was cancelled");
      done++;
      const text = await read(path);
      if (!text) throw new Error("it is empty, or could not be read");
      const { functions, overview } = await measure(engine, text, whatIf);
      origins.set(path, { text, launch: whatIf.built ?? {}, functions });
      return overview;
    },
  };
  const parts = [];
  let reportedAt = -Infinity;
  for await (const part of survey(chosen, reader)) {
    parts.push(part);
    if (done === chosen.length || performance.now() < reportedAt + PAUSE_MS) continue;
    onProgress({ found: { overview: joinOverviews(parts), origins }, done, total: chosen.length });
    reportedAt = performance.now();
  }
  signal.throwIfAborted();
  return { overview: joinOverviews(parts), origins };
}

/**
 * @param {Engine} engine
 * @param {Record<string, string>} files
 * @param {Watch} watch
 */
export async function surveyFiles(engine, files, watch) {
  const found =
    surveyed.get(files) ?? (await surveyPaths(engine, Object.keys(files), (path) => files[path], watch));
  return keepSurvey(files, found);
}

/**
 * @param {Record<string, string>} files
 * @param {Survey} found Of those files, which need not be read again.
 */
export function keepSurvey(files, found) {
  surveyed.set(files, found);
  return found;
}

/**
 * A kernel's text, and where in it the kernel is.
 * @param {Survey} found
 * @param {Kernel} kernel
 */
export function originOf({ origins }, { file = null, index }) {
  const { text, launch, functions } = /** @type {NonNullable<ReturnType<Survey["origins"]["get"]>>} */ (
    origins.get(file)
  );
  return { file, text, launch, place: placeOf(functions, functions[index ?? 0]) };
}
