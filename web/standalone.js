// Starts the one-file HTML, which wasm/api/standalone.js writes. It has no address to start a worker from.
import { load } from "../wasm/api/index.js";
import { decodeFragment, unpack } from "../wasm/api/permalink.js";
import { digestOf } from "./documents/drafts.js";
import { createPageEngine } from "./engine/page-engine.js";
import { EXAMPLES } from "./examples/index.js";
import { pageState } from "./share/page-state.js";
import "./workbench/editor.js";
import { startWorkbench } from "./workbench/start.js";

/** @param {string} id */
const dataIn = (id) => document.getElementById(id)?.textContent ?? "";

const { state } = /** @type {{ state: import("../wasm/api/permalink.js").LinkState }} */ (
  decodeFragment(dataIn("state"), Infinity)
);
const engine = createPageEngine(load({ wasm: unpack(dataIn("wasm")) }));
const examples = [{ id: "file", title: "The text in this file", state: pageState(state) }, ...EXAMPLES];
// A file that has been written again is another page to the tab, which then shows what is new in it.
startWorkbench({ engine, examples, resumes: false }, `nextuse-${digestOf(dataIn("state"))}`);
