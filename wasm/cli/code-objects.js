// AMDGPU code objects, alone or inside a host's object, library or program, as text that the core reads.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMPRESSED_BUNDLE, ELF } from "../api/text.js";
import { runTool } from "./llvm-tools.js";

/** @typedef {{ cpu: string | undefined, text: () => Buffer }} CodeObject */

/** Where the fields of a 64-bit ELF header are. */
const HEADER = { machine: 18, sectionTable: 40, size: 52, sectionSize: 58, sectionCount: 60, end: 64 };
const EM_AMDGPU = 224;

/**
 * The rest of the bytes from each place that has the signature.
 * @param {Buffer} bytes
 * @param {string} signature
 */
function* tails(bytes, signature) {
  for (
    let at = bytes.indexOf(signature, 0, "latin1");
    at >= 0;
    at = bytes.indexOf(signature, at + 1, "latin1")
  )
    if (at + HEADER.end <= bytes.length) yield bytes.subarray(at);
}

/**
 * Archives and every version of HIP's bundles keep a code object whole, so its own header finds it.
 * `llvm-objdump --offloading` does this only from LLVM 21 on, and not for a bare bundle.
 * @param {Buffer} bytes
 */
function plainObjects(bytes) {
  return [...tails(bytes, ELF)]
    .filter(
      (tail) =>
        tail.readUInt16LE(HEADER.machine) === EM_AMDGPU && tail.readUInt16LE(HEADER.size) === HEADER.end,
    )
    .map((tail) => {
      // LLVM writes the table of sections last.
      const table = tail.readUInt16LE(HEADER.sectionSize) * tail.readUInt16LE(HEADER.sectionCount);
      const end = Number(tail.readBigUInt64LE(HEADER.sectionTable)) + table;
      if (end > tail.length) throw new Error("its code object is cut off");
      return tail.length === bytes.length ? tail : tail.subarray(0, end);
    });
}

/**
 * Those that --offload-compress packed. The header has its version, its method, and from version 2 its size.
 * @param {Buffer} bytes
 */
function compressedObjects(bytes) {
  const bundles = [...tails(bytes, COMPRESSED_BUNDLE)].filter(
    (tail) => tail.readUInt16LE(4) <= 3 && tail.readUInt16LE(6) <= 1 && tail[4] > 0,
  );
  return bundles.flatMap((tail) => {
    const cwd = mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "nextuse-"));
    try {
      writeFileSync(join(cwd, "bundle"), tail[4] === 1 ? tail : tail.subarray(0, tail.readUInt32LE(8)));
      const bundler = (/** @type {string[]} */ ...args) =>
        runTool("clang-offload-bundler", ["--type=o", "--input=bundle", ...args], { cwd });
      const targets = String(bundler("--list")).match(/^hip.*amdgcn\S*/gm) ?? [];
      return targets.sort().flatMap((target) => {
        bundler("--unbundle", `--targets=${target}`, "--output=object");
        return plainObjects(readFileSync(join(cwd, "object")));
      });
    } finally {
      rmSync(cwd, { recursive: true });
    }
  });
}

/**
 * Each one's text is its disassembly and then its metadata, which has the CPU and the compiler's counts.
 * @param {Uint8Array} file
 * @returns {CodeObject[]}
 */
export function codeObjectsIn(file) {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  return [...plainObjects(bytes), ...compressedObjects(bytes)].map((input) => {
    const notes = runTool("llvm-readelf", ["--file-header", "--notes", "-"], { input });
    return {
      cpu: /Flags:.*?, (gfx[\w-]+)/.exec(String(notes))?.[1],
      text: () => Buffer.concat([runTool("llvm-objdump", ["-d", "-l", "-"], { input }), notes]),
    };
  });
}
