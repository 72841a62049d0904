import { diagnosticsOf, Interrupted, newHandle } from "../engine/engine.js";
import { attachmentsOf } from "./attachments.js";
import { sameItems } from "./query.js";
import { Result } from "./result.js";
import { isSet, whatIfOf } from "./store.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Judgement, Subject } from "./result.js" */
/** @import { State, Store } from "./store.js" */
/** @import { Contents, FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { Verdict } from "../../wasm/api/types/verdict.js" */
/** @import { Diagnostic } from "../../wasm/api/types/report.js" */

/** @typedef {Contents & { handle: number, text: string }} OpenText */

/**
 * What the last run that finished found.
 * @typedef {object} Outcome
 * @property {string} text
 * @property {OpenText | null} contents Null once the engine has restarted, which closes every text.
 * @property {FunctionEntry | undefined} entry The chosen function, even if it could not be analysed.
 * @property {Result | null} result
 * @property {Diagnostic[]} diagnostics
 * @property {boolean} isModelRefused The function is sound, but the chosen model does not apply to it.
 */

/**
 * All that there is to know of the work. The outcome is behind the input in every phase but "done".
 * `progress` is from 0 to 1, if the core says. `notice` tells why work was dropped. `verdict` is known before the rest.
 * @typedef {{ phase: "done", notice?: string }
 *   | { phase: "working", task: string, slow: boolean, progress: number | null, verdict?: Verdict | null, notice?: string }
 *   | { phase: "stopped", notice: string }} Status
 */

/**
 * What the page adds to a run. Each may change the store.
 * @typedef {object} Hooks
 * @property {() => Promise<void> | undefined} [prepare] Comes before it.
 * @property {(contents: OpenText) => Promise<void>} [choose] For a text of several functions, when none is chosen.
 */

const TYPING_PAUSE_MS = 150;
/** Quicker work is not shown: dimming the views and drawing them again would only delay its result. */
const NOTICEABLE_MS = 400;
/** Work that nobody wants any more is waited for until it has run this long, since a restart has a cost too. */
const PATIENCE_MS = 1000;
const READING = "Reading the input";

/** @param {State} state */
const attachedOf = (state) => [
  isSet(state, "sources") ? state.sources : undefined,
  attachmentsOf(state).tritonIr,
];

/** @param {State} state */
const inputsOf = (state) => [
  state.mir,
  state.function,
  state.pass,
  state.occurrence,
  state.model,
  ...attachedOf(state),
];

/**
 * @param {FunctionEntry[]} functions
 * @param {State} state
 * @returns {FunctionEntry | undefined}
 */
export function chooseEntry(functions, { function: name, pass, occurrence, line }) {
  const named = functions.filter((entry) => entry.name === name);
  const candidates = named.length ? named : functions;
  // Namesakes without a pass, as in two files joined, are told apart by the line unless one is counted out.
  const dumps = pass === null && !occurrence ? [] : candidates.filter((entry) => entry.pass === pass);
  const atLine =
    line === null ? undefined : candidates.find((entry) => entry.line <= line && line <= entry.lastLine);
  return dumps[occurrence] ?? dumps[0] ?? atLine ?? candidates[0];
}

/**
 * The reverse of `chooseEntry`.
 * @param {FunctionEntry[]} functions
 * @param {FunctionEntry} entry
 */
export function placeOf(functions, { index, name, pass }) {
  const earlier = functions.slice(0, index).filter((entry) => entry.name === name && entry.pass === pass);
  return { function: name, pass, occurrence: earlier.length };
}

/** Analyses what a store holds, one run at a time, until the outcome has caught up with it. */
export class Runner {
  /** @type {Status} */
  status = { phase: "done" };
  /** @type {Outcome} */
  outcome = {
    text: "",
    contents: null,
    entry: undefined,
    result: null,
    diagnostics: [],
    isModelRefused: false,
  };
  /**
   * The text's functions, known before one is analysed and kept after a cancel, so that another can be chosen.
   * @type {{ functions: FunctionEntry[], entry: FunctionEntry } | null}
   */
  listing = null;

