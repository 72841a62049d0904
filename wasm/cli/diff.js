// nextuse diff BEFORE [AFTER]
import { wrongCall } from "../api/error.js";
import { parseOptions } from "./arguments.js";
import { bothSides, diffFolders } from "./diff-folders.js";
import { onlyPath } from "./files.js";
import { isFolder, readParts } from "./inputs.js";
import { Job } from "./job.js";
import { STDOUT, takesColor } from "./terminal.js";

/** @import { WhatIf } from "../api/index.js" */

const WHAT_IFS = /** @type {const} */ (["cpu", "wave", "workgroup", "wavesPerEu", "lds"]);

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(args, ["format", "function", "from", "to", "pass", ...WHAT_IFS], ["source"]);
  const { format = "summary", source, function: name, from, to, pass, ...rest } = parsed.options;
  const whatIf = /** @type {WhatIf} */ (rest);
  if (format !== "summary" && format !== "json")
    throw wrongCall(`diff has no format '${format}'; choose summary or json`);
  if (parsed.paths.length > 2) throw wrongCall("diff takes one log, or two files or folders");
  const paths = [onlyPath(parsed.paths.slice(0, 1)), ...parsed.paths.slice(1)];
  if (paths[0] === "-" && paths[1] === "-") throw wrongCall("only one input can be standard input");
  const options = { function: name, from, to, pass, color: takesColor(STDOUT) };

  const job = await Job.start();
  if (paths.some(isFolder)) {
    if (paths.length < 2) throw wrongCall("diff needs a second folder to compare this one with");
    if (paths.includes("-") || from || to)
      throw wrongCall("folders compare with files or folders, and without --from or --to");
    return diffFolders(job, paths, format, { ...options, ...whatIf }, source);
  }
  const inputs = [];
  // The source on disk is likelier to be the later build's.
  for (const [i, path] of paths.entries())
    inputs.push(
      await job.open(
        path,
        readParts(job.nextuse, path, { cpu: whatIf.cpu }),
        i === paths.length - 1 ? source : undefined,
      ),
    );
  const [before, after] = inputs;
  const diagnostics = job.ask(() =>
    before.analysis.writeDiff(format, { ...options, ...bothSides(before, after, whatIf) }, job.printer()),
  );
  return job.tell(before, [...diagnostics, ...(after ?? before).sources.diagnostics()]);
}
