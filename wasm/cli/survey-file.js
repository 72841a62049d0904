// The kernels of one file on disk. It prints nothing, so any thread can do it.
import { isError } from "../api/error.js";
import { joinOverviews, surveyFile } from "../api/kernels/survey.js";
import { diagnosticsText } from "./diagnostics.js";
import { displayName } from "./files.js";
import { noCodeIn, readParts, textOf } from "./inputs.js";

/** @import { NextUse, Options, Overview, WhatIf } from "../api/index.js" */
/** @import { ChosenFile } from "../api/kernels/files.js" */
/** @import { SurveyedFile } from "../api/kernels/survey.js" */

/** @typedef {SurveyedFile & { complaints: string }} FileOnDisk Its warnings and errors come ready to print. */

/**
 * @param {NextUse} nextuse
 * @param {ChosenFile} file
 * @param {Options} options
 * @param {{ isLone?: boolean, read?: typeof readParts }} [how] A lone file is all that the user named.
 * @returns {Promise<FileOnDisk>}
 */
export async function surveyOnDisk(nextuse, file, options, { isLone = false, read = readParts } = {}) {
  /** @type {Uint8Array | undefined} For the lines that its diagnostics show. */
  let shownText;
  const selects = options.function !== undefined || options.pass !== undefined;

  /** @type {(file: ChosenFile, whatIf: WhatIf) => Overview} */
  function overviewOf({ path, expected }, whatIf) {
    const parts = read(path, options.cpu);
    let hasCode = false;
    const overviews = parts.flatMap(({ text }) => {
      const analysis = nextuse.open(text());
      try {
        // Some of a library's code objects hold only data.
        if (parts.length > 1 && analysis.functions.length === 0) return [];
        hasCode = true;
        const overview = analysis.overview({ ...whatIf, ...options });
        if (parts.length === 1 && overview.diagnostics.some((item) => item.line && isWeighty(item)))
          shownText = analysis.bytes().slice();
        // The function or pass that is asked for need only be in one text of several.
        const isElsewhere =
          selects &&
          analysis.functions.length > 0 &&
          overview.functions.length === 0 &&
          !overview.diagnostics.some((item) => isError(item) && item.line);
        return isElsewhere && !(isLone && parts.length === 1) ? [] : overview;
      } finally {
        analysis.close();
      }
    });
    if (!hasCode && expected) throw noCodeIn(path);
    return joinOverviews(overviews);
  }

  const found = await surveyFile(file, { textOf, overviewOf });
  const name = displayName(file.path);
  for (const item of [...found.functions, ...found.diagnostics]) item.file = name;
  return { ...found, complaints: diagnosticsText(found.diagnostics.filter(isWeighty), name, shownText) };
}

/**
 * Notes are about distances and how a text was read. By the dozen they would bury the table.
 * @param {{ severity: string }} item
 */
const isWeighty = ({ severity }) => severity !== "note";
