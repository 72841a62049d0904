// Starts the page.
import { WorkerEngine } from "./engine/worker-engine.js";
import { EXAMPLES } from "./examples/index.js";
import { Share } from "./share/share.js";
import { startWorkbench } from "./workbench/start.js";

const engine = new WorkerEngine(new URL("worker.js", import.meta.url));
const hasEditor = import("./workbench/editor.js").then(Boolean, () => false);
const workbench = await startWorkbench({ engine, examples: EXAMPLES, resumes: true }, "nextuse");
workbench.append(Object.assign(new Share(workbench.desk), { slot: "actions", session: workbench.session }));
workbench.lacksEditor = !(await hasEditor);
workbench.requestUpdate();
