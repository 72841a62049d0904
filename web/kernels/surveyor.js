import { Query, sameItems } from "../state/query.js";
import { sidesOf } from "../state/sides.js";
import { isSet, whatIfOf } from "../state/store.js";
import { surveyFiles, surveyText } from "./survey.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Session } from "../state/session.js" */
/** @import { State } from "../state/store.js" */
/** @import { Progress, Survey, Watch } from "./survey.js" */

/** @typedef {{ before: Survey, after: Survey | null }} Sides `after` is what the kernels are compared with. */

/** Keeps the table of kernels in step with a session. */
export class Surveyor {
  /**
   * A new object at each change, with the rows so far while there are more to come.
   * @type {{ sides: Sides | null, error: Error | null, isPending: boolean, done?: number, total?: number }}
   */
  progress = { sides: null, error: null, isPending: false };
  /** @type {Query<Sides>} */
  #sides = new Query({ requestUpdate: () => this.#report() });
  /** @type {unknown[]} */
  #key = [];
  #asking = new AbortController();
  #engine;
  #owner;

  /**
   * @param {Engine} engine If it can be restarted it must be this class's own, so that the views never wait for it.
   * @param {{ requestUpdate(): void }} owner
   */
  constructor(engine, owner) {
    this.#engine = engine;
    this.#owner = owner;
  }

  /**
   * @param {Session} session
   * @param {boolean} isOnShow Otherwise only a worker is asked, for the count of kernels that spill.
   */
  follow(session, isOnShow) {
    const state = session.asCompiled;
    const hasFiles = isSet(state, "files");
    const isWanted =
      isOnShow || (this.#engine.restart && session.hasManyKernels && (hasFiles || !session.busy));
    const { before, after } = sidesOf(state);
    const first = hasFiles ? state.files : (before.text ?? state.mir);
    const second = isSet(state, "otherFiles") ? state.otherFiles : hasFiles ? null : after.text;
    const key = [first, second, hasFiles || JSON.stringify(whatIfOf({ ...state, launch: before.launch }))];
    if (sameItems(key, this.#key) || !(isWanted || this.#key.length)) return;
    this.#asking.abort();
    this.#asking = new AbortController();
    if (this.#sides.pending) this.#engine.restart?.();
    this.#key = isWanted ? key : [];
    const { signal } = this.#asking;
    this.#sides.want([this.#key], isWanted ? () => this.#survey(state, first, second, signal) : null);
    this.#report();
  }

  /** @param {Partial<Surveyor["progress"]>} [soFar] */
  #report(soFar) {
    const { value: sides, error, pending: isPending } = this.#sides;
    this.progress = { sides, error, isPending, ...soFar };
    this.#owner.requestUpdate();
  }

  /**
   * @param {State} state
   * @param {string | Record<string, string>} first
   * @param {string | Record<string, string> | null} second
   * @param {AbortSignal} signal
   */
  async #survey(state, first, second, signal) {
    /** @param {Progress} progress Half a comparison would list kernels as gone, so that has no early rows. */
    const onProgress = ({ found, done, total }) =>
      signal.aborted ||
      this.#report({ done, total, sides: second || !found ? null : { before: found, after: null } });
    /** @type {(input: string | Record<string, string>, launch: State["launch"]) => Promise<Survey>} */
    const of = (input, launch) =>
      typeof input === "string"
        ? surveyText(this.#engine, input, whatIfOf({ ...state, launch }), { signal, onProgress })
        : surveyFiles(this.#engine, input, { signal, onProgress });
    const sides = sidesOf(state);
    const before = await of(first, sides.before.launch);
    return { before, after: second ? await of(second, sides.after.launch) : null };
  }
}
