/** @import { Session } from "./session.js" */
/** @import { Occupancy, SourceGroups, SpillPlan } from "./types/budget.js" */
/** @import { LineChanges } from "./types/comparison.js" */
/** @import { Bands, Fill, PrivateLine, SourceCosts } from "./types/fill.js" */
/** @import { Layout, LayoutOptions } from "./types/layout.js" */
/** @import { Disagreement, Explanation, Outline, Profile, Row, RowFilter, RowText } from "./types/queries.js" */
/** @import { DemandAt, RealSpills } from "./types/real-spills.js" */
/** @import { Bank, ByBank, ModelChoice } from "./types/report.js" */
/** @import { Verdict, WhatIf } from "./types/verdict.js" */

/** One function under one model. Each answer is worked out when it is asked for. */
export class FunctionView {
  #session;
  #model;

  /**
   * @param {Session} session
   * @param {number} index
   * @param {ModelChoice} [model]
   */
  constructor(session, index, model) {
    this.#session = session;
    this.#model = model;
    /** @readonly */
    this.index = index;
  }

  /**
   * @param {string} name
   * @param {object} [options]
   * @param {Record<string, unknown>} [parameters] Those that the method takes one by one.
   */
  #ask(name, options, parameters) {
    const fixed = { ...parameters, index: this.index, model: this.#model };
    return this.#session.json({ name, options: options ?? undefined, fixed });
  }

  /**
   * Its blocks, loops, registers and peaks.
   * @returns {Outline}
   */
  outline() {
    return this.#ask("outline");
  }

  /**
   * Pressure and need at every row.
   * @returns {Profile}
   */
  profile() {
    return this.#ask("profile");
  }

  /**
   * @param {number} first
   * @param {number} count Clipped to the function's end.
   * @param {RowFilter} [filter]
   * @returns {Row[]}
   */
  rows(first, count, filter) {
    return this.#ask("rows", filter, { first, count });
  }

  /**
   * Rows without their distances, which is much cheaper.
   * @param {number} first
   * @param {number} count Clipped to the function's end.
   * @returns {RowText[]}
   */
  texts(first, count) {
    return this.#ask("texts", { first, count });
  }

  /**
   * How a distance comes about; null when the register is not live at the row.
   * @param {number} row
   * @param {number} register Its index in the outline.
   * @param {string} [subregister]
   * @returns {Explanation | null}
   */
  explain(row, register, subregister) {
    return this.#ask("explain", { row, register, subregister });
  }

  /**
   * The next row at which the models pick different furthest registers.
   * @param {number | null} [row] The search starts beyond this row; without it, at the start.
   * @param {{ backwards?: boolean }} [options]
   * @returns {Disagreement | null}
   */
  disagreement(row, options) {
    return this.#ask("disagreement", options, { row });
  }

  /**
   * @param {LayoutOptions} [options]
   * @returns {Layout}
   */
  layout(options) {
    return this.#ask("layout", options);
  }

  /**
   * What a furthest-first spiller would do to fit.
   * @param {ByBank} budget
   * @returns {SpillPlan}
   */
  spills(budget) {
    return this.#ask("spills", { budget });
  }

  /**
   * The spills that the compiler made, and the demand at every row. Code before allocation has only demand.
   * @param {{ bank?: Bank }} [options] The bank of the demand; the leading one by default.
   * @returns {RealSpills}
   */
  realSpills(options) {
    return this.#ask("real-spills", options);
  }

  /**
   * The values in registers and in spill slots at a row, each with its origin and its next use.
   * @param {number} row
   * @param {{ bank?: Bank }} [options]
   * @returns {DemandAt}
   */
  demandAt(row, options) {
    return this.#ask("demand", options, { row });
  }

  /**
   * Whether it spills, why, and what to change.
   * @param {WhatIf} [options]
   * @returns {Verdict}
   */
  verdict(options) {
    return this.#ask("verdict", options);
  }

  /**
   * @param {WhatIf} [options]
   * @returns {Occupancy}
   */
  occupancy(options) {
    return this.#ask("occupancy", options);
  }

  /**
   * What is live at a row, grouped by the source line that made it.
   * @param {number} [row]
   * @param {{ bank?: Bank }} [options] The bank to rank them by.
   * @returns {SourceGroups}
   */
  sources(row, options) {
    return this.#ask("sources", options, { row });
  }

  /**
   * What fills the registers, by kind of value, by source line and by variable.
   * @param {{ row?: number | null, bank?: Bank }} [options] By default at the peak of the leading bank.
   * @returns {Fill}
   */
  fill(options) {
    return this.#ask("fill", options);
  }

  /**
   * The same all along the function, for a stacked chart.
   * @param {{ by?: "kind" | "line", columns?: number, bank?: Bank }} [options]
   * @returns {Bands}
   */
  bands(options) {
    return this.#ask("bands", options);
  }

  /**
   * The source lines that use scratch for something other than spills, those with a run-time index first.
   * @returns {PrivateLine[]}
   */
  privateScratch() {
    return this.#ask("private-scratch").lines;
  }

  /**
   * For each source line, its registers at the peak and the spills of its values.
   * @param {{ bank?: Bank }} [options]
   * @returns {SourceCosts}
   */
  sourceCosts(options) {
    return this.#ask("source-costs", options);
  }

  /**
   * How each source line's registers and spills changed since an earlier build.
   * @param {string} [before] The `sourceLines` of its record. Without them, every line is new.
   * @returns {LineChanges}
   */
  lineChanges(before) {
    return this.#ask("line-changes", { before });
  }
}
