// nextuse link [OPTIONS] FILE

import { wrongCall } from "../api/error.js";
import { describeLength, encodeFragment, LinkError } from "../api/permalink.js";
import { Inseparable } from "../api/shareable.js";
import { LOOPBACK, USUAL_PORT } from "./address.js";
import { parseOptions } from "./arguments.js";
import { onlyPath, printResult } from "./files.js";
import { Job } from "./job.js";
import { note, shareableState } from "./shared-contents.js";
import { openForSharing } from "./shared-state.js";

/** @import { LinkState } from "../api/permalink.js" */

const OWN_SERVER = `http://${LOOPBACK}:${USUAL_PORT}/`;
const FILE_ADVICE = "'nextuse --format html' writes one file to attach instead";

/** @param {string} base */
function pageAddress(base) {
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base))
    throw wrongCall(`--base takes the page's address, starting with https:// or http://, not '${base}'`);
  return new URL(base).href.split("#")[0];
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
    ["budget", "source"],
  );
  const { base, only, ...options } = parsed.options;
  const page = pageAddress(base ?? OWN_SERVER);
  if (only !== undefined && (options.function ?? only) !== only)
    throw wrongCall("--only and --function name different functions");

  const job = await Job.start();
  const path = onlyPath(parsed.paths);
  const { status, state, entry } = await openForSharing(job, path, {
    ...options,
    function: only ?? options.function,
  });
  if (!state) return status;
  if (only !== undefined && !entry)
    throw wrongCall(`'${path}' has '${only}' for several targets; choose one with --cpu`);
  const shared = await shareableState(job.nextuse, state, only === undefined ? undefined : entry);
  const link = linkTo(page, shared.state);
  printResult(`${link}\n`);
  shared.tell("the link");

  if (base === undefined)
    note("this link opens while 'nextuse serve' runs; for others, give --base the address of a hosted page");
  const { fits, text } = describeLength(link);
  if (fits) return status;
  note(`the link is ${text}`);
  if (entry && only === undefined)
    try {
      const shorter = linkTo(page, (await shareableState(job.nextuse, state, entry)).state);
      if (shorter.length < link.length)
        note(`with '--only ${entry.name}' it is ${describeLength(shorter).text}`);
    } catch (error) {
      if (!(error instanceof Inseparable)) throw error;
    }
  note(FILE_ADVICE);
  return status;
}
