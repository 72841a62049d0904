// The files that the user picks or drops.
import { stemOf } from "../../wasm/api/kernels/files.js";

/** @typedef {Map<string, Blob>} Picked By path, which has a "/" for a file in a folder. */

export const UNSEARCHED_FOLDERS = [".git", "node_modules"];

/**
 * Files of one name can come from several folders, as from a list of search results. The second is "attn (2).json".
 * @param {Picked} picked
 * @param {string} path
 * @param {Blob} file
 */
function add(picked, path, file) {
  const stem = stemOf(path);
  let name = path;
  for (let count = 2; picked.has(name); count++) name = `${stem} (${count})${path.slice(stem.length)}`;
  picked.set(name, file);
}

/** @param {string} path */
export const pickedStemOf = (path) => stemOf(path).replace(/ \(\d+\)$/, "");

/**
 * Empties the input, since choosing the same file again, rebuilt, would be no change.
 * @param {HTMLInputElement} input
 */
export function pickedIn(input) {
  /** @type {Picked} */
  const picked = new Map();
  for (const file of input.files ?? []) add(picked, file.webkitRelativePath || file.name, file);
  input.value = "";
  return picked;
}

/**
 * @param {DataTransfer} transfer It is emptied when its event ends, so this must be called at once.
 * @returns {Promise<Picked>}
 */
export async function dropped({ items }) {
  /** @type {Picked} */
  const picked = new Map();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) add(picked, file.name, file);
  }
  for (const entry of entries) {
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      // One that has gone meanwhile, or is a broken link, is as good as not there.
      await new Promise((done) => file.file((blob) => done(picked.set(entry.fullPath.slice(1), blob)), done));
    } else if (!UNSEARCHED_FOLDERS.includes(entry.name)) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length; batch = await next()) entries.push(...batch);
    }
  }
  return picked;
}
