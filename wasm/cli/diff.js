// nextuse diff BEFORE [AFTER]
import { parseOptions } from "./arguments.js";
import { wrongCall } from "./failure.js";
import { onlyPath } from "./files.js";
import { Job } from "./job.js";
import { STDOUT, takesColor } from "./terminal.js";

const QUERIES = new Map([
  ["summary", "diff-text"],
  ["json", "diff-json"],
]);

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(args, ["format", "function", "from", "to"]);
  const { format = "summary", ...options } = parsed.options;
  const name = QUERIES.get(format);
  if (!name) throw wrongCall(`diff has no format '${format}'; choose ${[...QUERIES.keys()].join(" or ")}`);
  if (parsed.paths.length > 2) throw wrongCall("diff takes one log, or two files");
  const [beforePath, afterPath] = [onlyPath(parsed.paths.slice(0, 1)), parsed.paths[1]];
  if (beforePath === "-" && afterPath === "-") throw wrongCall("only one input can be standard input");

  const job = await Job.start();
  const before = job.open(beforePath);
  const after = afterPath === undefined ? undefined : job.open(afterPath);
  const query = { name, options: { ...options, color: takesColor(STDOUT) }, other: after?.session };
  return job.tell(before, job.ask(before, query));
}
