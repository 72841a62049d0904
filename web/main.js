// Starts the page.
import { WorkerEngine } from "./engine/worker-engine.js";
import { EXAMPLES } from "./examples/index.js";
import { attachSharing } from "./share/attach.js";
import { Session } from "./state/session.js";
import { Store } from "./state/store.js";
import { restoreTheme } from "./workbench/theme-choice.js";
import { Workbench } from "./workbench/workbench.js";

restoreTheme();
const engine = new WorkerEngine(new URL("worker.js", import.meta.url));
import("./workbench/editor.js");

const workbench = new Workbench();
const draft = await workbench.drafts.restore();
if (draft) workbench.adopt(draft);
const store = new Store(draft ? { mir: draft.text } : EXAMPLES[0].state);
workbench.session = new Session(store, engine, { budgets: true });
attachSharing(workbench);
document.body.append(workbench);
