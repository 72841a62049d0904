import { stemOf } from "../../wasm/api/kernels/files.js";
import { launchOf } from "../../wasm/api/kernels/triton.js";
import { describes } from "../kernels/companions.js";
import { codeIn, metadataAlone, sourcesIn, sourcesNamedIn } from "../kernels/intake.js";
import { kernelIn } from "../kernels/survey.js";
import { asOther, NO_COMPARISON, sidesOf } from "../state/sides.js";
import { isSet } from "../state/store.js";
import { baseName } from "../views/format.js";

/** @import { DocumentManager } from "../documents/document-manager.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Code } from "../kernels/intake.js" */
/** @import { Picked } from "../kernels/picking.js" */
/** @import { Progress } from "../kernels/survey.js" */
/** @import { Surveyor } from "../kernels/surveyor.js" */
/** @import { State, Store } from "../state/store.js" */

/** Reads what the user picks or drops, and opens it as a document. */
export class Opener {
  /** @type {Surveyor["progress"] | null} The first rows of a folder, while the rest are measured. */
  preview = null;
  #reading = new AbortController();
  /** @type {{ path: string, text: string } | null} A .json of Triton's that came before its kernel. */
  #metadata = null;
  #documents;
  #store;
  #engine;

  /**
   * @param {DocumentManager} documents
   * @param {Store} store
   * @param {Engine} engine Its own, for measuring a folder's kernels.
   */
  constructor(documents, store, engine) {
    this.#documents = documents;
    this.#store = store;
    this.#engine = engine;
  }

  /** Stops the reading, and gives back the memory of its worker. */
  cancel() {
    this.#reading.abort();
    this.#engine.restart?.();
    this.preview = null;
    this.#documents.onChange();
  }

