// Files for the benchmarks, in a folder that goes when the process ends.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { toolPath } from "../scripts/lib/tools.js";

export const SCRATCH = mkdtempSync(join(tmpdir(), "nextuse-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/**
 * Gives its path.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function saved(name, content) {
  const path = join(SCRATCH, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** @param {string[]} path Of a gzip file. */
export const unpacked = (...path) => gunzipSync(readFileSync(join(...path)));

/** Triton's attention kernel, with too large a tile for any cap. */
export const ATTENTION = "kernels/attention-spills-past-512";

/**
 * The command that allocates that kernel's registers, which is how one learns without us whether it spills.
 * @param {string} reference
 */
export const allocatorCommand = (reference) => [
  toolPath("llc22"),
  "-start-after=machine-scheduler",
  "-o=-",
  saved("scheduled.mir", unpacked(reference, ATTENTION, "scheduled.mir.gz")),
];
