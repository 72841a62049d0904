// A binary on disk, with the disassemblers of this machine.
import { dirname, resolve } from "node:path";
import { printDiagnostics } from "./diagnostics.js";
import { MissingTool } from "./failure.js";
import { displayName, openInput } from "./files.js";
import { disassembleAmdgpu, startDisassembly } from "./llvm-tools.js";
import { disassembleCubin } from "./nvidia-tools.js";

/** @import { BinaryHost, ByteSource, FileDiagnostic, NextUse } from "../api/index.js" */

/**
 * @param {NextUse} nextuse
 * @param {string} path
 * @param {ByteSource | Uint8Array} source
 * @param {BinaryHost["onProgress"]} [onProgress]
 */
export const openBinary = (nextuse, path, source, onProgress) =>
  nextuse.binary(source, {
    name: path === "-" ? "FILE" : displayName(path),
    onProgress,
    disassemble({ vendor, bytes }, functions, { mayWait, sourceLines }) {
      try {
        if (vendor === "nvidia") return disassembleCubin(bytes, functions, path);
        return (mayWait ? startDisassembly : disassembleAmdgpu)(bytes, functions, sourceLines);
      } catch (error) {
        if (error instanceof MissingTool) return { missing: error.message };
        throw error;
      }
    },
    openMember(member) {
      try {
        return openInput(resolve(dirname(path), member));
      } catch {
        // It is then named as not read.
        return undefined;
      }
    },
  });

const told = new Set();

/**
 * A missing disassembler is told once in a run, however many files want it.
 * @param {FileDiagnostic[]} diagnostics
 * @param {string} name The file's.
 */
export function tellLackOfCode(diagnostics, name) {
  const news = diagnostics.filter(
    ({ lacksCode, message }) => lacksCode && !told.has(message) && told.add(message),
  );
  printDiagnostics(news, name);
}
