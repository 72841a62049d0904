import { codeIn, sourcesIn } from "../kernels/intake.js";
import { isSet } from "../state/store.js";

/** @import { DocumentManager } from "../documents/document-manager.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Code, Picked } from "../kernels/intake.js" */
/** @import { Progress } from "../kernels/survey.js" */
/** @import { Surveyor } from "../kernels/surveyor.js" */
/** @import { Store } from "../state/store.js" */

/** Reads what the user picks or drops, and opens it as a document. */
export class Opener {
  /** @type {Surveyor["progress"] | null} The first rows of a folder, while the rest are measured. */
  preview = null;
  #reading = new AbortController();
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
   * Code is a new document. Source joins that, or else the one on show.
   * @param {Picked | Promise<Picked>} picking
   */
  open(picking) {
    return this.#read(picking, (code, sources) => {
      const { state } = this.#store;
      if (!code)
        return this.#store.set({
          sources: { ...state.sources, ...sources },
          panel: "sources",
          maximized: null,
        });
      const { text: mir, launch, place, files, file, kernelCount } = code;
      this.#documents.replace({
        mir,
        maximized: kernelCount > 1 ? "kernels" : null,
        ...(kernelCount > 0 && { launch, file, files: file === null ? {} : files }),
        ...(kernelCount > 1 && place),
        ...(isSet({ sources }, "sources") && { sources }),
      });
    });
  }

  /**
   * Takes what the document on show is to be compared with.
   * @param {Picked | Promise<Picked>} picked
   */
  openSecond(picked) {
    const { id } = this.#documents.current;
    return this.#read(picked, (code) => {
      if (!code) throw new Error("That is source code. Compare takes the compiler's output.");
      if (id !== this.#documents.current.id) return;
      const { text, launch, files, file, kernelCount } = code;
      const isMany = file !== null || (kernelCount > 0 && isSet(this.#store.state, "files"));
      this.#store.set({
        before: null,
        after: null,
        ...(isMany
          ? { otherFiles: files, other: null, otherLaunch: {}, maximized: "kernels" }
          : { otherFiles: {}, other: text, otherLaunch: launch }),
      });
    });
  }

  /**
   * @param {Picked | Promise<Picked>} picking
   * @param {(code: Code | null, sources: Record<string, string>) => void} use
   */
  async #read(picking, use) {
    const documents = this.#documents;
    this.cancel();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    const onProgress = (/** @type {Progress} */ { found, done, total }) => {
      if (signal.aborted) return;
      this.preview = { sides: { before: found, after: null }, error: null, isPending: true, done, total };
      documents.onChange();
    };
    try {
      const picked = await picking;
      if (picked.size === 0) throw new Error("That folder is empty.");
      const [code, sources] = [
        await codeIn(this.#engine, picked, { signal, onProgress }),
        await sourcesIn(picked),
      ];
      if (signal.aborted) return;
      if (documents.message && !documents.current.problem) documents.tell(null);
      use(code, sources);
    } catch (/** @type {any} */ error) {
      if (!signal.aborted) documents.tell({ text: error.message, isProblem: true, command: error.command });
    }
    if (!signal.aborted) this.cancel();
  }
}
