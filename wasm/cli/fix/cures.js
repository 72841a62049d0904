// Takes the kernels in turn, the worst first: compiles each unchanged, and then searches.

import { shown } from "../../api/shown.js";
import { isTerminal, printError, STDERR } from "../terminal.js";

/** @import { Search } from "./search.js" */
/** @import { Finding, Subject } from "./types.js" */
/** @import { Workspace } from "./workspace.js" */

/** @param {string} line Stands on a terminal until the next one. */
function showProgress(line) {
  if (process.env.TERM !== "dumb" && isTerminal(STDERR)) printError(`\r\x1b[K${shown(line)}`);
}

/**
 * @param {Search} search
 * @param {Subject} subject
 * @returns {Promise<Partial<Finding>>}
 */
async function findCure(search, subject) {
  if (subject.before.outcome === "unknown") return { failure: "its code does not tell whether it spills" };
  if (subject.before.outcome === "fits" && subject.before.waves === null)
    return { failure: "its occupancy is not known; state its block size with __launch_bounds__" };
  const unchanged = await subject.compile({});
  if (!unchanged) return { finished: false, failure: "the --timeout was up" };
  if (!unchanged.build)
    return { reproduced: false, failure: `it cannot be compiled again: ${unchanged.failure}` };
  const reproduced = unchanged.isSame?.() ?? false;
  const comparison = reproduced ? { reproduced } : { reproduced, unchanged: unchanged.build.record };
  if (!search.needsCure(unchanged.build.record))
    return {
      ...comparison,
      failure:
        "compiled here with no change it needs no cure, so the compiler or its settings differ from your build's",
    };
  const found = await search.run(subject, unchanged.build);
  return {
    ...comparison,
    ...found,
    furtherStep: found.cured || !found.finished ? undefined : subject.furtherStep,
  };
}

/**
 * @param {Workspace} workspace
 * @param {Search} search
 * @param {Subject[]} subjects
 */
export async function findCures(workspace, search, subjects) {
  /** @type {Finding[]} */
  const findings = subjects.map(({ before }) => ({
    name: before.name,
    before,
    needsCure: search.needsCure(before),
    reproduced: null,
    cured: false,
    finished: true,
    candidates: [],
    tried: [],
  }));
  const waiting = [...findings.keys()].filter((index) => findings[index].needsCure);
  const done = { compiles: 0, kernels: 0, of: waiting.length };
  const show = () =>
    showProgress(`nextuse: ${done.kernels} of ${done.of} kernels done, ${done.compiles} builds made`);
  /** @type {(subject: Subject) => Subject["compile"]} */
  const counting = (subject) => (change) =>
    subject.compile(change).finally(() => {
      done.compiles++;
      if (workspace.secondsLeft > 0) show();
    });
  async function work() {
    for (let index = waiting.shift(); index !== undefined; index = waiting.shift()) {
      Object.assign(
        findings[index],
        await findCure(search, { ...subjects[index], compile: counting(subjects[index]) }),
      );
      done.kernels++;
    }
  }
  if (waiting.length === 0) return findings;
  show();
  workspace.onClose(async () => showProgress(""));
  // Not all at once, or a time limit would find every search half done.
  await Promise.all(Array.from({ length: Math.min(workspace.limits.jobs, waiting.length) }, work));
  return findings;
}
