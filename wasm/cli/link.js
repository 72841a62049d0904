// nextuse link [OPTIONS] FILE

import { wrongCall } from "../api/error.js";
import { functionAlone } from "../api/function-alone.js";
import { describeLength, encodeFragment, LinkError } from "../api/permalink.js";
import { LOOPBACK, USUAL_PORT } from "./address.js";
import { parseOptions } from "./arguments.js";
import { onlyPath, printResult } from "./files.js";
import { Job } from "./job.js";
import { openForSharing } from "./shared-state.js";
import { printable, printError } from "./terminal.js";

/** @import { Analysis, NextUse } from "../api/index.js" */
/** @import { Reading } from "../api/function-alone.js" */
/** @import { LinkState } from "../api/permalink.js" */

const OWN_SERVER = `http://${LOOPBACK}:${USUAL_PORT}/`;
const FILE_ADVICE = "'nextuse --format html' writes one file to attach instead";

/** @param {string} message */
const note = (message) => printError(`nextuse: note: ${printable(message)}\n`);

/** @param {string} base */
function pageAddress(base) {
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base))
    throw wrongCall(`--base takes the page's address, starting with https:// or http://, not '${base}'`);
  return new URL(base).href.split("#")[0];
}

/**
 * @param {Analysis} analysis
 * @param {LinkState} state
 * @returns {Reading}
 */
const readingOf = (analysis, { model }) => ({
  functions: analysis.functions,
  ask: (index, method, options) => analysis.function(index, { model })[method](options),
  close: () => analysis.close(),
});

/** @param {{ state: LinkState, analysis: Analysis, index: number, nextuse: NextUse }} shown */
async function alone({ state, analysis, index, nextuse }) {
  return functionAlone(state, readingOf(analysis, state), index, (text) =>
    readingOf(nextuse.open(text), state),
  );
}

/**
 * @param {string} page
 * @param {LinkState} state
 */
function linkTo(page, state) {
  try {
    return page + encodeFragment(state);
  } catch (error) {
    if (error instanceof LinkError)
      error.message += ` '--only NAME' links to one function, and ${FILE_ADVICE}.`;
    throw error;
  }
}

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(
    args,
    [
      "base",
      "only",
      "function",
      "pass",
      "model",
      "line",
      "register",
      "view",
      "cpu",
      "wave",
      "workgroup",
      "wavesPerEu",
      "lds",
    ],
    ["budget"],
  );
  const { base, only, ...options } = parsed.options;
  const page = pageAddress(base ?? OWN_SERVER);
  if (only !== undefined && (options.function ?? only) !== only)
    throw wrongCall("--only and --function name different functions");

  const { status, shown } = await openForSharing(await Job.start(), onlyPath(parsed.paths), {
    ...options,
    function: only ?? options.function,
  });
  if (!shown) return status;
  const part = only === undefined ? null : await alone(shown);
  if (!part && only !== undefined && shown.analysis.functions.length > 1)
    throw new Error(`'${only}' cannot be cut out of this text without changing its results`);
  const link = linkTo(page, part ?? shown.state);
  printResult(`${link}\n`);

  if (base === undefined)
    note("this link opens while 'nextuse serve' runs; for others, give --base the address of a hosted page");
  const { fits, text } = describeLength(link);
  if (fits) return status;
  note(`the link is ${text}`);
  const shorter = only === undefined && (await alone(shown));
  const { name } = shown.analysis.functions[shown.index];
  if (shorter) note(`with '--only ${name}' it is ${describeLength(linkTo(page, shorter)).text}`);
  note(FILE_ADVICE);
  return status;
}
