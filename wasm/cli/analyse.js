// nextuse [OPTIONS] FILE
import { FORMATS, formatQuery } from "../api/formats.js";
import { parseOptions } from "./arguments.js";
import { wrongCall } from "./failure.js";
import { onlyPath } from "./files.js";
import { Job } from "./job.js";
import { printError, STDOUT, takesColor } from "./terminal.js";

/** @import { Format } from "../api/formats.js" */

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(
    args,
    ["format", "model", "function", "pass", "cpu", "wave"],
    ["budget", "max"],
  );
  const { format = "summary", ...options } = parsed.options;
  if (format === "html") return (await import("./html.js")).printHtml(onlyPath(parsed.paths), options);
  if (!FORMATS.some((known) => known === format))
    throw wrongCall(`there is no format '${format}'; choose one of ${FORMATS.join(", ")}, html`);
  const query = formatQuery(/** @type {Format} */ (format), { ...options, color: takesColor(STDOUT) });
  // A check that silently did nothing would let a CI job pass.
  if (options.max && format === "lit") throw wrongCall("--max does not apply to --format lit");
  if (options.budget && format !== "summary" && format !== "json")
    printError(
      `nextuse: warning: --format ${format} does not show what --budget spills; summary and json do\n`,
    );
  const path = onlyPath(parsed.paths);

  const job = await Job.start();
  const input = job.open(path);
  return job.tell(input, job.ask(input, query));
}
