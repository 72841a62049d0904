// From files to one list of kernels, each once. The command line and the page supply the reading.
import { diagnostic } from "../error.js";
import { isPtx } from "./files.js";
import { addListed, hasNamed, isListed } from "./listed.js";
import { worstFirst } from "./order.js";
import { launchOf } from "./triton.js";

/** @import { FileDiagnostic, Kernel, Kernels } from "../types/kernels.js" */
/** @import { WhatIf } from "../types/verdict.js" */
/** @import { ChosenFile } from "./files.js" */
/** @import { Listed } from "./listed.js" */

/**
 * Either may give a promise, and may throw. For a binary, `isListed` can spare the disassembly of a repeat.
 * @typedef {object} Reader
 * @property {(path: string) => string | null | Promise<string | null>} textOf Null for a file that is not there.
 * @property {(file: ChosenFile, whatIf: WhatIf, isListed?: (kernel: Kernel) => boolean) => Found | Promise<Found>} overviewOf
 */

/** @typedef {Kernels & { isBinary?: boolean }} Found */

/**
 * @typedef {object} SurveyedFile
 * @property {string} path
 * @property {WhatIf} whatIf What the files beside it say. Ask any question about it with these.
 * @property {Kernel[]} functions
 * @property {FileDiagnostic[]} diagnostics
 */

/**
 * For GPU code that is there, and is not in the table.
 * @param {string} message
 * @returns {FileDiagnostic}
 */
export const unreadWarning = (message) => ({
  ...diagnostic("warning", `not read: ${message}`),
  unread: true,
});

/**
 * The error of a limit that could not be held against all the code.
 * @param {FileDiagnostic[]} diagnostics
 */
export function checkAllRead(diagnostics) {
  const files = [...new Set(diagnostics.filter(({ unread }) => unread).map(({ file }) => file))];
  const where = files[0]
    ? ` in '${files[0]}'${files.length > 1 ? ` and ${files.length - 1} more files` : ""}`
    : "";
  return files.length > 0
    ? [diagnostic("error", `no limit passes, since GPU code${where} was not read`)]
    : [];
}

/**
 * A compiler's assembly for a CPU, which lies beside the GPU's in a build's folder.
 * @param {string} text
 */
