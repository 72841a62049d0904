// Compiles what the core's search asks for, round by round. Every choice is made there: core/analysis/fix.
import { loopSpillsOf, spillsOf } from "../../api/kernels/order.js";

/** @import { Kernel, Traffic } from "../../api/index.js" */
/** @import { Session } from "../../api/session.js" */
/** @import { Build } from "./builds.js" */
/** @import { Attempt, Change, Finding, Subject } from "./types.js" */

/** @typedef {{ next: string[][], needsCure: boolean, cured: boolean, candidates: number[] }} Plan */

/** @param {unknown} value */
const wordOf = (value) => encodeURIComponent(JSON.stringify(value));

/** @param {Traffic | null} traffic */
export const movedBy = (traffic) => (traffic?.stored ?? 0) + (traffic?.reloaded ?? 0);

/**
 * @param {Kernel} record
 * @param {number} [registersForGoal]
 */
function figuresOf(record, registersForGoal) {
  const { outcome, sgprSpills, agprSpills, waves, used, lds, scratch } = record;
  const registers = Math.max(0, ...Object.values(used ?? {}).map(Number));
  // Without a disassembler the frame is all that tells one build's spills from another's.
  const spills = [
    loopSpillsOf(record),
    spillsOf(record) ?? scratch,
    movedBy(sgprSpills),
    movedBy(agprSpills),
  ];
  const figures = [...spills, waves, registers, lds, registersForGoal].map((figure) => figure ?? 0);
  return `${outcome === "tight" ? "fits" : outcome} ${figures.join(" ")}`;
}

export class Search {
  #session;
  #minWaves;

  /**
   * @param {Session} session Any: the search does not read its text.
   * @param {number} minWaves
   */
  constructor(session, minWaves) {
    this.#session = session;
    this.#minWaves = minWaves;
  }

  /**
   * @param {string[]} statements In the form that core/analysis/fix/builds.h gives.
   * @returns {Plan}
   */
  #ask(statements) {
    const builds = [`goal ${this.#minWaves}`, ...statements].map((statement) => `${statement};`).join("");
    return this.#session.json({ name: "search", options: { builds } });
  }

  /** @param {Kernel} record */
  needsCure(record) {
    return this.#ask([`build ${figuresOf(record)}`]).needsCure;
  }

  /**
   * @param {Subject} subject
   * @param {Change} change
   * @param {Build} [build] Absent when it did not compile.
   */
  #statementsOf({ tunables, follow }, change, build) {
    const values = tunables.map(({ name, value }) => wordOf(name in change ? change[name] : value)).join(" ");
    if (!build) return [`build failed 0 0 0 0 0 0 0 0 ${values}`];
    const { advice, thresholds } = build.verdict();
    const forGoal = thresholds.findLast(({ waves }) => waves >= this.#minWaves)?.registers;
    const steps = (advice?.tries ?? []).map((step) =>
      [step, ...step.with].flatMap((part) => Object.entries(follow(part))),
    );
    return [
      `build ${figuresOf(build.record, forGoal)} ${values}`,
      ...steps.map((pairs) => `try ${pairs.map(([name, value]) => `${name} ${wordOf(value)}`).join(" ")}`),
    ];
  }

  /**
   * @param {Subject} subject
   * @param {Build} unchanged
   * @returns {Promise<Pick<Finding, "cured" | "finished" | "candidates" | "tried">>}
   */
  async run(subject, unchanged) {
    const { tunables } = subject;
    const statements = [
      ...tunables.map(({ name, movement, choices = [] }) =>
        ["tunable", name, movement, ...choices.map(wordOf)].join(" "),
      ),
      ...this.#statementsOf(subject, {}, unchanged),
    ];
    /** @type {(words: string[]) => Change} */
    const changeOf = (words) =>
      Object.fromEntries(
        tunables.flatMap(({ name, value }, i) =>
          words[i] === wordOf(value) ? [] : [[name, JSON.parse(decodeURIComponent(words[i]))]],
        ),
      );
    /** @type {Attempt[]} */
    const tried = [];
    let plan = this.#ask(statements);
    let finished = true;
    while (finished && plan.next.length > 0) {
      const changes = plan.next.map(changeOf);
      for (const [i, result] of (await Promise.all(changes.map(subject.compile))).entries()) {
        finished &&= result !== undefined;
        if (!result) continue;
        statements.push(...this.#statementsOf(subject, changes[i], result.build));
        tried.push({ change: changes[i], verdict: result.build?.record, failure: result.failure });
      }
      plan = this.#ask(statements);
    }
    const candidates = await Promise.all(
      plan.candidates.map(async (index) => {
        const { change, verdict } = tried[index - 1];
        return { change, verdict: /** @type {Kernel} */ (verdict), ...(await subject.spell(change)) };
      }),
    );
    return { cured: plan.cured, finished, candidates, tried };
  }
}
