// nextuse diff BEFORE [AFTER]
import { wrongCall } from "../api/error.js";
import { checkFormat } from "../api/formats.js";
import { parseOptions } from "./arguments.js";
import { readBaseline, startsAsBaseline } from "./baseline.js";
import { diffKernels } from "./diff-kernels.js";
import { changeIn, detailsIn, isWorthReview, printChanges, reviewChanges } from "./diff-review.js";
import { bothSides, differencesOf } from "./diff-sides.js";
import { onlyPath } from "./files.js";
import { contentOf, isFolder, readParts } from "./inputs.js";
import { Job } from "./job.js";
import { STDOUT, takesColor } from "./terminal.js";
import { WHAT_IFS } from "./what-if.js";

/** @import { DiffOptions, WhatIf } from "../api/index.js" */
/** @import { Input } from "./job.js" */

const FORMATS = /** @type {const} */ (["summary", "json", "markdown", "github"]);

/** @typedef {typeof FORMATS[number]} DiffFormat */

/**
 * Gives what was diagnosed.
 * @param {Job} job
 * @param {Input[]} inputs
 * @param {DiffOptions} options
 * @param {{ format: "markdown" | "github", source?: string, whatIf: WhatIf }} how
 */
function reviewFiles(job, [before, after = before], options, { whatIf, ...how }) {
  const { functions, diagnostics } = differencesOf(job, before, options);
  const compared = functions.flatMap((difference) => {
    const item = changeIn(difference);
    return item ? [{ item, difference }] : [];
  });
  const changes = compared.map(({ item }) => item);
  const details = compared
    .filter(({ item }) => isWorthReview(item))
    .map(({ item, difference }) => /** @type {const} */ ([item, detailsIn(difference, after, whatIf)]));
  const notes = functions.flatMap(({ name, demangled, onlyIn }) =>
    onlyIn ? `'${demangled ?? name}' is ${onlyIn === "after" ? "new" : "gone"}.` : [],
  );
  printChanges(changes, [...reviewChanges(changes, new Map(details)).values()], {
    ...how,
    diagnostics,
    notes,
  });
  return diagnostics;
}

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(args, ["format", "function", "from", "to", "pass", ...WHAT_IFS], ["source"]);
  const { format: named = "summary", source, function: name, from, to, pass, ...rest } = parsed.options;
  const whatIf = /** @type {WhatIf} */ (rest);
  checkFormat(named, FORMATS);
  const format = /** @type {DiffFormat} */ (named);
  if (parsed.paths.length > 2) throw wrongCall("diff takes one log, or two files or folders");
  const paths = [onlyPath(parsed.paths.slice(0, 1)), ...parsed.paths.slice(1)];
  if (paths[0] === "-" && paths[1] === "-") throw wrongCall("only one input can be standard input");
  const options = { function: name, from, to, pass, color: takesColor(STDOUT) };

  const job = await Job.start();
  const contents = paths.map((path) => (isFolder(path) ? undefined : contentOf(path)));
  const baselines = contents.map((content, i) =>
    content?.text && startsAsBaseline(content.text) ? readBaseline(paths[i], content.text) : undefined,
  );
  if (baselines[1]) throw wrongCall("a baseline has no code, so it can only be the first side");
  if (baselines[0] || paths.some(isFolder)) {
    if (paths.length < 2) throw wrongCall("diff needs a second folder or file to compare this one with");
    if (from || to) throw wrongCall("folders and baselines compare without --from or --to");
    return diffKernels(job, paths, { ...options, ...whatIf }, { format, source, baseline: baselines[0] });
  }

  const inputs = [];
  for (const [i, path] of paths.entries()) {
    const parts = readParts(job.nextuse, path, { cpu: whatIf.cpu }, contents[i]);
    // The source on disk is likelier to be the later build's.
    inputs.push(await job.open(path, parts, i === paths.length - 1 ? source : undefined));
  }
  const [before, after] = inputs;
  const all = { ...options, ...bothSides(before, after, whatIf) };
  const diagnostics =
    format === "summary" || format === "json"
      ? job.ask(() => before.analysis.writeDiff(format, all, job.printer()))
      : reviewFiles(job, inputs, all, { format, source, whatIf });
  return job.tell(before, [...diagnostics, ...(after ?? before).sources.diagnostics()]);
}
