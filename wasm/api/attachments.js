// The files that an input was compiled from, as the core asks for them.
import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { diagnostic, wrongCall } from "./error.js";
import { stemOf } from "./kernels/files.js";
import { describe, optionsObject, warnOfOthers } from "./options.js";
import { decodeText } from "./text.js";

/** @import { Diagnostic } from "./types/report.js" */

/** @typedef {string | Uint8Array} FileText */

/**
 * A source file as the compiler recorded it.
 * @typedef {object} WantedSource
 * @property {string} path
 * @property {string | null} md5 In hexadecimal.
 */

/**
 * @typedef {object} Attachments
 * @property {Record<string, FileText> | ((wanted: WantedSource) => FileText | null | undefined)} [sources] By
 *   name, of which the end of a path is enough; or a function that finds them.
 * @property {FileText | null} [tritonIr] The .ttir or .ttgir of a cache entry, which names the variables.
 */

/** As NuFileKind has them. */
export const FILE_KINDS = /** @type {const} */ (["source", "tritonIr"]);

/** @param {FileText} text */
const bytesOf = (text) => (typeof text === "string" ? new TextEncoder().encode(text) : text);

/**
 * Whether nothing shows that this is another text than the one that was compiled.
 * @param {WantedSource} wanted
 * @param {FileText} text
 */
export function matchesChecksum(wanted, text) {
  const recorded = wanted.md5?.toLowerCase().padStart(32, "0");
  // Decoding a file drops its byte-order mark, which the compiler counted.
  const forms = typeof text === "string" ? [text, `\ufeff${text}`] : [text];
  return !recorded || forms.some((form) => bytesToHex(md5(bytesOf(form))) === recorded);
}

/**
 * "a/b/k.py" may lie in another checkout as "b/k.py" or "k.py". The longest comes first.
 * @param {string} path
 */
export const endingsOf = (path) => path.split(/[\\/]/).map((_, i, parts) => parts.slice(i).join("/"));

/**
 * The IR beside a file of Triton's cache. Gluon kernels have no .ttir.
 * @param {string} path
 * @param {(path: string) => Promise<string | null> | string | null} textOf Gives null for a file that is not there.
 */
export const tritonIrBeside = async (path, textOf) =>
  (await textOf(`${stemOf(path)}.ttir`)) ?? (await textOf(`${stemOf(path)}.ttgir`));

/**
 * Those whose names share the most of the path come first.
 * @param {Record<string, FileText>} sources
 * @param {WantedSource} wanted
 */
function sourceAmong(sources, wanted) {
  const names = endingsOf(wanted.path).flatMap((ending) =>
    Object.keys(sources).filter((name) => endingsOf(name).includes(ending)),
  );
  return sources[names.find((name) => matchesChecksum(wanted, sources[name])) ?? names[0]];
}

/** @param {unknown} text */
const isFileText = (text) => typeof text === "string" || text instanceof Uint8Array;

export class AttachedFiles {
  #sources;
  #tritonIr;

  /** @param {Attachments} [attachments] */
  constructor(attachments) {
    const read = optionsObject(attachments);
    /** @type {Attachments} */
    const { sources = {}, tritonIr = "" } = read;
    if (Object(sources) !== sources)
      throw wrongCall(`sources must be an object or a function, not ${describe(sources)}`);
    for (const text of [tritonIr, ...Object.values(sources)])
      if (!isFileText(text))
        throw wrongCall(`an attached file must be a string or bytes, not ${describe(text)}`);
    this.#sources = sources;
    this.#tritonIr = tritonIr;
    /** @readonly */
    this.warnings = warnOfOthers(read, ["sources", "tritonIr"]);
  }

  /**
   * Empty when there is no such file.
   * @param {typeof FILE_KINDS[number]} kind
   * @param {WantedSource} wanted
   * @param {(item: Diagnostic) => void} diagnose
   */
  read(kind, wanted, diagnose) {
    const text = kind === "source" ? this.#source(wanted, diagnose) : this.#tritonIr;
    return bytesOf(typeof text === "string" ? text : decodeText(text ?? new Uint8Array()));
  }

  /**
   * @param {WantedSource} wanted
   * @param {(item: Diagnostic) => void} diagnose
   */
  #source(wanted, diagnose) {
    const sources = this.#sources;
    const text = typeof sources === "function" ? sources(wanted) : sourceAmong(sources, wanted);
    if (!text || matchesChecksum(wanted, text)) return text;
    diagnose(diagnostic("note", `'${wanted.path}' changed after this was compiled, so it is not quoted`));
    return null;
  }
}
