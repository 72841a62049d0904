// Starts the one-file HTML, which wasm/api/standalone.js writes.
import { decodeFragment, unpack } from "../wasm/api/permalink.js";
import { digestOf } from "./documents/drafts.js";
import { WorkerEngine } from "./engine/worker-engine.js";
import { EXAMPLES } from "./examples/index.js";
import { pageState } from "./share/page-state.js";
import "./workbench/editor.js";
import { startWorkbench } from "./workbench/start.js";

/** @param {string} id */
const dataIn = (id) => document.getElementById(id)?.textContent ?? "";

const { state } = /** @type {{ state: import("../wasm/api/permalink.js").LinkState }} */ (
  decodeFragment(dataIn("state"), Infinity)
);
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
const wasm = unpack(dataIn("wasm"));
const examples = [{ id: "file", title: "The text in this file", state: pageState(state) }, ...EXAMPLES];
// A file that has been written again is another page to the tab, which then shows what is new in it.
const name = `nextuse-${digestOf(dataIn("state"))}`;
startWorkbench({ examples, resumes: false }, name, () => new WorkerEngine(script, wasm));
