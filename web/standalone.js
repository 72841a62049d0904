// Starts the one-file HTML, which wasm/api/standalone.js writes. It has no address to start a worker from.
import { load } from "../wasm/api/index.js";
import { decodeFragment, unpack } from "../wasm/api/permalink.js";
import { createPageEngine } from "./engine/page-engine.js";
import { pageState } from "./share/page-state.js";
import { Session } from "./state/session.js";
import { Store } from "./state/store.js";
import "./workbench/editor.js";
import { restoreTheme } from "./workbench/theme-choice.js";
import { Workbench } from "./workbench/workbench.js";

/** @param {string} id */
const dataIn = (id) => document.getElementById(id)?.textContent ?? "";

restoreTheme();
const { state } = /** @type {{ state: import("../wasm/api/permalink.js").LinkState }} */ (
  decodeFragment(dataIn("state"), Infinity)
);
const engine = createPageEngine(load({ wasm: unpack(dataIn("wasm")) }));
const workbench = new Workbench();
workbench.session = new Session(new Store(pageState(state)), engine, { budgets: true });
document.body.append(workbench);
