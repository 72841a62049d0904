// Starts the page.
import { WorkerEngine } from "./engine/worker-engine.js";
import { EXAMPLES } from "./examples/index.js";
import { Share } from "./share/share.js";
import { startWorkbench } from "./workbench/start.js";

const [script, wasm] = ["worker.js", "nextuse.wasm"].map((name) => new URL(name, import.meta.url).href);
const starting = startWorkbench(
  { examples: EXAMPLES, resumes: true },
  "nextuse",
  () => new WorkerEngine(script, wasm),
);
const hasEditor = import("./workbench/editor.js").then(Boolean, () => false);
const workbench = await starting;
workbench.append(
  Object.assign(new Share(workbench.documents), { slot: "actions", session: workbench.session }),
);
workbench.lacksEditor = !(await hasEditor);
workbench.requestUpdate();
