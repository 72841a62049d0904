import { PEAK_ROWS } from "../engine/facts.js";
import { curvesOf } from "./curves.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Facts } from "../engine/facts.js" */
/** @import { FunctionEntry, Row, RowFilter, RowText } from "../../wasm/api/types/queries.js" */
/** @import { SpilledValue, SpillMove } from "../../wasm/api/types/real-spills.js" */
/** @import { Bank, ModelChoice } from "../../wasm/api/types/report.js" */
/** @import { Verdict, WhatIf } from "../../wasm/api/types/verdict.js" */

/** @typedef {{ handle: number, index: number, model: ModelChoice }} Subject */
/** @typedef {{ whatIf: WhatIf, verdict: Verdict | null }} Judgement Null when the core has refused, or gives none. */

/** One function under one model: the facts that all views need, and the way to ask for more. */
export class Result {
  /**
   * @param {Engine} engine
   * @param {Subject} subject
   * @param {FunctionEntry} entry
   * @param {[Judgement, Facts]} answers
   */
  constructor(engine, subject, entry, [judged, { outline, profile, layouts, peakRows, spills, pressures }]) {
    this.engine = engine;
    this.subject = subject;
    this.entry = entry;
    this.outline = outline;
    this.profile = profile;
    this.layouts = layouts;
    this.peakRows = peakRows;
    this.judged = judged;
    /** The banks worth showing; never none. */
    this.banks = outline.shownBanks;
    this.spills = spills;
    this.curves = curvesOf({ outline, profile, pressures }, judged.verdict?.capBanks ?? []);
    /** @type {Map<number, SpillMove[]>} */
    this.moves = new Map();
    for (const move of spills.moves) this.moves.set(move.row, [...this.movesAt(move.row), move]);
    this.registerIds = new Map(outline.registers.map((register, id) => [register.name, id]));
    this.longestBlockName = outline.blocks.reduce((most, { name }) => Math.max(most, name.length), 0);
    this.blockOfRow = new Uint32Array(outline.rowCount);
    outline.blocks.forEach((block, id) => {
      this.blockOfRow.fill(id, block.firstRow, block.firstRow + block.rowCount);
    });
  }

  /**
   * Calls a method of the API's function view.
   * @param {string} method
   * @param {unknown[]} parameters
   */
  ask(method, ...parameters) {
    return this.engine.call("function", this.subject, method, ...parameters);
  }

  /**
   * @param {ModelChoice} model
   * @param {string} method
   * @param {unknown[]} parameters
   */
  askUnder(model, method, ...parameters) {
    return this.engine.call("function", { ...this.subject, model }, method, ...parameters);
  }

  /**
   * @param {number} first
   * @param {number} count
   * @param {RowFilter} filter
   * @returns {Promise<Row[]>}
   */
  async rows(first, count, filter) {
    const { bank, registers, limit = Infinity } = filter;
    const known = this.peakRows.filter(({ row }) => row >= first && row < first + count);
    const isKnown = known.length === Math.min(count, this.outline.rowCount - first);
    if (isKnown && !bank && !registers && limit <= PEAK_ROWS.limit)
      return known.map((row) => ({ ...row, distances: row.distances.slice(0, limit) }));
    if (registers?.length !== 0) return this.ask("rows", first, count, filter);
    const rows = await this.rows(first, count, { limit: 1 });
    return rows.map((row) => ({ ...row, liveCount: 0, distances: [] }));
  }

  /** @param {(number | null)[]} rows */
  async textsOf(rows) {
    const wanted = [...new Set(rows)].filter((row) => row !== null);
    /** @type {RowText[][]} */
    const texts = await Promise.all(wanted.map((row) => this.ask("texts", row, 1)));
    return new Map(texts.flat().map((text) => [/** @type {number | null} */ (text.row), text]));
  }

  /**
   * A line between instructions, such as a block's label, stands for the next one.
   * @param {number | null} line
   * @param {number} offset
   */
  rowAt(line, offset) {
    if (line === null || line < this.entry.line) return null;
    const { lines } = this.profile;
    const first = lines.findIndex((other) => other >= line);
    if (first < 0) return null;
    return lines[first + offset] === line ? first + offset : first;
  }

  /** @param {number} row */
  movesAt(row) {
    return this.moves.get(row) ?? [];
  }

  /**
   * The row of a value's first reload, or else store, in the deepest loop that has one.
   * @param {SpilledValue} value
   */
  costliestMove({ reloads, stores }) {
    const depth = (/** @type {number} */ row) => this.outline.blocks[this.blockOfRow[row]].loopDepth;
    return [...reloads, ...stores].reduce((worst, row) => (depth(row) > depth(worst) ? row : worst));
  }

  /** @param {Bank | null} [bank] Without one, the curve that the verdict is about. */
  curveOf(bank) {
    return this.curves.find((curve) => bank && curve.banks.includes(bank)) ?? this.curves[0];
  }

  /** @param {Bank | null} [bank] */
  peakRow(bank) {
    return this.curveOf(bank).peakRow;
  }

  /**
   * The peak that a budget starts from. Where nothing was spilled, each register file is planned by itself.
   * @param {Bank} bank
   */
  budgetPeak(bank) {
    const curve = this.curveOf(bank);
    const isReplanned =
      curve.bank === bank && this.spills.values.some((value) => curve.banks.includes(value.bank));
    return isReplanned ? curve.peak : (this.outline.peaks[bank]?.need ?? 0);
  }

  /**
   * The class that colours a bank. It goes by the bank's place on its machine, so it is the same in every function.
   * @param {Bank} bank
   */
  tint(bank) {
    return `bank-${this.outline.banks.indexOf(bank)}`;
  }

  /**
   * The registers that a word stands for: one by its name, or those of a range such as "v[4:7]".
   * @param {string} word
   */
  registersNamed(word) {
    const [, prefix, first, last] = /^(\w+)\[(\d{1,4}):(\d{1,4})\]$/.exec(word) ?? [];
    const names = prefix
      ? Array.from({ length: Number(last) - Number(first) + 1 }, (_, i) => prefix + (Number(first) + i))
      : [word];
    return names.flatMap((name) => this.registerIds.get(name) ?? []);
  }

  /**
   * The registers that a filter such as "%1.sub0, 7 vreg_64" names: as an instruction spells them, by
   * their names without a sign, or by a class or the start of one.
   * @param {string} filter
   */
  registersMatching(filter) {
    const words = filter.split(/[\s,]+/).filter(Boolean);
    if (!words.length) return undefined;
    const bare = new Set(words.flatMap((word) => [word, word.replace(/[.:][a-z_].*/i, "")]));
    const named = new Set([...bare].flatMap((word) => this.registersNamed(word)));
    const hasClass = (/** @type {string} */ name) => words.some((word) => `${name}_`.startsWith(`${word}_`));
    return this.outline.registers.flatMap(({ name, class: className }, id) =>
      named.has(id) || bare.has(name.slice(1)) || (className && hasClass(className)) ? [id] : [],
    );
  }
}
