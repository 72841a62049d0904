// From the paths on a command line to texts: folders, gzip, code objects, and what Triton leaves beside them.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { noKernelErrors } from "../api/binaries/binary.js";
import { Range } from "../api/binaries/range.js";
import { HEAD_SIZE, isBinary } from "../api/binaries/search.js";
import { isFor } from "../api/binaries/targets.js";
import { NextUseError, wrongCall } from "../api/error.js";
import {
  chooseFiles,
  folderOf,
  isBeingWritten,
  namedFile,
  SNIFFED_BYTES,
  startsAsListing,
} from "../api/kernels/files.js";
import { decodeText, unzipped } from "../api/text.js";
import { openBinary, tellLackOfCode } from "./binaries.js";
import { displayName, openInput, readInput } from "./files.js";

/** @import { BinaryOptions, ByteSource, NextUse } from "../api/index.js" */
/** @import { ChosenFile } from "../api/kernels/files.js" */

/**
 * A text file has one, and a binary one for each code object.
 * @typedef {{ cpu?: string, text: () => Uint8Array }} Part
 */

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
  const linking = new Set();
  for (const folder of folders)
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (isBeingWritten(entry.name)) continue;
        if (entry.isDirectory() && !UNSEARCHED_FOLDERS.includes(entry.name)) folders.push(path);
        else if (entry.isFile() || (entry.isSymbolicLink() && !isFolder(path)))
          files.push(path.replaceAll(sep, "/"));
        if (entry.isSymbolicLink()) linking.add(folderOf(path.replaceAll(sep, "/")));
      }
    } catch {
      // As a named file it is reported, and stops nothing.
      files.push(`${folder}/`);
    }
  return { files, linking };
}

/**
 * A library has several names in its folder, and is read under one.
 * @param {ChosenFile[]} files
 * @param {Set<string>} linking The folders that have links.
 */
function withoutAliases(files, linking) {
  const seen = new Set();
  return files.filter(({ path }) => {
    if (!linking.has(folderOf(path)) || !existsSync(path)) return true;
    const key = `${folderOf(path)}\0${realpathSync(path)}`;
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * The files that are named, and those of each folder that may hold a kernel.
 * @param {string[]} paths
 */
export function filesOf(paths) {
  const files = paths.flatMap((path) => {
    if (!isFolder(path)) return [namedFile(path)];
    const { files: all, linking } = filesUnder(path);
    const unsearched = all.filter((file) => file.endsWith("/")).map(namedFile);
    return [...unsearched, ...withoutAliases(chooseFiles(all), linking)];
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
 * An object may also be bitcode or another system's, or have lost its signature.
 * @param {string} path
 * @param {Uint8Array} head
 */
const holdsCode = (path, head) =>
  isBinary(head) || (/\.(o|obj|a|so|hipfb|fatbin)$/.test(path) && head.includes(0));

/**
 * By its first bytes. One that cannot be read may be, and reading it will say what is wrong. A link to nothing is not.
 * @param {string} path
 */
export function mayHoldCode(path) {
  try {
    if (!statSync(path).isFile()) return false;
    const head = new Range(openInput(path)).bytes(0, SNIFFED_BYTES);
    return isBinary(head) || startsAsListing(head);
  } catch (/** @type {any} */ error) {
    return error.code !== "ENOENT";
  }
}

/**
 * A binary stays on disk, unless it is gzipped.
 * @param {string} path
 * @returns {{ text: Uint8Array, binary?: undefined } | { text?: undefined, binary: ByteSource | Uint8Array }}
 */
export function contentOf(path) {
  const source = openInput(path);
  if (holdsCode(path, new Range(source).bytes(0, HEAD_SIZE))) return { binary: source };
  const bytes = unzippedIfSound(source.read(0, source.size));
  return isBinary(bytes) ? { binary: bytes } : { text: bytes };
}

/**
 * Whether it is a binary that one summary cannot answer for: it has several code objects, or a damaged one.
 * @param {NextUse} nextuse
 * @param {string} path
 * @param {BinaryOptions} options
 * @param {ReturnType<typeof contentOf>} content
 */
export function needsTable(nextuse, path, options, { binary }) {
  if (!binary) return false;
  const [first, second] = openBinary(nextuse, path, binary).codeObjects(options);
  return Boolean(second) || (first !== undefined && "severity" in first);
}

/**
 * The texts of a file. A binary's have all their code, unless `function` names one or `all` is false.
 * @param {NextUse} nextuse
 * @param {string} path
 * @param {BinaryOptions} [options]
 * @param {ReturnType<typeof contentOf>} [content] If it has been read.
 * @param {boolean} [isSurveyed] What is wrong with it has been told, so its sound code objects are enough.
 * @returns {Part[]}
 */
export function readParts(nextuse, path, options = {}, content = contentOf(path), isSurveyed = false) {
  const { text, binary: source } = content;
  if (!source) return [{ text: () => text }];
  const binary = openBinary(nextuse, path, source);
  const found = [...binary.codeObjects(options)];
  const objects = found.filter((item) => "target" in item);
  const faults = found.filter((item) => "severity" in item);
  /** @type {(message: string) => Error} */
  const failure = (message) => new NextUseError("input", `'${displayName(path)}': ${message}`);
  if ((faults.length > 0 && !isSurveyed) || objects.length === 0)
    throw failure(noKernelErrors(faults, options.function)[0].message);

  // To give a file of one kernel is to ask for that kernel.
  const isOne = objects.flatMap(({ functions }) => functions.filter(({ isKernel }) => isKernel)).length === 1;
  return objects.map((object) => ({
    cpu: object.target,
    text() {
      const { text, diagnostics } = binary.textOf(object, {
        ...options,
        all: isOne || (options.all ?? true),
      });
      const error = diagnostics.find(({ severity, unread }) => severity === "error" || unread);
      if (error) throw failure(error.message);
      tellLackOfCode(diagnostics, displayName(path));
      return text;
    },
  }));
}

/** @param {Part[]} parts */
export const cpusOf = (parts) => [...new Set(parts.map(({ cpu }) => cpu))];

/**
 * @param {string} path
 * @param {Part[]} parts
 */
export function wholeText(path, parts) {
  const targets = cpusOf(parts).map(String);
  if (!targets.every((a) => targets.every((b) => isFor(a, b) || isFor(b, a))))
    throw wrongCall(`'${displayName(path)}' has code for ${targets.join(", ")}; choose one with --cpu`);
  return parts.length === 1 ? parts[0].text() : Buffer.concat(parts.map(({ text }) => text()));
}
