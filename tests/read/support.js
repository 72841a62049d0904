import assert from "node:assert/strict";
import { nextuse, readFixture } from "../support/nextuse.js";

export const CLEAN = readFixture("pasted/clean.mir");
export const BLOCKS = readFixture("pasted/bare-blocks.txt");
export const DUMP = readFixture("pasted/ci-log.txt")
  .split("\n")
  .slice(1, -2)
  .map((line) => `${line.replace(/^\S+ /, "")}\n`)
  .join("");

export const exact = (text) => nextuse.report(text, { model: "exact" });
export const rowsOf = (fn) => fn.blocks.flatMap((block) => block.instructions);
export const edgesOf = (fn) => Object.fromEntries(fn.blocks.map((block) => [block.name, block.successors]));
export const messages = (report, severity) =>
  report.diagnostics.filter((item) => !severity || item.severity === severity).map((item) => item.message);

/** A complete function with these lines as its body, which starts on line 4 when there are no keys. */
export const mir = (body, keys = "") =>
  `---\nname: f\n${keys}body: |\n${body.trim().replace(/^ */gm, "  ")}\n...\n`;

/** Rewrites each line; the callback also gets the line's number. */
export const eachLine = (text, change) =>
  text
    .trimEnd()
    .split("\n")
    .map((line, index) => `${change(line, index + 1)}\n`)
    .join("");

/** What must not depend on how a function is written down. */
export const analysisOf = (fn) =>
  fn.blocks.map((block) => ({
    ...block,
    instructions: block.instructions.map(({ pressure, need, distances }) => ({ pressure, need, distances })),
  }));

export function onlyFunction(text) {
  const report = exact(text);
  assert.deepEqual(messages(report, "error"), []);
  assert.equal(report.functions.length, 1);
  return report.functions[0];
}

/** The registers that are live before each row, sorted. */
export const liveOf = (text) =>
  rowsOf(onlyFunction(text)).map((row) =>
    row.distances
      .map((item) => item.register)
      .sort()
      .join(" "),
  );

export function onlyError(text) {
  const report = exact(text);
  const errors = report.diagnostics.filter((item) => item.severity === "error");
  assert.deepEqual(report.functions, []);
  assert.equal(errors.length, 1);
  return errors[0];
}
