// Finding the files that a script works on.
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./run.js";

/**
 * The files with such a name among the paths, and in the folders among them.
 * @param {string[]} paths Relative to the project's folder.
 * @param {RegExp} name
 */
export function filesUnder(paths, name) {
  return paths
    .map((path) => resolve(ROOT, path))
    .flatMap((path) =>
      statSync(path).isDirectory()
        ? readdirSync(path, { recursive: true, encoding: "utf8" }).map((file) => join(path, file))
        : path,
    )
    .filter((path) => name.test(path))
    .sort();
}

/** @param {string[]} paths With none, all of the project's. */
export function cFiles(paths) {
  return filesUnder(paths.length > 0 ? paths : ["core", "wasm", "tests/native"], /\.[ch]$/);
}
