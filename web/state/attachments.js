// The files that the core is given beside the input.
import { stemOf } from "../../wasm/api/kernels/files.js";

/** @import { State } from "./store.js" */

/** Of Triton's IR, the best first. */
export const IR_ENDINGS = [".ttir", ".ttir.gz", ".ttgir", ".ttgir.gz"];

/** Enough for both sides of a comparison, and a few steps back. */
const MOST_KEPT = 8;

/**
 * The IR that came with a lone kernel, by that kernel's text. It is no part of the state, so no link can hold it
 * and no other build can be given it.
 * @type {Map<string, string>}
 */
const keptIr = new Map();

/** @type {(files: State["files"], path: string) => string | undefined} */
const irBeside = (files, path) => IR_ENDINGS.map((ending) => files[stemOf(path) + ending]).find(Boolean);

/** @param {{ text: string, name: string, files: State["files"] }} code */
export function keepIr({ text, name, files }) {
  const ir = irBeside(files, name);
  if (ir) keptIr.set(text, ir);
  if (keptIr.size > MOST_KEPT) keptIr.delete([...keptIr.keys()][0]);
}

/** @param {State} state */
export const attachmentsOf = ({ mir, sources, files, file }) => ({
  sources,
  tritonIr: irBeside(files, file ?? "") ?? (keptIr.size ? keptIr.get(mir) : undefined),
});
