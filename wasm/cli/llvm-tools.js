// Finding and running LLVM's disassembler.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { MOST_MEGABYTES } from "../api/text.js";
import { MissingTool } from "./failure.js";

/** It takes milliseconds to load, and most runs start no program. */
const childProcess = () => process.getBuiltinModule("node:child_process");

/** @type {string | null | undefined} Undefined until it is looked for. */
let objdump;
/** Windows takes no longer command. */
const LONGEST_ARGUMENT = 30_000;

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

/** The newest, and not the first on PATH: a system's own LLVM is often older than the GPU. */
function newestObjdump() {
  const candidates = searchedFolders().flatMap((folder) =>
    namesIn(folder).flatMap((file) => {
      const match = /^llvm-objdump(?:-(\d+))?(?:\.exe)?$/.exec(file);
      return match
        ? { path: join(folder, file), version: Number(match[1] ?? versionOf(join(folder, file))) }
        : [];
    }),
  );
  return candidates.sort((a, b) => b.version - a.version)[0]?.path ?? null;
}

/**
 * @param {Uint8Array} input
 * @param {string[]} args
 */
function runObjdump(input, ...args) {
  if (objdump === undefined) objdump = newestObjdump();
  if (!objdump)
    throw new MissingTool(
      "it takes llvm-objdump, which is not on PATH or in ROCm's folder; install LLVM or ROCm, or set ROCM_PATH",
    );
  const { status, signal, error, stdout, stderr } = childProcess().spawnSync(
    objdump,
    ["-d", "-l", ...args, "-"],
    {
      input,
      maxBuffer: MOST_MEGABYTES * 1e6,
    },
  );
  if (status === 0) return stdout;
  const reason = /error: (.*)/.exec(String(stderr))?.[1] ?? error?.message ?? signal ?? `status ${status}`;
  throw new Error(
    `${objdump} failed (${reason}); the file is damaged, or for a newer GPU than this LLVM knows`,
  );
}

/**
 * @param {Uint8Array} codeObject
 * @param {{ name: string }[] | null} functions Null for all.
 */
export function disassembleAmdgpu(codeObject, functions) {
  if (!functions) return runObjdump(codeObject);
  const choice = `--disassemble-symbols=${functions.map(({ name }) => name).join(",")}`;
  if (choice.length <= LONGEST_ARGUMENT) return runObjdump(codeObject, choice);
  const folder = mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "nextuse-"));
  try {
    writeFileSync(join(folder, "arguments"), `"${choice}"`);
    return runObjdump(codeObject, `@${join(folder, "arguments")}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