const isForHost = (text) =>
  /^\s*(\.section\s+"?\.note\.GNU-stack|\.subsections_via_symbols|\.def\s.*;$)/m.test(text) &&
  !/^\s*\.amdgcn_target/m.test(text);

/**
 * PTX has no registers to count, so its kernels must be in the table from what was compiled from it.
 * @param {string} path
 * @param {string} ptx
 * @param {Listed} listed
 */
function checkPtx(path, ptx, listed) {
  const names = [...ptx.matchAll(/^[ \t]*(?:\.\w+ +)?\.entry\s+([\w$]+)/gm)].map(([, name]) => name);
  const lacking = names.find((name) => !hasNamed(listed, path, name));
  const target = /^\.target (sm_\w+)/m.exec(ptx)?.[1] ?? "sm_NN";
  const message = `PTX has no registers to count, and no cubin here has '${lacking}'; ptxas -arch=${target} makes one`;
  return lacking === undefined ? [] : [unreadWarning(message)];
}

/**
 * Whether a folder's file without a kernel is simply about something else, such as a note or the host's code.
 * @param {ChosenFile} file
 * @param {Found} found
 * @param {Reader["textOf"]} textOf
 */
async function isBystander({ path, rank, expected }, { functions, diagnostics, isBinary }, textOf) {
  if (rank < 0 || isBinary) return false;
  if (expected) return functions.length === 0 && isForHost((await textOf(path)) ?? "");
  // Nameless lines of code in a log or a note are no kernel of this folder.
  return !functions.some(({ name }) => name) && !diagnostics.some((item) => item.function);
}

/**
 * The kernels of a file that its folder has not given yet.
 * @param {ChosenFile} file
 * @param {Reader} reader
 * @param {Listed} listed
 * @returns {Promise<SurveyedFile>}
 */
export async function surveyFile(file, { textOf, overviewOf }, listed) {
  const { path } = file;
  /** @type {(whatIf: WhatIf, functions: Kernel[], diagnostics: FileDiagnostic[]) => SurveyedFile} */
  const result = (whatIf, functions, diagnostics) => ({
    path,
    whatIf,
    functions,
    diagnostics: diagnostics.map((item) => ({ file: path, ...item })),
  });
  try {
    if (file.rank >= 0 && isPtx(path))
      return result({}, [], checkPtx(path, (await textOf(path)) ?? "", listed));
    const { whatIf = {}, configuration } = (await launchOf(path, textOf)) ?? {};
    const isRepeat = (/** @type {Kernel} */ kernel) => isListed(listed, path, kernel);
    const found = await overviewOf(file, whatIf, listed.size > 0 ? isRepeat : undefined);
    if (await isBystander(file, found, textOf)) return result(whatIf, [], []);

    const repeats = new Set(found.functions.filter(isRepeat));
    // A binary states no figures for what its kernels call, but that is of the same build as they are.
    if (
      [...repeats].some(({ callable }) => !callable) &&
      found.functions.every((kernel) => kernel.callable || repeats.has(kernel))
    )
      for (const kernel of found.functions) if (hasNamed(listed, path, kernel.name)) repeats.add(kernel);
    const functions = found.functions.filter(
      (kernel) => !repeats.has(kernel) && (file.expected || kernel.name),
    );
    // Nor may a kernel fail a limit in this form, when the table has it in a better one.
    const gone = new Set([...repeats].map(({ name }) => name));
    for (const { name } of functions) gone.delete(name);
    return result(
      whatIf,
      functions.map(({ file: _, ...record }) => ({
        file: path,
        ...record,
        ...(configuration && { configuration }),
      })),
      found.diagnostics.filter((item) => item.function === undefined || !gone.has(item.function)),
    );
  } catch (/** @type {any} */ error) {
    // A wrong call is as wrong for the next file.
    if (error.kind === "request") throw error;
    return result(
      {},
      [],
      error.diagnostics?.length ? error.diagnostics : [diagnostic("error", error.message)],
    );
  }
}

/**
 * Reads the files in turn, and gives those that add a kernel or have gone wrong. A bad one stops nothing.
 * @param {ChosenFile[]} files As `chooseFiles` orders them.
 * @param {Reader} reader
 */
export const survey = (files, reader) =>
  surveyByRank(files, (batch, listed) => (index) => surveyFile(batch[index], reader, listed));

/**
 * The same, for a caller that surveys files in its own way. Those of one rank are builds of their own, so they can be
 * surveyed at once.
 * @template {SurveyedFile} Surveyed
 * @param {ChosenFile[]} files
 * @param {(batch: ChosenFile[], listed: Listed) => (index: number) => Promise<Surveyed>} startBatch
 * @returns {AsyncGenerator<Surveyed>}
 */
export async function* surveyByRank(files, startBatch) {
  /** @type {Listed} */
  const listed = new Map();
  for (const rank of [...new Set(files.map((file) => file.rank))].sort((a, b) => a - b)) {
    const batch = files.filter((file) => file.rank === rank);
    const take = startBatch(batch, listed);
    const all = [];
    for (const index of batch.keys()) {
      const found = await take(index);
      all.push(found);
      if (found.functions.length > 0 || found.diagnostics.some(({ severity }) => severity !== "note"))
        yield found;
    }
    for (const { path, functions } of rank < 0 ? [] : all)
      for (const kernel of functions) addListed(listed, path, kernel);
  }
}

/**
 * @param {{ functions: Kernel[], diagnostics: FileDiagnostic[] }[]} parts
 * @returns {Kernels}
 */
export const joinOverviews = (parts) => ({
  version: 1,
  diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
  functions: worstFirst(parts.flatMap(({ functions }) => functions)),
});
