import { diagnosticsOf, Interrupted, newHandle } from "../engine/engine.js";
import { Query, sameItems } from "./query.js";
import { Result } from "./result.js";
import { NO_SELECTION } from "./store.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { State, Store } from "./store.js" */
/** @import { Occupancy, SpillPlan } from "../../wasm/api/types/budget.js" */
/** @import { Contents, Explanation, FunctionEntry, RowFilter } from "../../wasm/api/types/queries.js" */
/** @import { Diagnostic } from "../../wasm/api/types/report.js" */

/** @typedef {Contents & { handle: number, text: string }} OpenText */

const TYPING_PAUSE_MS = 150;
/** Quicker work is not shown: dimming the views and drawing them again would only delay its result. */
const NOTICEABLE_MS = 400;
/** Work that has run this long is dropped, not waited for, when the text changes again. */
const PATIENCE_MS = 1500;

/** @param {State} state */
const inputsOf = (state) => [state.mir, state.function, state.pass, state.occurrence, state.model];

/**
 * @param {FunctionEntry[]} functions
 * @param {State} state
 * @returns {FunctionEntry | undefined}
 */
function chooseEntry(functions, { function: name, pass, occurrence, line }) {
  const named = functions.filter((entry) => entry.name === name);
  const candidates = named.length ? named : functions;
  const dumps = pass === null ? [] : candidates.filter((entry) => entry.pass === pass);
  const atLine =
    line === null ? undefined : candidates.find((entry) => entry.line <= line && line <= entry.lastLine);
  return dumps[occurrence] ?? dumps[0] ?? atLine ?? candidates[0];
}

/** Keeps the core's answers in step with a store. Views read both from here. */
export class Session {
  /** @type {OpenText | null} */
  contents = null;
  /** @type {FunctionEntry | undefined} The chosen function, even if it could not be analysed. */
  entry;
  /** @type {Result | null} */
  result = null;
  /** @type {Diagnostic[]} */
  diagnostics = [];
  /** @type {string | null} What is being done, while the result is behind the input. */
  work = null;
  /** Whether the work has lasted long enough to be shown. */
  slow = false;
  /** @type {number | null} How much of that work is done, from 0 to 1, if the core says. */
  progress = null;
  /** @type {string | null} Why the last work was dropped. */
  interruption = null;
  /** Work was dropped and not begun again, so the result is behind the input. */
  halted = false;
  /** @type {"loading" | "failed" | null} Set while the text is empty only because a link has given none. */
  link = null;
  /** @type {number | null} The selected row. */
  row = null;
  /** Counts selections, so that choosing the same row again brings it back into view. */
  visits = 0;
  /**
   * The text's functions, known before one is analysed and kept after a cancel, so that another can be chosen.
   * @type {{ functions: FunctionEntry[], entry: FunctionEntry } | null}
   */
  listing = null;
  /** @type {RowFilter} */
  filter = {};
  /** @type {Query<Explanation>} */
  explanation = new Query(this);
  /** @type {Query<SpillPlan>} */
  plan = new Query(this);
  /** @type {Query<Occupancy>} */
  occupancy = new Query(this);

  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {number | null} */
  #runningSince = null;
  /** @type {unknown[]} */
  #filterKey = [];
  /** @type {string | null} */
  #diedOn = null;
  #unsubscribe;

  /**
   * @param {Store} store
   * @param {Engine} engine
   * @param {{ budgets?: boolean }} [options] `budgets` asks for spills and occupancy, which an embed's core lacks.
   */
  constructor(store, engine, { budgets = false } = {}) {
    this.budgets = budgets;
    engine.onProgress = (done) => {
      this.progress = done;
      if (this.slow) this.requestUpdate();
    };
    this.store = store;
    this.engine = engine;
    engine.onDeath = (reason) => this.#survive(reason);
    this.#unsubscribe = store.subscribe((state, previous) => this.#follow(state, previous));
    this.refresh();
  }

  get state() {
    return this.store.state;
  }

  get busy() {
    return this.work !== null || this.halted || this.link === "loading";
  }

  /** Whether views are to look out of date. */
  get stale() {
    return this.slow || this.halted;
  }

  /** The bank that views with room for only one show. */
  get bank() {
    return this.filter.bank ?? this.result?.banks[0] ?? "reg";
  }

