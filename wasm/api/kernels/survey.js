// From files to one list of kernels, each once. The command line and the page supply the reading.
import { diagnostic, isError } from "../error.js";
import { folderOf } from "./files.js";
import { worstFirst } from "./order.js";
import { launchOf } from "./triton.js";

/** @import { FileDiagnostic, Kernel, Kernels } from "../types/kernels.js" */
/** @import { Overview, WhatIf } from "../types/verdict.js" */
/** @import { ChosenFile } from "./files.js" */

/**
 * Either may give a promise, and may throw.
 * @typedef {object} Reader
 * @property {(path: string) => string | null | Promise<string | null>} textOf Null for a file that is not there.
 * @property {(file: ChosenFile, whatIf: WhatIf) => Overview | Promise<Overview>} overviewOf
 */

/**
 * @typedef {object} SurveyedFile
 * @property {string} path
 * @property {WhatIf} whatIf What the files beside it say. Ask any question about it with these.
 * @property {Kernel[]} functions
 * @property {FileDiagnostic[]} diagnostics
 * @property {boolean} [unread] It could not be read at all, so it may hold kernels that are not listed.
 */

/**
 * A compiler's assembly for a CPU, which lies beside the GPU's in a build's folder.
 * @param {string} text
 */
const isForHost = (text) =>
  /^\s*\.section\s+"?\.note\.GNU-stack/m.test(text) && !/^\s*\.amdgcn_target/m.test(text);

/**
 * @param {ChosenFile} file
 * @param {Reader} reader
 * @returns {Promise<SurveyedFile>}
 */
export async function surveyFile(file, { textOf, overviewOf }) {
  const { path } = file;
  const named = (/** @type {FileDiagnostic} */ item) => ({ file: path, ...item });
  try {
    const { whatIf = {}, configuration } = (await launchOf(path, textOf)) ?? {};
    const { functions, diagnostics } = await overviewOf(file, whatIf);
    if (functions.length === 0 && file.rank >= 0 && file.expected && isForHost((await textOf(path)) ?? ""))
      return { path, whatIf, functions, diagnostics: [] };
    return {
      path,
      whatIf,
      functions: functions.map(({ file: _, ...record }) => ({
        file: path,
        ...record,
        ...(configuration && { configuration }),
      })),
      diagnostics: diagnostics.map(named),
    };
  } catch (/** @type {any} */ error) {
    // A wrong call is as wrong for the next file.
    if (error.kind === "request") throw error;
    const diagnostics = error.diagnostics?.length ? error.diagnostics : [diagnostic("error", error.message)];
    return { path, whatIf: {}, functions: [], diagnostics: diagnostics.map(named), unread: true };
  }
}

/**
 * Reads the files in turn, and gives those that add a kernel or have gone wrong. A bad one stops nothing.
 * @param {ChosenFile[]} files As `chooseFiles` orders them.
 * @param {Reader} reader
 */
export const survey = (files, reader) => withoutRepeats(files, (file) => surveyFile(file, reader));

/**
 * The same, for a caller that surveys each file in its own way.
 * @template {SurveyedFile} Found
 * @param {ChosenFile[]} files
 * @param {(file: ChosenFile, index: number) => Promise<Found>} surveyOne
 * @returns {AsyncGenerator<Found>}
 */
export async function* withoutRepeats(files, surveyOne) {
  /** @type {Map<string, { rank: number, cpu: string | null }[]>} */
  const taken = new Map();
  for (const [index, file] of files.entries()) {
    const found = await surveyOne(file, index);
    const keyOf = (/** @type {Kernel} */ { name }) => `${folderOf(file.path)}\0${name}`;
    const isTaken = (/** @type {Kernel} */ kernel) =>
      taken
        .get(keyOf(kernel))
        ?.some(({ rank, cpu }) => rank < file.rank && (!cpu || !kernel.cpu || cpu === kernel.cpu));
    // Nameless lines of code in a log or a note are no kernel of this folder.
    const functions = found.functions.filter((kernel) => !isTaken(kernel) && (file.expected || kernel.name));
    // Nor may a kernel fail a limit in this form, when the table has it in a better one.
    const repeats = found.functions.filter(isTaken).map(({ name }) => `'${name}'`);
    const diagnostics = found.diagnostics.filter(
      ({ message }) => !repeats.some((name) => message.includes(name)),
    );
    for (const kernel of file.rank < 0 ? [] : functions)
      taken.set(keyOf(kernel), [...(taken.get(keyOf(kernel)) ?? []), { rank: file.rank, cpu: kernel.cpu }]);
    const hasFailed = diagnostics.some(isError) && (file.expected || found.unread);
    if (functions.length > 0 || hasFailed) yield { ...found, functions, diagnostics };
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
