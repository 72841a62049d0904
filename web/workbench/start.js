import { DocumentManager } from "../documents/document-manager.js";
import { Drafts } from "../documents/drafts.js";
import { Tab } from "../documents/tab.js";
import { fetchText } from "../share/fetch-text.js";
import { Session } from "../state/session.js";
import { Store } from "../state/store.js";
import { firstToShow } from "./first-function.js";
import { restoreTheme } from "./theme-choice.js";
import { warmUp } from "./warm-up.js";
import { Workbench } from "./workbench.js";

/**
 * Puts the workbench on the page.
 * @param {Pick<import("../documents/document-manager.js").Surroundings, "examples" | "resumes">} given
 * @param {string} name Under which the tab remembers this page.
 * @param {() => import("../engine/worker-engine.js").WorkerEngine} newEngine
 */
export async function startWorkbench(given, name, newEngine) {
  const engine = newEngine();
  engine.start();
  restoreTheme();
  const drafts = new Drafts(window);
  const otherTabs = new BroadcastChannel("nextuse.drafts");
  drafts.onWrite = () => otherTabs.postMessage(null);
  otherTabs.onmessage = () => drafts.refresh();

  const store = new Store();
  const documents = new DocumentManager({
    ...given,
    engine,
    store,
    drafts,
    tab: new Tab(window, name),
    fetchText,
  });
  await documents.start();
  const workbench = new Workbench(documents, store, newEngine);
  workbench.session = new Session(store, engine, {
    prepare: () => documents.prepare(),
    async choose(contents) {
      const { current } = documents;
      // A link that names no function was sent on its first.
      const start = current.link ? null : await firstToShow(engine, contents, store.state);
      const { mir, function: chosen } = store.state;
      if (start && current === documents.current && mir === contents.text && chosen === null)
        documents.settle(start);
    },
  });
  const { current: first } = documents;
  // A failure here is the worker's end, which the session reports.
  warmUp(engine, () => documents.current === first && !first.isDraft && !first.link).catch(() => {});
  return document.body.appendChild(workbench);
}
