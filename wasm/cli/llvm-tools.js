// Finding and running LLVM's programs.
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { MOST_MEGABYTES } from "../api/text.js";

/** @typedef {"llvm-objdump" | "llvm-readelf" | "clang-offload-bundler"} Tool */

/** It takes milliseconds to load, and most runs start no program. */
const childProcess = () => process.getBuiltinModule("node:child_process");

/** @type {Map<Tool, string>} */
const found = new Map();

/** @param {string} folder */
function namesIn(folder) {
  try {
    return readdirSync(folder);
  } catch {
    // PATH often names folders that are not there.
    return [];
  }
}

function searchedFolders() {
  const { PATH = "", ROCM_PATH, HIP_PATH } = process.env;
  const installed = namesIn("/opt").flatMap((name) => (/^rocm(-|$)/.test(name) ? join("/opt", name) : []));
  const rocms = [ROCM_PATH ?? [], HIP_PATH ?? [], installed].flat();
  const inRocm = rocms.flatMap((rocm) =>
    ["llvm/bin", "lib/llvm/bin", "bin"].map((folder) => join(rocm, folder)),
  );
  return [...new Set([...PATH.split(delimiter), ...inRocm])].filter(Boolean);
}

/** @param {string} path */
function versionOf(path) {
  const printed = childProcess().spawnSync(path, ["--version"], { encoding: "utf8" }).stdout;
  return Number(/version (\d+)/.exec(printed ?? "")?.[1] ?? 0);
}

/**
 * The newest, and not the first on PATH: a system's own LLVM is often older than the GPU.
 * @param {Tool} tool
 */
function newest(tool) {
  const name = new RegExp(`^${tool}(?:-(\\d+))?(?:\\.exe)?$`);
  const candidates = searchedFolders().flatMap((folder) =>
    namesIn(folder).flatMap((file) => {
      const match = name.exec(file);
      return match
        ? { path: join(folder, file), version: Number(match[1] ?? versionOf(join(folder, file))) }
        : [];
    }),
  );
  if (candidates.length === 0)
    throw new Error(
      `it takes ${tool}, which is not on PATH or in ROCm's folder; install LLVM or ROCm, or set ROCM_PATH`,
    );
  return candidates.sort((a, b) => b.version - a.version)[0].path;
}

/**
 * Gives what it prints.
 * @param {Tool} tool
 * @param {string[]} args
 * @param {{ input?: Uint8Array, cwd?: string }} options
 */
export function runTool(tool, args, options) {
  const path = found.get(tool) ?? newest(tool);
  found.set(tool, path);
  const { status, signal, error, stdout, stderr } = childProcess().spawnSync(path, args, {
    ...options,
    maxBuffer: MOST_MEGABYTES * 1e6,
  });
  if (status === 0) return stdout;
  const reason = /error: (.*)/.exec(String(stderr))?.[1] ?? error?.message ?? signal ?? `status ${status}`;
  throw new Error(`${path} failed (${reason}); the file is damaged, or for a newer GPU than this LLVM knows`);
}