  /**
   * Code is a new document. Source, or Triton's .json, joins that or else the one on show.
   * @param {Picked | Promise<Picked>} picking
   */
  open(picking) {
    return this.#read(picking, async (picked, readCode, signal) => {
      const metadata = await metadataAlone(picked);
      const code = metadata ? null : await readCode();
      const texts = code ? [code.text, ...Object.values(code.files)] : [];
      const sources = await sourcesIn(picked, texts);
      const launch = code && (await this.#launchFor(code));
      signal.throwIfAborted();
      const { state } = this.#store;
      if (code && code.file !== null && isSet(state, "otherFiles")) return this.#compareWith(code);
      if (code)
        return this.#show({ ...code, ...(launch && { launch }) }, { ...this.#sourcesFor(texts), ...sources });
      if (isSet({ sources }, "sources"))
        this.#store.set({ sources: { ...state.sources, ...sources }, panel: "sources", maximized: null });
      if (metadata) await this.#attach(metadata, signal);
    });
  }

  /**
   * @param {string} mir It takes the place of the input on show.
   * @param {{ isUndo?: boolean }} [how]
   */
  paste(mir, how) {
    const sources = this.#sourcesFor([mir]);
    const { maximized } = this.#store.state;
    const changes = {
      ...(isSet({ sources }, "sources") && { sources }),
      ...(maximized === "kernels" && { maximized: null }),
    };
    this.#documents.replace({ mir, ...changes }, how);
  }

  /**
   * Takes what the document on show is to be compared with.
   * @param {Picked | Promise<Picked>} picking
   */
  openSecond(picking) {
    const { id } = this.#documents.current;
    return this.#read(picking, async (_, readCode, signal) => {
      const code = await readCode();
      signal.throwIfAborted();
      if (!code) throw new Error("That is source code. Compare takes the compiler's output.");
      if (!code.text.trim()) throw new Error(`${code.name} is empty, so there is nothing to compare with.`);
      if (id === this.#documents.current.id) this.#compareWith(code);
    });
  }

  /** Puts the other side of the comparison in the views. Before and after stay what they are. */
  showOtherSide() {
    const { state } = this.#store;
    const side = state.side === "after" ? "before" : "after";
    const { text, name, launch } = sidesOf(state)[side];
    const { before, after } = state;
    const comparison = { ...asOther(sidesOf(state)[state.side]), side, before, after };
    const file = name !== null && (name in state.files || name in state.otherFiles) ? name : null;
    if (text)
      this.#documents.showKernel(
        /** @type {Partial<State>} */ ({ mir: text, name, launch, file, ...comparison }),
      );
  }

  /**
   * @param {Code} code
   * @param {State["sources"]} sources
   */
  #show({ text: mir, name, launch, place, files, file, kernelCount, opensOnTable, unpaired }, sources) {
    this.#documents.replace({
      mir,
      name,
      maximized: opensOnTable ? "kernels" : null,
      ...(isSet({ launch }, "launch") && { launch }),
      ...(kernelCount > 0 && { launch, file, files: file === null ? {} : files }),
      ...(kernelCount > 1 && place),
      ...(isSet({ sources }, "sources") && { sources }),
    });
    if (!unpaired.length) return;
    const text = `Which .json goes with ${unpaired.join(" and with ")}? Their contents do not tell, so none was used. Open their folders, or choose a kernel and drop its .json on it.`;
    this.#documents.tell({ text, isProblem: true });
  }

  /** @param {Code} code */
  #compareWith({ text, name, launch, files, file, kernelCount }) {
    const { state } = this.#store;
    if (file !== null || (kernelCount > 0 && isSet(state, "files"))) {
      // A single input that is the baseline stays so.
      const baseline =
        !isSet(state, "files") && isSet(state, "otherFiles") ? { before: null, after: null } : NO_COMPARISON;
      return this.#store.set({ ...baseline, otherFiles: files, maximized: "kernels" });
    }
    this.#store.set({ ...NO_COMPARISON, ...asOther({ text, name, launch }), panel: "compare" });
  }

  /**
   * The source that the user has attached and the next code names too. An example's or a link's is not theirs.
   * @param {string[]} texts
   */
  #sourcesFor(texts) {
    const { example, link } = this.#documents.current;
    const given = this.#documents.examples.find(({ id }) => id === example)?.state.sources ?? {};
    const own = Object.entries(this.#store.state.sources).filter(
      ([name, text]) => !link && given[name] !== text,
    );
    const named = sourcesNamedIn(own.length ? texts : []);
    return Object.fromEntries(own.filter(([name]) => named.has(baseName(name))));
  }

  /**
   * The settings in a .json, if it is this text's.
   * @param {string} text
   * @param {string} metadata
   */
  async #launchIn(text, metadata) {
    const kernel = await kernelIn(this.#engine, text).catch(() => undefined);
    if (!kernel || !describes(metadata, kernel)) return null;
    return (
      (await launchOf("kernel", (path) => (path === "kernel.json" ? metadata : null)))?.whatIf.built ?? null
    );
  }

  /** @param {Code} code It has the one chance at a .json that came before it. */
  async #launchFor({ text, kernelCount }) {
    const metadata = this.#metadata;
    this.#metadata = null;
    return metadata && kernelCount === 0 ? this.#launchIn(text, metadata.text) : null;
  }

  /**
   * @param {{ path: string, text: string }} metadata
   * @param {AbortSignal} signal
   */
  async #attach(metadata, signal) {
    const { mir, file, side } = this.#store.state;
    const launch = await this.#launchIn(mir, metadata.text);
    signal.throwIfAborted();
    const { state } = this.#store;
    if (!launch || state.mir !== mir) {
      this.#metadata = metadata;
      const text = `${metadata.path} has the settings of another kernel than the one on show. Open that kernel next, and they go with it.`;
      return this.#documents.tell({ text, isProblem: false });
    }
    const folder = side === "after" && isSet(state, "otherFiles") ? "otherFiles" : "files";
    const beside =
      file === null ? {} : { [folder]: { ...state[folder], [`${stemOf(file)}.json`]: metadata.text } };
    this.#store.set({ launch, ...beside });
  }

  /**
   * @param {Picked | Promise<Picked>} picking
   * @param {(picked: Picked, readCode: () => Promise<Code | null>, signal: AbortSignal) => Promise<void>} use
   */
  async #read(picking, use) {
    const documents = this.#documents;
    this.cancel();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    const onProgress = (/** @type {Progress} */ { found, done, total }) => {
      if (signal.aborted) return;
      const sides = found && { before: found, after: null };
      this.preview = { sides, error: null, isPending: true, done, total };
      documents.onChange();
    };
    try {
      const picked = await picking;
      if (picked.size === 0) throw new Error("That folder is empty.");
      if (documents.message && !documents.current.problem) documents.tell(null);
      await use(picked, () => codeIn(this.#engine, picked, { signal, onProgress }), signal);
    } catch (/** @type {any} */ error) {
      if (!signal.aborted) documents.tell({ text: error.message, isProblem: true, command: error.command });
    }
    if (!signal.aborted) this.cancel();
  }
}
