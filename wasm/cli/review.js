// Looks into the code of the kernels that a review is about, and prints the review.
import { appendFileSync } from "node:fs";
import { NextUseError } from "../api/error.js";
import { lineCost, linesToShow, MOST_EXPLAINED, remarkOnLines } from "../api/kernels/review.js";
import { reviewAnnotations } from "../api/kernels/review-annotations.js";
import { reviewMarkdown } from "../api/kernels/review-markdown.js";
import { cutMiddle } from "../api/kernels/tables.js";
import { shown } from "../api/shown.js";
import { cannot } from "./failure.js";
import { printResult } from "./files.js";
import { openKernel } from "./open-kernel.js";
import { repositoryPath } from "./repository-path.js";

/** @import { FunctionView, WhatIf } from "../api/index.js" */
/** @import { Review, ReviewedKernel } from "../api/kernels/review.js" */
/** @import { Job } from "./job.js" */

const LONGEST_QUOTE = 100;

/** @type {(view: FunctionView, whatIf: WhatIf) => string[]} */
export const triesOf = (view, whatIf) => view.verdict(whatIf).advice?.tries.map(({ text }) => text) ?? [];

/**
 * Adds the source lines and what to try, to the first of those that lack them.
 * @param {Job} job
 * @param {ReviewedKernel[]} kernels
 * @param {WhatIf} whatIf
 * @param {string} [source]
 */
export async function explain(job, kernels, whatIf, source) {
  for (const reviewed of kernels.slice(0, MOST_EXPLAINED).filter(({ lines }) => !lines)) {
    const { kernel, before } = reviewed;
    try {
      const { input, index } = await openKernel(job, kernel, whatIf, source);
      const view = input.analysis.function(index, { model: "exact" });
      job.quietly(() => {
        reviewed.lines = view.lineChanges(before?.sourceLines).lines;
        reviewed.hasLinesBefore = before?.sourceLines !== undefined;
        reviewed.tries = reviewed.isHarmless ? [] : triesOf(view, { ...input.whatIf, ...whatIf });
      });
      input.analysis.close();
    } catch (error) {
      // Its figures stand without its code, as on a machine that has no disassembler.
      if (!(error instanceof NextUseError)) throw error;
      reviewed.findings.push(`No source line can be named: ${error.message}`);
    }
  }
}

/**
 * For a terminal, below what was said of the kernel.
 * @param {ReviewedKernel} reviewed
 */
export function explanationText(reviewed) {
  const lines = linesToShow(reviewed).flatMap((line) => [
    `${line.label}: ${lineCost(line, reviewed.hasLinesBefore)}`,
    line.text ? `${String(line.line).padStart(6)} | ${cutMiddle(line.text, LONGEST_QUOTE)}` : [],
  ]);
  const tries = (reviewed.tries ?? []).map((text) => `To try (not compiled): ${text}`);
  return [lines.flat(), remarkOnLines(reviewed) ?? [], tries]
    .flat()
    .map((line) => `  ${shown(line)}\n`)
    .join("");
}

/**
 * `github` prints the annotations, and adds the Markdown to the job's summary.
 * @param {Review} review
 * @param {Parameters<typeof reviewMarkdown>[1]} table
 * @param {{ format: "markdown" | "github", source?: string }} how
 */
export function printReview(review, table, { format, source }) {
  const markdown = reviewMarkdown(review, table);
  if (format === "markdown") return printResult(markdown);
  printResult(reviewAnnotations(review, (path) => repositoryPath(path, source)));
  const summary = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (summary) appendFileSync(summary, `${markdown}\n`);
  } catch (error) {
    throw cannot(`write '${summary}'`, error);
  }
}
