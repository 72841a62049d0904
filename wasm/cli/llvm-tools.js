// Finding and running LLVM's disassembler.
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { MissingTool } from "./failure.js";
import { readInput } from "./files.js";

/** It takes milliseconds to load, and most runs start no program. */
const childProcess = () => process.getBuiltinModule("node:child_process");

/** @type {string | null | undefined} Undefined until it is looked for. */
let objdump;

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

/**
 * Its path mostly tells, and to ask it takes as long as a small job.
 * @param {string} path
 */
function versionOf(path) {
  const named = /llvm-(?:objdump-)?(\d+)(?:\/bin\/llvm-objdump)?$/.exec(realpathSync(path));
  const asked = () => childProcess().spawnSync(path, ["--version"], { encoding: "utf8" }).stdout ?? "";
  return Number((named ?? /version (\d+)/.exec(asked()))?.[1] ?? 0);
}

/** The newest, and not the first on PATH: a system's own LLVM is often older than the GPU. */
function newestObjdump() {
  const paths = searchedFolders()
    .flatMap((folder) =>
      namesIn(folder).flatMap((file) =>
        /^llvm-objdump(-\d+)?(\.exe)?$/.test(file) ? join(folder, file) : [],
      ),
    )
    .filter(existsSync);
  if (paths.length < 2) return paths[0] ?? null;
  return paths.map((path) => ({ path, version: versionOf(path) })).sort((a, b) => b.version - a.version)[0]
    .path;
}

/**
 * All goes through files. The names may be too many for a command; it writes each line on its own, and a pipe would wake
 * us for each; and it must be able to go on while we are busy.
 * @param {Uint8Array} codeObject
 * @param {{ name: string }[] | null} functions Null for all.
 * @param {boolean} sourceLines
 */
function prepareRun(codeObject, functions, sourceLines) {
  if (objdump === undefined) objdump = newestObjdump();
  if (!objdump)
    throw new MissingTool(
      "it takes llvm-objdump, which is not on PATH or in ROCm's folder; install LLVM or ROCm, or set ROCM_PATH",
    );
  const folder = mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "nextuse-"));
  const [choice, input, output, errors] = ["choice", "input", "output", "errors"].map((name) =>
    join(folder, name),
  );
  writeFileSync(
    choice,
    functions ? `"--disassemble-symbols=${functions.map(({ name }) => name).join(",")}"` : "-d",
  );
  writeFileSync(input, codeObject);
  const stdio = [openSync(input, "r"), openSync(output, "w"), openSync(errors, "w")];

  /** @param {{ status?: number | null, signal?: string | null, error?: Error }} end */
  function finish({ status, signal, error }) {
    try {
      if (status === 0) return readInput(output);
      const said = /error: (.*)/.exec(readFileSync(errors, "utf8"))?.[1];
      const reason = said ?? error?.message ?? signal ?? `status ${status}`;
      throw new Error(
        `${objdump} failed (${reason}); the file is damaged, or for a newer GPU than this LLVM knows`,
      );
    } finally {
      for (const descriptor of stdio) closeSync(descriptor);
      rmSync(folder, { recursive: true });
    }
  }
  return { program: objdump, args: [...(sourceLines ? ["-l"] : []), "-r", `@${choice}`, "-"], stdio, finish };
}

/** @param {Parameters<typeof prepareRun>} what */
export function disassembleAmdgpu(...what) {
  const { program, args, stdio, finish } = prepareRun(...what);
  return finish(childProcess().spawnSync(program, args, { stdio }));
}

/**
 * The same, in the background.
 * @param {Parameters<typeof prepareRun>} what
 */
export function startDisassembly(...what) {
  const { program, args, stdio, finish } = prepareRun(...what);
  return new Promise((resolve) => {
    childProcess()
      .spawn(program, args, { stdio })
      .on("error", (error) => resolve({ error }))
      .on("exit", (status, signal) => resolve({ status, signal }));
  }).then(finish);
}
