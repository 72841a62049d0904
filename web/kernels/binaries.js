// A binary in the page is the figures that it states, as one text for each target. So it is kept in a draft, sent
// in a link and compared like any other input. Its code takes a disassembler, and so the command line.
import { commandForCode } from "../../wasm/api/binaries/binary.js";
import { HEAD_SIZE, isBinary } from "../../wasm/api/binaries/search.js";
import { mayBeBinary } from "../../wasm/api/kernels/files.js";
import { unzipped } from "../../wasm/api/text.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { FileDiagnostic } from "../../wasm/api/types/kernels.js" */

/** @typedef {{ texts: [target: string, figures: string][], diagnostics: FileDiagnostic[] }} Figures */

const FIGURES_NAME = /^(.+) \[([^\]/]+)\]$/;

/** @type {(path: string, target: string) => string} */
export const figuresName = (path, target) => `${path} [${target}]`;

/** @param {string} name The path of a file, or the name of a binary's figures. */
export const pathOf = (name) => FIGURES_NAME.exec(name)?.[1] ?? name;

/**
 * Null for a file that is no binary. The worker reads a file piece by piece, so its size is no limit.
 * @param {Engine} engine
 * @param {string} path
 * @param {Blob} file
 * @returns {Promise<Figures | null>}
 */
export async function figuresIn(engine, path, file) {
  const bytesOf = async (/** @type {Blob} */ blob) => new Uint8Array(await blob.arrayBuffer());
  const packed = path.endsWith(".gz") && mayBeBinary(path) ? unzipped(await bytesOf(file)) : null;
  const head = packed ?? (await bytesOf(file.slice(0, HEAD_SIZE)));
  return isBinary(head) ? engine.call("figures", packed ?? file) : null;
}

/**
 * The command that reads the code of the kernel on show. Null unless that is a binary's.
 * @param {string | null} name The input's.
 * @param {{ name: string, stage: string } | null} kernel
 */
export function commandForBinary(name, kernel) {
  const [, path, target] = FIGURES_NAME.exec(name ?? "") ?? [];
  return path && kernel?.stage === "counts" ? commandForCode(path, { name: kernel.name, cpu: target }) : null;
}
