// From the paths on a command line to texts: folders, gzip, code objects, and what Triton leaves beside them.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { wrongCall } from "../api/error.js";
import { chooseFiles, namedFile } from "../api/kernels/files.js";
import { decodeText, mayHoldCode, unzipped } from "../api/text.js";
import { codeObjectsIn } from "./code-objects.js";
import { cannot } from "./failure.js";
import { displayName, readInput } from "./files.js";

/** @import { CodeObject } from "./code-objects.js" */

/** @typedef {{ cpu?: CodeObject["cpu"], text: () => Uint8Array }} Part A text file has one, and a binary any number. */

const UNSEARCHED_FOLDERS = [".git", "node_modules"];

/** @param {string} path */
export function isFolder(path) {
  try {
    return path !== "-" && statSync(path).isDirectory();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

/**
 * Links to folders are not followed, since they may lead in a circle.
 * @param {string} top
 */
function filesUnder(top) {
  const [folders, files] = [[top], /** @type {string[]} */ ([])];
  for (const folder of folders)
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (entry.isDirectory() && !UNSEARCHED_FOLDERS.includes(entry.name)) folders.push(path);
        else if (entry.isFile() || (entry.isSymbolicLink() && !isFolder(path)))
          files.push(path.replaceAll(sep, "/"));
      }
    } catch {
      // As a named file it is reported, and stops nothing.
      files.push(`${folder}/`);
    }
  return files;
}

/**
 * The files that are named, and the best of each folder's.
 * @param {string[]} paths
 */
export function filesOf(paths) {
  const files = paths.flatMap((path) => {
    if (!isFolder(path)) return [namedFile(path)];
    const all = filesUnder(path);
    return [...all.filter((file) => file.endsWith("/")).map(namedFile), ...chooseFiles(all)];
  });
  const seen = new Set();
  return files.filter(({ path }) => !seen.has(path) && seen.add(path));
}

/**
 * Null when there is no such file.
 * @param {string} path
 */
export function textOf(path) {
  const found = [path, `${path}.gz`].find((name) => existsSync(name) && !isFolder(name));
  return found === undefined ? null : decodeText(readInput(found));
}

/** @param {Uint8Array} bytes */
function unzippedIfSound(bytes) {
  try {
    return unzipped(bytes);
  } catch {
    // The API reports it, as it does any other fault in a text.
    return bytes;
  }
}

/**
 * @param {string} path
 * @param {string} [cpu] If a binary has code for it, only that is taken.
 * @returns {Part[]}
 */
export function readParts(path, cpu) {
  const bytes = unzippedIfSound(readInput(path));
  if (!mayHoldCode(bytes)) return [{ text: () => bytes }];
  /** @type {<T>(work: () => T) => T} */
  const naming = (work) => {
    try {
      return work();
    } catch (error) {
      throw cannot(`read '${displayName(path)}'`, error);
    }
  };
  const objects = naming(() => codeObjectsIn(bytes));
  const chosen = objects.filter((object) => cpu && object.cpu === cpu.split(":")[0]);
  return (chosen.length > 0 ? chosen : objects).map((object) => ({
    ...object,
    text: () => naming(object.text),
  }));
}

/** @param {Part[]} parts */
export const cpusOf = (parts) => [...new Set(parts.map(({ cpu }) => cpu))];

/** @param {string} path */
export const noCodeIn = (path) =>
  new Error(
    `'${displayName(path)}' holds no compiled code for an AMD GPU; with -fgpu-rdc, give the linked program`,
  );

/**
 * @param {string} path
 * @param {Part[]} parts
 */
export function wholeText(path, parts) {
  if (parts.length === 0) throw noCodeIn(path);
  if (cpusOf(parts).length > 1)
    throw wrongCall(`'${displayName(path)}' has code for ${cpusOf(parts).join(", ")}; choose one with --cpu`);
  return parts.length === 1 ? parts[0].text() : Buffer.concat(parts.map(({ text }) => text()));
}