  /** The selected row, or else the peak's, which is what users come to see. */
  get focusRow() {
    if (!this.result?.outline.rowCount) return null;
    return this.row ?? this.result.outline.peaks[this.bank]?.row ?? 0;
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
  show({ index, name, pass }, changes) {
    const earlier = this.listing?.functions.slice(0, index) ?? [];
    const occurrence = earlier.filter((entry) => entry.name === name && entry.pass === pass).length;
    this.store.set({ ...NO_SELECTION, function: name, pass, occurrence, ...changes });
  }

  /** @param {string} register */
  toggleLanes(register) {
    const { unfolded } = this.state;
    const others = unfolded.filter((name) => name !== register);
    this.store.set({ unfolded: others.length < unfolded.length ? others : [...unfolded, register] });
  }

  cancel() {
    this.engine.restart?.();
    this.#halt("The analysis was cancelled.");
  }

  close() {
    clearTimeout(this.#timer);
    this.#unsubscribe();
    this.#release(this.contents);
  }

  /** @param {number} [delay] In milliseconds. */
  refresh(delay = 0) {
    this.halted = false;
    this.work ??= "Reading the text";
    clearTimeout(this.#timer);
    if (delay) this.#timer = setTimeout(() => this.#catchUp(), delay);
    else queueMicrotask(() => this.#catchUp());
    this.requestUpdate();
  }

  requestUpdate() {
    this.#derive();
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {State} state
   * @param {State} previous
   */
  #follow(state, previous) {
    if (sameItems(inputsOf(state), inputsOf(previous))) return this.requestUpdate();
    this.interruption = null;
    const edited = state.mir !== previous.mir;
    if (edited && this.engine.restart && performance.now() - (this.#runningSince ?? Infinity) > PATIENCE_MS) {
      this.engine.restart();
      this.contents = null;
    }
    const typed = edited && Math.abs(state.mir.length - previous.mir.length) === 1;
    this.refresh(typed ? TYPING_PAUSE_MS : 0);
    // Without waiting for the caller, so that the worker reads a pasted text while the editor draws it.
    if (edited && !typed) this.#catchUp();
  }

  async #catchUp() {
    if (this.#runningSince !== null) return;
    const noticed = setTimeout(() => {
      this.slow = true;
      this.requestUpdate();
    }, NOTICEABLE_MS);
    while (this.work !== null) {
      const { state } = this;
      this.#runningSince = performance.now();
      this.progress = null;
      const finished = await this.#analyse(state);
      if (finished && sameItems(inputsOf(state), inputsOf(this.state))) this.work = null;
    }
    clearTimeout(noticed);
    this.slow = false;
    this.#runningSince = null;
    this.requestUpdate();
  }

  /** @param {State} state */
  async #analyse(state) {
    let contents = this.contents?.text === state.mir ? this.contents : null;
    /** @type {Result | null} */
    let result = null;
    /** @type {Diagnostic[]} */
    let found = [];
    let entry;
    try {
      const handle = contents?.handle ?? newHandle();
      const subjectAt = (/** @type {number} */ index) => ({ handle, index, model: state.model });
      const opening = contents ?? this.#open(handle, state.mir);
      // With nothing chosen the first function is shown, so the worker need not wait for the page to say so.
      const unchosen = state.function === null && state.pass === null && state.line === null;
      const first = unchosen ? Result.facts(this.engine, subjectAt(0)) : null;
      // A text without functions refuses, and then nothing waits for the answer.
      first?.catch(() => {});
      contents = await opening;
      entry = chooseEntry(contents.functions, state);
      this.listing = entry ? { functions: contents.functions, entry } : null;
      if (entry) {
        this.work = `Analysing ${entry.name}`;
        if (this.slow) this.requestUpdate();
        const subject = subjectAt(entry.index);
        result = new Result(this.engine, subject, entry, await (first ?? Result.facts(this.engine, subject)));
        found = result.outline.diagnostics;
      }
    } catch (error) {
      if (error instanceof Interrupted) return false;
      found = diagnosticsOf(error);
    }
    // The old text stayed open until now, so that its views could still be scrolled.
    if (contents !== this.contents) this.#release(this.contents);
    Object.assign(this, {
      contents,
      entry,
      result,
      diagnostics: [...(contents?.diagnostics ?? []), ...found],
    });
    return true;
  }

  /**
   * @param {number} handle
   * @param {string} text
   * @returns {Promise<OpenText>}
   */
  async #open(handle, text) {
    return { ...(await this.engine.call("open", handle, text)), handle, text };
  }

  /** @param {OpenText | null} contents */
  #release(contents) {
    // It fails only when the engine has restarted, which closes everything.
    if (contents) this.engine.call("close", contents.handle).catch(() => {});
  }

  /** @param {string} interruption */
  #halt(interruption) {
    clearTimeout(this.#timer);
    Object.assign(this, { interruption, halted: true, work: null, contents: null });
    this.requestUpdate();
  }

  /**
   * Tries once more; a text that kills the worker twice would do so for ever.
   * @param {string} reason
   */
  #survive(reason) {
    const again = this.#diedOn !== this.state.mir;
    this.#diedOn = this.state.mir;
    this.#halt(
      `The analysis worker stopped (${reason})${again ? " and was restarted" : ""}. Your text is safe.`,
    );
    if (again) this.refresh();
  }

  /** The result, if the engine can still be asked about it. */
  get live() {
    return this.result && this.result.subject.handle === this.contents?.handle ? this.result : null;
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
    if (this.budgets) this.#deriveBudgets();
  }

  #deriveBudgets() {
    const { result, live, state } = this;
    const budget = Object.entries(state.budget).filter(([bank]) =>
      result?.banks.some((used) => used === bank),
    );
    this.plan.want(
      [live, state.budget],
      live && budget.length ? () => live.ask("spills", Object.fromEntries(budget)) : null,
    );
    const machine = { cpu: state.cpu ?? undefined, wave: state.wave ?? undefined };
    this.occupancy.want(
      [live, state.cpu, state.wave],
      live?.outline.banks.includes("vgpr") ? () => live.ask("occupancy", machine) : null,
    );
  }
}
