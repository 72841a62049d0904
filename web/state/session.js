import { Query, sameItems } from "./query.js";
import { placeOf, Runner } from "./runner.js";
import { isSet, NO_SELECTION, whatIfOf } from "./store.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { State, Store } from "./store.js" */
/** @import { SpillPlan } from "../../wasm/api/types/budget.js" */
/** @import { Explanation, FunctionEntry, RowFilter } from "../../wasm/api/types/queries.js" */
/** @import { Diagnostic } from "../../wasm/api/types/report.js" */
/** @import { Verdict } from "../../wasm/api/types/verdict.js" */

/** @type {Diagnostic[]} */
const NO_DIAGNOSTICS = [];

/** What views read: a store, its runner's outcome, and the answers that follow from the selection. */
export class Session {
  /** @type {number | null} The selected row. */
  row = null;
  /** Counts selections, so that choosing the same row again brings it back into view. */
  visits = 0;
  /** @type {RowFilter} */
  filter = {};
  /** @type {Query<Explanation>} */
  explanation = new Query(this);
  /** @type {Query<SpillPlan>} */
  plan = new Query(this);
  /** @type {Query<Verdict>} */
  verdict = new Query(this);
  /** @type {string | null} The kind or source line whose values are listed, and whose band stands out. */
  part = null;

  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {unknown[]} */
  #filterKey = [];
  #unsubscribe;

  /**
   * @param {Store} store
   * @param {Engine} engine
   * @param {object} [options]
   * @param {() => Promise<void> | undefined} [options.prepare] What each analysis waits for.
   */
  constructor(store, engine, { prepare } = {}) {
    this.store = store;
    this.engine = engine;
    this.runner = new Runner(store, engine, () => this.requestUpdate(), prepare);
    this.#unsubscribe = store.subscribe((_, previous) => {
      this.runner.follow(previous);
      this.requestUpdate();
    });
    this.runner.start();
  }

  get state() {
    return this.store.state;
  }

  get contents() {
    return this.runner.outcome.contents;
  }

  get entry() {
    return this.runner.outcome.entry;
  }

  get result() {
    return this.runner.outcome.result;
  }

  /** The result, if the engine can still be asked about it. */
  get live() {
    return this.result && this.result.subject.handle === this.contents?.handle ? this.result : null;
  }

  /** Another text's stay only for a moment, so that they do not flicker as one types. */
  get diagnostics() {
    const { text, diagnostics } = this.runner.outcome;
    return this.stale && text !== this.state.mir ? NO_DIAGNOSTICS : diagnostics;
  }

  /** Whether the result is behind the input. */
  get busy() {
    return this.runner.status.phase !== "done";
  }

  /** Whether views are to look out of date. */
  get stale() {
    const { status } = this.runner;
    return status.phase === "working" ? status.slow : status.phase === "stopped";
  }

  /** The bank that views with room for only one show. */
  get bank() {
    return this.filter.bank ?? this.result?.spills.bank ?? "reg";
  }

  /** The selected row, or else the peak's, which is what users come to see. */
  get focusRow() {
    if (!this.result?.outline.rowCount) return null;
    return this.row ?? this.result.peakRow(this.filter.bank);
  }

  /** Whether the text has several dumps of the function on show. */
  get isLog() {
    const { functions = [], entry } = this.runner.listing ?? {};
    return functions.some(({ name, index }) => name === entry?.name && index !== entry.index);
  }

  get hasManyKernels() {
    const functions = this.runner.listing?.functions ?? [];
    const hasFolder = isSet(this.state, "files") || isSet(this.state, "otherFiles");
    return hasFolder || functions.some(({ name }) => name !== functions[0].name);
  }

  get registerId() {
    return this.result?.registerIds.get(this.state.register ?? "") ?? null;
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * @param {number | null} row Clipped to the function.
   * @param {Partial<State>} [changes] Made in the same step.
   */
  select(row, changes) {
    const lines = this.result?.profile.lines;
    if (row === null || !lines?.length) return;
    const clipped = Math.max(0, Math.min(row, lines.length - 1));
    const before = this.state;
    this.visits++;
    this.store.set({ line: lines[clipped], offset: clipped - lines.indexOf(lines[clipped]), ...changes });
    if (this.state === before) this.requestUpdate();
  }

  /**
   * @param {FunctionEntry} entry
   * @param {Partial<State>} [changes]
   */
  show(entry, changes) {
    this.store.set({ ...NO_SELECTION, ...placeOf(this.runner.listing?.functions ?? [], entry), ...changes });
  }

  /** @param {string} register */
  toggleLanes(register) {
    const { unfolded } = this.state;
    const others = unfolded.filter((name) => name !== register);
    this.store.set({ unfolded: others.length < unfolded.length ? others : [...unfolded, register] });
  }

  /** @param {string} part */
  togglePart(part) {
    this.part = part === this.part ? null : part;
    this.requestUpdate();
  }

  close() {
    this.#unsubscribe();
    this.runner.close();
  }

  requestUpdate() {
    this.#migrateBudget();
    this.#derive();
    for (const listener of this.#listeners) listener();
  }

  /** Stored links and embeds may give a budget for a CPU's general registers as one for `reg`. */
  #migrateBudget() {
    const { reg, ...others } = this.state.budget;
    const banks = this.live?.outline.banks;
    if (reg && banks?.includes("gpr") && !banks.includes("reg"))
      this.store.set({ budget: { gpr: reg, ...others } });
  }

  #derive() {
    const { result, live, state } = this;
    this.row = result?.rowAt(state.line, state.offset) ?? null;
    if (!sameItems(this.#filterKey, [result, state.bank, state.filter])) {
      this.#filterKey = [result, state.bank, state.filter];
      const bank = result?.banks.find((other) => other === state.bank);
      this.filter = { bank, registers: result?.registersMatching(state.filter) };
    }
    const { focusRow, registerId } = this;
    const subregister = state.subregister ?? undefined;
    const explainable = focusRow !== null && registerId !== null;
    this.explanation.want(
      [live, focusRow, registerId, subregister],
      live && explainable ? () => live.ask("explain", focusRow, registerId, subregister) : null,
    );
    this.#deriveLimits();
  }

  #deriveLimits() {
    const { result, live, state } = this;
    const whatIf = whatIfOf(state);
    const settings = JSON.stringify(whatIf);
    const known = JSON.stringify(live?.judged.whatIf) === settings ? live?.judged.verdict : null;
    this.verdict.want([live, settings], live ? () => live.ask("verdict", whatIf) : null, known);
    const budget = Object.entries(state.budget).filter(([bank]) =>
      result?.banks.some((used) => used === bank),
    );
    this.plan.want(
      [live, state.budget],
      live && budget.length ? () => live.ask("spills", Object.fromEntries(budget)) : null,
    );
  }
}
