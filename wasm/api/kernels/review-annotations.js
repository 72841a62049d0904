// A review as GitHub's workflow commands, which mark the source lines in a pull request.

import { shown } from "../shown.js";
import { lineCost, linesToShow, remarkOnLines } from "./review.js";
import { cutMiddle } from "./tables.js";

/** @import { LineChange } from "../types/comparison.js" */
/** @import { Review, ReviewedKernel } from "./review.js" */

/** @typedef {{ title: string, sentences: string[], file?: string | null, line?: number | null }} Annotation */
/** @typedef {(recordedPath: string) => string | null} RepositoryPath Null for a file that is not in the repository. */

/** GitHub shows ten of each level for a step, and cuts longer titles and messages. */
const MOST_OF_A_LEVEL = 10;
const MOST_SENTENCES = 40;
const LONGEST_TITLE = 250;
const LONGEST_MESSAGE = 4000;

const escapeMessage = (/** @type {string} */ text) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (/** @type {string} */ text) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** @type {(level: string, annotation: Annotation) => string} */
function command(level, { title, sentences, file, line }) {
  const place = file ? `file=${escapeProperty(file)},line=${line},` : "";
  const message = cutMiddle(sentences.slice(0, MOST_SENTENCES).map(shown).join("\n"), LONGEST_MESSAGE);
  return `::${level} ${place}title=${escapeProperty(cutMiddle(shown(title), LONGEST_TITLE))}::${escapeMessage(message)}\n`;
}

/**
 * The first tells all, at the line that is most to blame. The others mark the other lines.
 * @param {ReviewedKernel} reviewed
 * @param {RepositoryPath} pathOf
 * @returns {Annotation[]}
 */
function annotationsOf(reviewed, pathOf) {
  const { title, findings, tries = [], hasLinesBefore } = reviewed;
  const costOf = (/** @type {LineChange} */ line) => `${line.label}: ${lineCost(line, hasLinesBefore)}.`;
  const lines = linesToShow(reviewed);
  const [first, ...others] = lines.flatMap((line) => {
    const file = line.path && line.lineAfter && pathOf(line.path);
    return file ? { title, sentences: [costOf(line)], file, line: line.lineAfter } : [];
  });
  const sentences = [
    ...findings,
    ...lines.map(costOf),
    remarkOnLines(reviewed) ?? [],
    tries.map((text) => `To try (not compiled): ${text}`),
  ];
  return [{ ...first, title, sentences: sentences.flat() }, ...others];
}

/**
 * Builds of one kernel mostly blame one line, which would take all the annotations that there are.
 * @param {Annotation[]} annotations
 */
function oneForEachPlace(annotations) {
  /** @type {Map<string | Annotation, Annotation[]>} */
  const byPlace = new Map();
  for (const each of annotations) {
    const place = each.file ? `${each.line}:${each.file}` : each;
    byPlace.get(place)?.push(each) ?? byPlace.set(place, [each]);
  }
  return [...byPlace.values()].map(([first, ...others]) => ({
    ...first,
    sentences: [...first.sentences, ...others.map(({ title }) => `Also here: ${title}`)],
  }));
}

/**
 * @param {Review} review
 * @param {RepositoryPath} pathOf
 */
export function reviewAnnotations({ kernels, errors, isGate }, pathOf) {
  const all = kernels.filter(({ isHarmless }) => !isHarmless).map((each) => annotationsOf(each, pathOf));
  const leading = oneForEachPlace(all.map(([first]) => first));
  const further = oneForEachPlace(all.flatMap((ofKernel) => ofKernel.slice(1)));
  const general = errors.map(({ file, message }) => ({
    title: "nextuse",
    sentences: [file ? `${message} (${file})` : message],
  }));
  /** @type {Record<string, Annotation[]>} */
  const levels = isGate
    ? { error: [...leading, ...general], warning: further }
    : { error: general, warning: leading, notice: further };
  return Object.entries(levels)
    .flatMap(([level, annotations]) => {
      const rest = annotations.length > MOST_OF_A_LEVEL ? annotations.splice(MOST_OF_A_LEVEL - 1) : [];
      const sentences = rest.map(({ title, sentences: [first] }) => `${title}: ${first}`);
      const last = rest.length > 0 ? [{ title: `nextuse: ${rest.length} more`, sentences }] : [];
      return [...annotations, ...last].map((annotation) => command(level, annotation));
    })
    .join("");
}
