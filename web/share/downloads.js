// The exports, as files that equal what `nextuse --format` prints.
import { standaloneHtml } from "../../wasm/api/standalone.js";
import { whatIfOf } from "../state/store.js";
import { siteAddress } from "./snippets.js";

/** @import { Session } from "../state/session.js" */
/** @import { Diagnostic } from "../../wasm/api/types/report.js" */
/** @import { LinkState } from "../../wasm/api/permalink.js" */

/** @typedef {{ format: string, label: string, ending: string }} Export */

/** @type {Export[]} */
export const EXPORTS = [
  { format: "html", label: "One-file HTML", ending: "html" },
  { format: "json", label: "JSON", ending: "json" },
  { format: "csv", label: "CSV", ending: "csv" },
  { format: "markdown", label: "Markdown", ending: "md" },
  { format: "dot", label: "DOT", ending: "dot" },
  { format: "svg", label: "SVG", ending: "svg" },
  { format: "llvm-json", label: "LLVM's JSON", ending: "llvm.json" },
  { format: "lit", label: "lit test", ending: "test.mir" },
  { format: "summary", label: "Summary", ending: "summary.txt" },
  { format: "table", label: "Text table", ending: "table.txt" },
];

/** A browser may still be reading the file after the click has returned. */
const KEEP_FILE_MS = 60_000;

/** @param {string} name */
async function siteFile(name) {
  const response = await fetch(siteAddress(name));
  if (!response.ok) throw new Error(`${name} could not be loaded (HTTP ${response.status})`);
  return response;
}

/** @param {LinkState} state */
export async function oneFileHtml(state) {
  const [script, wasm] = await Promise.all([siteFile("standalone.js"), siteFile("nextuse.wasm")]);
  return standaloneHtml(state, {
    script: await script.text(),
    wasm: new Uint8Array(await wasm.arrayBuffer()),
  });
}

/**
 * @param {Session} session
 * @param {string} format
 * @param {boolean} everyFunction
 * @returns {Promise<{ pieces: BlobPart[], diagnostics: Diagnostic[] }>}
 */
export function coreExport({ engine, contents, entry, state }, format, everyFunction) {
  const { model } = state;
  const budget = Object.keys(state.budget).length ? state.budget : undefined;
  const options = { model, ...whatIfOf(state), budget, index: everyFunction ? undefined : entry?.index };
  return engine.call("write", contents?.handle, format, options);
}

/**
 * @param {BlobPart[]} pieces
 * @param {string} stem
 * @param {string} ending
 */
export function saveFile(pieces, stem, ending) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  const download = `${stem.replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 80)}.${ending}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
