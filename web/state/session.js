import { Interrupted } from "../engine/engine.js";
import { Query, sameItems } from "./query.js";
import { placeOf, Runner } from "./runner.js";
import { isSet, NO_SELECTION, NO_WHAT_IF, whatIfOf } from "./store.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Hooks } from "./runner.js" */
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
  /** @type {Query<Verdict & { refusal?: string }>} Under the what-if, or without one that the core has refused. */
  judging = new Query(this);
  /** @type {string | null} The kind or source line whose values are listed, and whose band stands out. */
  part = null;
  /** @type {{ file: string, line: number, visit: number } | null} */
  #named = null;

  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {unknown[]} */
  #filterKey = [];
  #unsubscribe;

  /**
   * @param {Store} store
   * @param {Engine} engine
   * @param {Hooks} [hooks]
   */
  constructor(store, engine, hooks = {}) {
    this.store = store;
    this.engine = engine;
    this.runner = new Runner(store, engine, () => this.requestUpdate(), hooks);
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

  /** The verdict on what was compiled, which no what-if replaces. */
  get verdict() {
    return this.judging.value?.compiled ?? this.judging.value;
  }

  /** What is expected if it is compiled again under the what-if. */
  get forecast() {
    return this.judging.value?.compiled ? this.judging.value : null;
  }

  /** The state that `verdict` is about: a what-if stays in it only where it tells what the input does not. */
  get asCompiled() {
    return this.forecast || this.judging.value?.refusal ? { ...this.state, ...NO_WHAT_IF } : this.state;
  }

  /** The options under which a question is answered as `verdict` is. */
  get settings() {
    return whatIfOf(this.asCompiled);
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

  /** Whether a new result is so near that to draw the old one again would only delay it. */
  get isAboutToChange() {
    return this.runner.status.phase === "working" && !this.stale;
  }

  /** The bank that views with room for only one show. */
  get bank() {
    return this.result?.curveOf(this.filter.bank).bank ?? "reg";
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

  /** The source line that the user went to by name, until the next selection. */
  get namedLine() {
    return this.#named?.visit === this.visits ? this.#named : null;
  }

  /** @param {{ file?: string | null, line?: number | null } | null} [place] */
  nameLine(place) {
    if (place?.file && place.line) this.#named = { file: place.file, line: place.line, visit: this.visits };
    this.requestUpdate();
  }

  /** Names the line that holds most at the peak, which is seldom the line of the peak's own instruction. */
  async nameLargestLine() {
    const { live, visits, bank } = this;
    // A failure here is the worker's end, which the runner reports.
    const costs = await live?.ask("sourceCosts", { bank }).catch(() => null);
    if (visits === this.visits) this.nameLine(costs?.lines[0]);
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
    const judge = () =>
      live?.ask("verdict", whatIf).catch(async (error) => {
        if (error instanceof Interrupted) throw error;
        return {
          ...(await live.ask("verdict", whatIfOf({ ...state, ...NO_WHAT_IF }))),
          refusal: error.message,
        };
      });
    this.judging.want([live, settings], live && /** @type {() => Promise<Verdict>} */ (judge), known);
    const budget = Object.entries(state.budget).filter(([bank]) =>
      result?.banks.some((used) => used === bank),
    );
    this.plan.want(
      [live, state.budget],
      live && budget.length ? () => live.ask("spills", Object.fromEntries(budget)) : null,
    );
  }
}
