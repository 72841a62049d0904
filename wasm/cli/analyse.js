// nextuse [OPTIONS] FILE
import { formatQuery } from "../formats.js";
import { parseOptions } from "./arguments.js";
import { onlyPath } from "./files.js";
import { Job } from "./job.js";
import { STDOUT, takesColor } from "./terminal.js";

/** @import { Format } from "../formats.js" */

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(
    args,
    ["format", "model", "function", "pass", "cpu", "wave"],
    ["budget", "max"],
  );
  const { format = "summary", ...options } = parsed.options;
  const query = formatQuery(/** @type {Format} */ (format), { ...options, color: takesColor(STDOUT) });
  const path = onlyPath(parsed.paths);

  const job = await Job.start();
  const input = job.open(path);
  return job.tell(input, job.ask(input, query));
}
