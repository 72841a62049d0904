// The kernels that each folder has given so far. A compiler leaves one build in several forms, and only what the
// files state can show that: a kernel of one name and target, with the same figures.
import { folderOf } from "./files.js";
import { spillsOf } from "./order.js";

/** @import { Kernel } from "../types/kernels.js" */

/** @typedef {unknown[]} Figures Null where a form does not tell. */
/** @typedef {Map<string, Map<string, Figures>>} Listed By folder and name, each set of figures once. It can be sent to another thread. */

/** @type {(path: string, name: string) => string} */
const keyOf = (path, name) => `${folderOf(path)}\0${name}`;

/**
 * What must be known of a kernel: how many registers it was given, or where that is not told, all that we count.
 * @param {Kernel} kernel
 */
function registersOf({ used, stage, pass, peaks, spills }) {
  const count = stage === "virtual" ? null : (used?.vgpr ?? used?.gpr ?? null);
  if (count === null) return JSON.stringify([stage, pass, peaks, spills]);
  // AGPRs follow the VGPRs at a multiple of four, and a binary tells only where they start.
  return used?.agpr ? Math.ceil(count / 4) * 4 : count;
}

/**
 * @param {Kernel} kernel
 * @returns {Figures}
 */
function figuresOf(kernel) {
  const { used, basis, whole, cpu, targetId, scratch, lds, workgroup, waves } = kernel;
  // Forms count spills in different ways, but agree on whether there are any, and on the compiler's count.
  const hasSpills = spillsOf(kernel)
    ? true
    : basis.spills === "read" && spillsOf(kernel) === 0
      ? false
      : null;
  const spills = [hasSpills, kernel.statedStores];
  const others = [used?.agpr, used?.sgpr, ...spills, whole, cpu, targetId, scratch, lds, workgroup, waves];
  return [registersOf(kernel), ...others.map((figure) => figure ?? null)];
}

/** @type {(a: Figures, b: Figures) => boolean} */
const agree = (a, b) => a.every((figure, i) => figure === b[i] || figure === null || b[i] === null);

/**
 * For two readings of a binary's kernel, of which one may be from its figures alone.
 * @type {(a: Kernel, b: Kernel) => boolean}
 */
export const isSameBuild = (a, b) => agree([...figuresOf(a), spillsOf(a)], [...figuresOf(b), spillsOf(b)]);

/**
 * @param {Listed} listed
 * @param {string} path
 * @param {Kernel} kernel
 */
export function addListed(listed, path, kernel) {
  const key = keyOf(path, kernel.name);
  const builds = listed.get(key) ?? new Map();
  const figures = figuresOf(kernel);
  listed.set(key, builds.set(JSON.stringify(figures), figures));
}

/**
 * @param {Listed} listed
 * @param {string} path
 * @param {Kernel} kernel
 */
export function isListed(listed, path, kernel) {
  const figures = figuresOf(kernel);
  const builds = listed.get(keyOf(path, kernel.name)) ?? new Map();
  return builds.has(JSON.stringify(figures)) || [...builds.values()].some((other) => agree(figures, other));
}

/** @type {(listed: Listed, path: string, name: string) => boolean} */
export const hasNamed = (listed, path, name) => listed.has(keyOf(path, name));
