// nextuse llc FLAGS... FILE
import { closeSync, openSync } from "node:fs";
import { diagnostic } from "../api/error.js";
import { parseLlcFlags } from "../api/llc.js";
import { cannot } from "./failure.js";
import { printResult } from "./files.js";
import { Job } from "./job.js";
import { STDERR, STDOUT } from "./terminal.js";

/** @import { Input } from "./job.js" */

/** One function's JSON ends, and the next one's starts at the last of these bytes. */
const BETWEEN_FUNCTIONS = Buffer.from("\n}{");
const CARRIED = BETWEEN_FUNCTIONS.length - 1;

/** @param {string} path */
function create(path) {
  try {
    return openSync(path, "w");
  } catch (error) {
    throw cannot(`write '${path}'`, error);
  }
}

/**
 * LLVM opens the file anew for each function, so only the last one's JSON stays.
 * @param {Job} job
 * @param {Input} input
 * @param {string[]} flags
 * @param {string} path
 */
function askIntoFile(job, input, flags, path) {
  let descriptor = -1;
  let functionCount = 0;
  // As if a function had just ended, so that the first one starts like the rest.
  let carried = BETWEEN_FUNCTIONS.subarray(0, CARRIED);
  const write = (/** @type {Uint8Array} */ bytes) => {
    const joined = Buffer.concat([carried, bytes]);
    let start = -1;
    for (
      let at = joined.indexOf(BETWEEN_FUNCTIONS);
      at >= 0;
      at = joined.indexOf(BETWEEN_FUNCTIONS, at + 1)
    ) {
      start = at;
      functionCount++;
    }
    if (start >= 0 && descriptor >= 0) closeSync(descriptor);
    if (start >= 0) descriptor = create(path);
    printResult(bytes.subarray(Math.max(start, 0)), descriptor);
    carried = joined.subarray(-CARRIED);
  };
  const diagnostics = job.ask(() => input.analysis.writeLlc(flags, write));
  if (functionCount > 1) {
    const message = `as with llc, '${path}' holds only the last of ${functionCount} functions; '-' gives all`;
    diagnostics.push(diagnostic("warning", message));
  }
  return diagnostics;
}

/** @param {string[]} args */
export async function run(args) {
  const { input: path, json, output } = parseLlcFlags(args);
  const job = await Job.start();
  const input = await job.open(path);
  // No MIR is written, but a later RUN line may expect the file to be there.
  if (output !== null && output !== "-") closeSync(create(output));

  if (json !== null && json !== "-") return job.tell(input, askIntoFile(job, input, args, json));
  const write = job.printer(json === "-" ? STDOUT : STDERR);
  return job.tell(
    input,
    job.ask(() => input.analysis.writeLlc(args, write)),
  );
}
