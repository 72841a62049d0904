// The kernels of one file on disk. It prints nothing, so any thread can do it.
import { isError } from "../api/error.js";
import { isPtx } from "../api/kernels/files.js";
import { joinOverviews, surveyFile } from "../api/kernels/survey.js";
import { openBinary } from "./binaries.js";
import { diagnosticsText } from "./diagnostics.js";
import { displayName } from "./files.js";
import { contentOf, mayHoldCode, textOf } from "./inputs.js";

/** @import { BinaryOptions, NextUse, Options } from "../api/index.js" */
/** @import { ChosenFile } from "../api/kernels/files.js" */
/** @import { Listed } from "../api/kernels/listed.js" */
/** @import { Reader, SurveyedFile } from "../api/kernels/survey.js" */

/** @typedef {SurveyedFile & { complaints: string }} FileOnDisk Its warnings and errors come ready to print. */

/**
 * @typedef {object} Surroundings
 * @property {Listed} listed
 * @property {boolean} [isLone] The file is all that the user named.
 * @property {(done: number) => void} [onProgress] Through a binary.
 */

/**
 * @param {NextUse} nextuse
 * @param {ChosenFile} file
 * @param {BinaryOptions} given
 * @param {Surroundings} surroundings
 * @returns {Promise<FileOnDisk>}
 */
export async function surveyOnDisk(nextuse, file, { all, ...options }, { listed, isLone, onProgress }) {
  const { path } = file;
  /** @type {Uint8Array | undefined} For the lines that its diagnostics show. */
  let shownText;
  // The function or pass that is asked for need only be in one file of several.
  const mayBeElsewhere = !isLone && (options.function !== undefined || options.pass !== undefined);

  /** @type {(text: Uint8Array, options: Options) => ReturnType<typeof joinOverviews>} */
  function overviewOfText(text, withWhatIf) {
    const analysis = nextuse.open(text);
    try {
      const overview = analysis.overview(withWhatIf);
      if (overview.diagnostics.some((item) => item.line && isWeighty(item)))
        shownText = analysis.bytes().slice();
      const isElsewhere =
        mayBeElsewhere &&
        analysis.functions.length > 0 &&
        overview.functions.length === 0 &&
        !overview.diagnostics.some((item) => isError(item) && item.line);
      return isElsewhere ? joinOverviews([]) : overview;
    } finally {
      analysis.close();
    }
  }

  /** @type {Reader["overviewOf"]} */
  async function overviewOf({ expected }, whatIf, isListed) {
    const { text, binary } = contentOf(path);
    if (!binary) return overviewOfText(text, { ...whatIf, ...options });
    // No binary has the dump of a pass.
    if (mayBeElsewhere && options.pass !== undefined) return joinOverviews([]);
    const overview = await openBinary(nextuse, path, binary, onProgress).overviewAsync({
      ...whatIf,
      ...options,
      all,
      isListed,
      mayBeEmpty: !expected || mayBeElsewhere,
    });
    return { ...overview, isBinary: true };
  }

  const isPassedOver =
    (file.ifCode && !mayHoldCode(path)) || (mayBeElsewhere && file.rank >= 0 && isPtx(path));
  if (isPassedOver) return { path, whatIf: {}, functions: [], diagnostics: [], complaints: "" };
  const found = await surveyFile(file, { textOf, overviewOf }, listed);
  const name = displayName(path);
  for (const item of [...found.functions, ...found.diagnostics]) item.file = name;
  const own = found.diagnostics.filter((item) => isWeighty(item) && !item.lacksCode);
  return { ...found, complaints: diagnosticsText(own, name, shownText) };
}

/**
 * Notes are about distances and how a text was read. By the dozen they would bury the table.
 * @param {{ severity: string }} item
 */
const isWeighty = ({ severity }) => severity !== "note";
