import { Desk } from "../documents/desk.js";
import { Drafts } from "../documents/drafts.js";
import { Tab } from "../documents/tab.js";
import { fetchText } from "../share/fetch-text.js";
import { Session } from "../state/session.js";
import { Store } from "../state/store.js";
import { restoreTheme } from "./theme-choice.js";
import { Workbench } from "./workbench.js";

/**
 * Puts the workbench on the page.
 * @param {Pick<import("../documents/desk.js").Surroundings, "engine" | "examples" | "resumes">} given
 * @param {string} name Under which the tab remembers this page.
 */
export async function startWorkbench(given, name) {
  restoreTheme();
  const drafts = new Drafts(window);
  const otherTabs = new BroadcastChannel("nextuse.drafts");
  drafts.onWrite = () => otherTabs.postMessage(null);
  otherTabs.onmessage = () => drafts.refresh();

  const store = new Store();
  const desk = new Desk({ ...given, store, drafts, tab: new Tab(window, name), fetchText });
  await desk.start();
  const workbench = new Workbench(desk);
  workbench.session = new Session(store, given.engine, { prepare: () => desk.prepare() });
  return document.body.appendChild(workbench);
}
