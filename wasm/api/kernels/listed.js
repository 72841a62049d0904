// The kernels that each folder has given so far. A compiler leaves one build in several forms, and only what the
// files state can show that: a kernel of one name and target, with the same figures.
import { folderOf } from "./files.js";

/** @import { Kernel } from "../types/kernels.js" */

/** @typedef {unknown[]} Figures Null where a form does not tell. */
/** @typedef {Map<string, Figures[]>} Listed By folder and name. It can be sent to another thread. */

/** @type {(path: string, name: string) => string} */
const keyOf = (path, name) => `${folderOf(path)}\0${name}`;

/**
 * The first is what must be known: the compiler's count of registers, or where it gives none, all that we count.
 * @param {Kernel} kernel
 * @returns {Figures}
 */
function figuresOf({ used, peaks, spills, pass, cpu, targetId, scratch, lds, workgroup, whole, stage }) {
  const isCounted = stage !== "virtual" && Object.values(used ?? {}).some((count) => count !== null);
  const registers = JSON.stringify(isCounted ? used : [stage, pass, peaks, spills]);
  return [registers, whole, cpu, targetId ?? null, scratch, lds, workgroup];
}

/**
 * @param {Listed} listed
 * @param {string} path
 * @param {Kernel} kernel
 */
export function addListed(listed, path, kernel) {
  const key = keyOf(path, kernel.name);
  listed.get(key)?.push(figuresOf(kernel)) ?? listed.set(key, [figuresOf(kernel)]);
}

/**
 * @param {Listed} listed
 * @param {string} path
 * @param {Kernel} kernel
 */
export function isListed(listed, path, kernel) {
  const figures = figuresOf(kernel);
  const agrees = (/** @type {Figures} */ other) =>
    figures.every((figure, i) => figure === other[i] || figure === null || other[i] === null);
  return listed.get(keyOf(path, kernel.name))?.some(agrees) ?? false;
}

/** @type {(listed: Listed, path: string, name: string) => boolean} */
export const hasNamed = (listed, path, name) => listed.has(keyOf(path, name));