  /** @type {{ state: State, since: number } | null} The run under way. */
  #run = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} Starts the next run, or drops the one under way. */
  #timer;
  /** @type {string | null} */
  #diedOn = null;
  /** @type {{ handle?: number, files: unknown[] }} What was last attached, and to which input. */
  #attached = { files: [] };
  #store;
  #engine;
  #onChange;
  #hooks;

  /**
   * @param {Store} store
   * @param {Engine} engine
   * @param {() => void} onChange
   * @param {Hooks} hooks
   */
  constructor(store, engine, onChange, hooks) {
    this.#store = store;
    this.#engine = engine;
    this.#onChange = onChange;
    this.#hooks = hooks;
    engine.onProgress = (progress) => this.#report({ progress });
    engine.onDeath = (reason) => this.#survive(reason);
  }

  /**
   * Starts a run if the store's change calls for one.
   * @param {State} previous
   */
  follow(previous) {
    const { state } = this.#store;
    if (this.#isWanted(previous)) return;
    const edited = state.mir !== previous.mir;
    const typed = edited && Math.abs(state.mir.length - previous.mir.length) === 1;
    this.start(typed ? TYPING_PAUSE_MS : 0);
    // Without waiting for the caller, so that the worker reads a pasted text while the editor draws it.
    if (edited && !typed) this.#catchUp();
  }

  /**
   * @param {number} [delay] In milliseconds.
   * @param {string} [notice]
   */
  start(delay = 0, notice = undefined) {
    const work =
      this.status.phase === "working" ? this.status : { task: READING, slow: false, progress: null };
    this.status = { ...work, phase: "working", verdict: null, notice };
    clearTimeout(this.#timer);
    const patience = this.#run ? this.#run.since + PATIENCE_MS - performance.now() : null;
    if (patience !== null) this.#timer = setTimeout(() => this.#dropUnwanted(), Math.max(0, patience));
    else if (delay) this.#timer = setTimeout(() => this.#catchUp(), delay);
    else queueMicrotask(() => this.#catchUp());
  }

  cancel() {
    this.#engine.restart?.();
    this.#stop("The analysis was cancelled.");
    this.#onChange();
  }

  close() {
    clearTimeout(this.#timer);
    this.#release(this.outcome.contents);
  }

  /** @param {State} state */
  #isWanted(state) {
    return sameItems(inputsOf(state), inputsOf(this.#store.state));
  }

  #dropUnwanted() {
    if (!this.#run || this.#isWanted(this.#run.state) || !this.#engine.restart) return;
    this.#engine.restart();
    this.outcome = { ...this.outcome, contents: null };
  }

  /** @param {{ task?: string, slow?: boolean, progress?: number | null, verdict?: Verdict | null }} news */
  #report(news) {
    if (this.status.phase !== "working") return;
    this.status = { ...this.status, ...news };
    if (this.status.slow || news.verdict) this.#onChange();
  }

  async #catchUp() {
    if (this.#run) return;
    const noticed = setTimeout(() => this.#report({ slow: true }), NOTICEABLE_MS);
    while (this.status.phase === "working") {
      try {
        await this.#runOnce();
      } catch (error) {
        if (!(error instanceof Interrupted)) throw error;
      }
    }
    clearTimeout(noticed);
    clearTimeout(this.#timer);
    this.#run = null;
    this.#onChange();
  }

  async #runOnce() {
    this.#begin();
    this.#report({ task: READING, progress: null });
    const { prepare } = this.#hooks;
    for (let preparing = prepare?.(); preparing; preparing = prepare?.()) await preparing;
    const outcome = await this.#analyse(this.#begin());
    // The old text stayed open until now, so that its views could still be scrolled.
    if (outcome.contents !== this.outcome.contents) this.#release(this.outcome.contents);
    this.outcome = outcome;
    if (this.#run && this.#isWanted(this.#run.state))
      this.status = { phase: "done", notice: this.status.notice };
  }

  #begin() {
    this.#run = { state: this.#store.state, since: performance.now() };
    return this.#run.state;
  }

  /**
   * @param {State} asked
   * @returns {Promise<Outcome>}
   */
  async #analyse(asked) {
    const engine = this.#engine;
    let state = asked;
    const { mir: text, model } = state;
    let contents = this.outcome.contents?.text === text ? this.outcome.contents : null;
    const handle = contents?.handle ?? newHandle();
    const askAbout = (/** @type {number} */ index) => {
      const subject = { handle, index, model };
      const [judged, facts] = [this.#judge(subject, state), engine.call("facts", subject)];
      // Nothing waits for these if another function is chosen, or the text has none.
      for (const answer of [judged, facts]) answer.catch(() => {});
      return { subject, judged, facts };
    };
    /** @type {FunctionEntry | undefined} */
    let entry;
    /** @type {(result: Result | null, found: Diagnostic[], isModelRefused?: boolean) => Outcome} */
    const outcome = (result, found, isModelRefused = false) => {
      const diagnostics = [...(contents?.diagnostics ?? []), ...found];
      return { text, contents, entry, result, diagnostics, isModelRefused };
    };
    try {
      const opening = contents ? null : engine.call("open", handle, text);
      this.#attach(handle, state);
      // Most texts have one function, so the worker need not wait for the page to choose it.
      const unchosen = state.function === null && state.pass === null && state.line === null;
      const first = unchosen ? askAbout(0) : null;
      contents ??= /** @type {OpenText} */ ({ ...(await opening), handle, text });
      if (unchosen && contents.functions.length > 1 && this.#isWanted(state)) {
        await this.#hooks.choose?.(contents);
        if (this.#store.state.mir === text && this.#store.state.model === model) state = this.#begin();
      }
      entry = chooseEntry(contents.functions, state);
      this.listing = entry ? { functions: contents.functions, entry } : null;
      if (!entry) return outcome(null, []);
      this.#report({ task: `Analysing ${entry.name}` });
      const answers = first && entry.index === 0 ? first : askAbout(entry.index);
      const judged = await answers.judged;
      if (this.#isWanted(state)) this.#report({ verdict: judged.verdict });
      const result = new Result(engine, answers.subject, entry, [judged, await answers.facts]);
      return outcome(result, result.outline.diagnostics);
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      const isLlvms = model === "graphics" || model === "compute";
      return outcome(null, diagnosticsOf(error), entry && isLlvms && (await this.#isSound(handle, entry)));
    }
  }

  /**
   * The engine works in order, so nothing need wait for this.
   * @param {number} handle
   * @param {State} state
   */
  #attach(handle, state) {
    const files = attachedOf(state);
    const isKnown =
      this.#attached.handle === handle ? sameItems(files, this.#attached.files) : !files.some(Boolean);
    this.#attached = { handle, files };
    // If it fails, so do the questions that follow it.
    if (!isKnown) this.#engine.call("analysis", handle, "attach", attachmentsOf(state)).catch(() => {});
  }

  /**
   * The verdict is asked for first, and shown as soon as it is known.
   * @param {Subject} subject
   * @param {State} state
   * @returns {Promise<Judgement>}
   */
  async #judge(subject, state) {
    const whatIf = whatIfOf(state);
    // A what-if that is refused leaves the function standing. The session asks again, and shows why.
    const verdict = await this.#engine.call("function", subject, "verdict", whatIf).catch(() => null);
    return { whatIf, verdict };
  }

  /**
   * Whether a function can be read and measured, which takes no model.
   * @param {number} handle
   * @param {FunctionEntry} entry
   */
  async #isSound(handle, entry) {
    try {
      return Boolean(await this.#engine.call("analysis", handle, "size", entry.index));
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      return false;
    }
  }

  /** @param {OpenText | null} contents */
  #release(contents) {
    // It fails only when the engine has restarted, which closes everything.
    if (contents) this.#engine.call("close", contents.handle).catch(() => {});
  }

  /** @param {string} notice */
  #stop(notice) {
    clearTimeout(this.#timer);
    this.status = { phase: "stopped", notice };
    this.outcome = { ...this.outcome, contents: null };
  }

  /**
   * Tries once more; a text that kills the worker twice would do so for ever.
   * @param {string} reason
   */
  #survive(reason) {
    const { mir } = this.#store.state;
    const again = this.#diedOn !== mir;
    const notice = `The analysis worker stopped (${reason})${again ? " and was restarted" : ""}. Your text is safe.`;
    this.#diedOn = mir;
    this.#stop(notice);
    if (again) this.start(0, notice);
    this.#onChange();
  }
}
