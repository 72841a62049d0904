// nextuse [OPTIONS] FILE

import { wrongCall } from "../api/error.js";
import { checkFormat, FORMATS } from "../api/formats.js";
import { parseOptions } from "./arguments.js";
import { onlyPath } from "./files.js";
import { Job } from "./job.js";
import { STDOUT, takesColor } from "./terminal.js";

/** @import { Format, Options } from "../api/index.js" */

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(
    args,
    ["format", "model", "function", "pass", "cpu", "wave"],
    ["budget", "max"],
  );
  const { format = "summary", ...options } = parsed.options;
  if (format === "html") return (await import("./html.js")).printHtml(onlyPath(parsed.paths), options);
  checkFormat(format, [...FORMATS, "html"]);
  // A check that silently did nothing would let a CI job pass.
  if (options.max && format === "lit") throw wrongCall("--max does not apply to --format lit");
  const path = onlyPath(parsed.paths);

  const job = await Job.start();
  const input = job.open(path);
  const chosen = /** @type {Options} */ ({ ...options, color: takesColor(STDOUT) });
  return job.tell(
    input,
    job.ask(() => input.analysis.write(/** @type {Format} */ (format), chosen, job.printer())),
  );
}
