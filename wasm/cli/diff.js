// nextuse diff BEFORE [AFTER]

import { wrongCall } from "../api/error.js";
import { parseOptions } from "./arguments.js";
import { onlyPath } from "./files.js";
import { Job } from "./job.js";
import { STDOUT, takesColor } from "./terminal.js";

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(args, ["format", "function", "from", "to", "pass"]);
  const { format = "summary", ...options } = parsed.options;
  if (format !== "summary" && format !== "json")
    throw wrongCall(`diff has no format '${format}'; choose summary or json`);
  if (parsed.paths.length > 2) throw wrongCall("diff takes one log, or two files");
  const [beforePath, afterPath] = [onlyPath(parsed.paths.slice(0, 1)), parsed.paths[1]];
  if (beforePath === "-" && afterPath === "-") throw wrongCall("only one input can be standard input");

  const job = await Job.start();
  const before = job.open(beforePath);
  const after = afterPath === undefined ? undefined : job.open(afterPath);
  const chosen = { ...options, color: takesColor(STDOUT), other: after?.analysis };
  return job.tell(
    before,
    job.ask(() => before.analysis.writeDiff(format, chosen, job.printer())),
  );
}
