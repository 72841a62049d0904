// From the path at which a compiler found a source file to its path in the repository, which GitHub needs.
import { readFileSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { endingsOf } from "../api/attachments.js";

/** @param {string} path */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The build may have run in another checkout or a container, or on an installed copy of the file.
 * @param {string} recorded
 * @param {string} [source] The files and folders of --source.
 */
export function repositoryPath(recorded, source) {
  const root = process.env.GITHUB_WORKSPACE || ".";
  const told = source?.split(",").flatMap((path) => (isFile(path) ? resolve(path, "..") : path)) ?? [];
  const endings = endingsOf(recorded).filter(Boolean);
  const found = [
    resolve(recorded),
    ...endings.flatMap((end) => [...told, ".", root].map((base) => resolve(base, end))),
  ]
    .filter((path) => !relative(root, path).startsWith(`..${sep}`) && !isAbsolute(relative(root, path)))
    .filter(isFile)
    .find((path) => !isFile(recorded) || readFileSync(path).equals(readFileSync(recorded)));
  return found ? relative(root, found).replaceAll(sep, "/") : null;
}
