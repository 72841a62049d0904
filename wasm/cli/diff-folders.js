// nextuse diff FOLDER FOLDER: a table of all their kernels, and then the comparison of each one that changed.
import { isError } from "../api/error.js";
import { changeTable, compareKernels } from "../api/kernels/changes.js";
import { footnotes } from "../api/kernels/columns.js";
import { alignedText, shown } from "../api/kernels/tables.js";
import { collect } from "../api/session.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { printResult } from "./files.js";
import { readParts } from "./inputs.js";
import { printByFile, surveyPaths } from "./overview.js";

/** @import { Kernel, Options, WhatIf } from "../api/index.js" */
/** @import { Change } from "../api/kernels/changes.js" */
/** @import { Input, Job } from "./job.js" */

/**
 * The options that bring in the second input. What the user gave holds for both, over what lies beside each.
 * @param {Input} before
 * @param {Input | undefined} after
 * @param {WhatIf} given
 */
export function bothSides(before, after, { cpu, wave, workgroup, wavesPerEu, lds }) {
  const members = Object.entries({ cpu, wave, workgroup, wavesPerEu, lds });
  const chosen = Object.fromEntries(members.filter(([, value]) => value !== undefined));
  return {
    ...before.whatIf,
    ...chosen,
    other: after?.analysis,
    otherWhatIf: { ...after?.whatIf, ...chosen },
  };
}

/** Keeps the last file of one side open, since a library has many kernels and is slow to disassemble. */
class Side {
  /** @type {Input | undefined} */
  #input;
  /** @type {string | null} */
  #cpu = null;

  /**
   * @param {Job} job
   * @param {Kernel} kernel
   * @param {string} [source]
   */
  async open(job, { file, cpu: processor, targetId }, source) {
    const cpu = targetId ?? processor;
    if (!this.#input || this.#input.path !== file || this.#cpu !== cpu) {
      this.#input?.analysis.close();
      this.#input = await job.open(
        String(file),
        readParts(job.nextuse, String(file), { cpu: cpu ?? undefined }),
        source,
      );
      this.#cpu = cpu;
    }
    return this.#input;
  }
}

/**
 * The pairs that changed and have code to compare, with their files open.
 * @param {Job} job
 * @param {Change[]} changes
 * @param {string} [source] For the later build, which the source on disk is likelier to be.
 */
async function* changedPairs(job, changes, source) {
  const sides = [new Side(), new Side()];
  for (const item of changes) {
    const { before, after, change, name } = item;
    if (!before || !after || change === "same" || [before.stage, after.stage].includes("counts")) continue;
    // Of a log, each dump has its row; comparing each with its twin would bury the table.
    if (before.pass || after.pass) continue;
    const [old, now] = [await sides[0].open(job, before), await sides[1].open(job, after, source)];
    yield { item, old, now, options: { function: name || undefined } };
  }
}

/**
 * Gives the exit status.
 * @param {Job} job
 * @param {string[]} paths
 * @param {"summary" | "json"} format
 * @param {Options} options
 * @param {string} [source]
 */
export async function diffFolders(job, paths, format, { color, ...options }, source) {
  const before = (await surveyPaths(job, [paths[0]], options)).overview;
  const after = (await surveyPaths(job, [paths[1]], options)).overview;
  const changes = compareKernels(before.functions, after.functions);
  const diagnostics = [...before.diagnostics, ...after.diagnostics];
  if (format === "summary" && changes.length > 0) {
    const { headings, rows, tally } = changeTable(changes);
    const notes = [tally, ...footnotes([...before.functions, ...after.functions])];
    printResult(`${alignedText(headings, rows)}\n${notes.map((note) => `${shown(note)}\n`).join("")}`);
  }

  for await (const { item, old, now, options: pair } of changedPairs(job, changes, source)) {
    if (format === "summary") printResult(`\n${shown(`${old.name} -> ${now.name}`)}\n`);
    const { text, diagnostics: found } = collect((onBytes) =>
      job.ask(() =>
        old.analysis.writeDiff(
          format,
          { ...pair, ...bothSides(old, now, options), color },
          format === "json" ? onBytes : job.printer(),
        ),
      ),
    );
    if (format === "json") Object.assign(item, { comparison: JSON.parse(text).functions[0]?.comparison });
    // Both files' warnings were printed when they were first read.
    const more = [...found.filter(isError), ...(format === "json" ? [] : now.sources.diagnostics())].map(
      (each) => ({
        file: old.name,
        ...each,
      }),
    );
    printByFile(more);
    diagnostics.push(...more);
  }
  if (format === "json") printResult(`${JSON.stringify({ version: 1, functions: changes, diagnostics })}\n`);
  return diagnostics.some(isError) ? BAD_INPUT : SUCCESS;
}
