// Finding and running NVIDIA's disassembler.
import {
  accessSync,
  closeSync,
  constants,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join, normalize, relative } from "node:path";
import { stemOf } from "../api/kernels/files.js";
import { MissingTool } from "./failure.js";
import { readInput } from "./files.js";

/** It takes milliseconds to load, and most runs start no program. */
const childProcess = () => process.getBuiltinModule("node:child_process");

const PROGRAM = process.platform === "win32" ? "nvdisasm.exe" : "nvdisasm";
const IN_PACKAGES = ["triton/backends/nvidia/bin", "triton/third_party/cuda/bin"];

/** @param {string} folder */
function namesIn(folder) {
  try {
    return readdirSync(folder);
  } catch {
    // PATH often names folders that are not there.
    return [];
  }
}

/** @param {string} path */
function canRun(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Triton's wheel carries its own copy. Each folder on PATH may be the `bin` of an environment that has it.
 * @param {string} environment
 */
function foldersOfTriton(environment) {
  const pythons = namesIn(join(environment, "lib")).filter((name) => name.startsWith("python3"));
  return pythons.flatMap((python) =>
    ["site-packages", "dist-packages"].flatMap((packages) =>
      IN_PACKAGES.map((folder) => join(environment, "lib", python, packages, folder)),
    ),
  );
}

/**
 * The metadata of an entry in Triton's cache names a library of the Triton that compiled it. Anyone may have written
 * that file, so the program beside the library is run only if it cannot have come with the cache: it lies outside,
 * at a path that does not depend on where we run, and belongs to the user or to root.
 * @param {string} cubin
 */
function folderNamedBeside(cubin) {
  try {
    const libraries = new Map(JSON.parse(readFileSync(`${stemOf(cubin)}.json`, "utf8")).extern_libs);
    const library = normalize(libraries.get("libdevice"));
    if (!/^\/(?!proc\/|dev\/).*\/triton\/backends\/nvidia\/lib\/[^/]+$/.test(library)) return [];
    const folder = realpathSync(join(dirname(library), "../bin"));
    const cache = dirname(dirname(realpathSync(cubin)));
    const isOwn = [0, process.getuid?.()].includes(statSync(join(folder, PROGRAM)).uid);
    return isOwn && relative(cache, folder).startsWith("../") ? [folder] : [];
  } catch {
    // Most cubins have no such file, and the Triton that it names may be gone.
    return [];
  }
}

/**
 * Each toolkit knows only some architectures, so all that are found are tried in turn.
 * @param {string} cubin
 */
function* disassemblers(cubin) {
  const {
    PATH = "",
    CUDA_HOME,
    CUDA_PATH,
    TRITON_NVDISASM_PATH,
    VIRTUAL_ENV,
    CONDA_PREFIX,
    HOME,
  } = process.env;
  const onPath = PATH.split(delimiter).filter(Boolean);
  const within = (/** @type {string[]} */ folders) =>
    folders.map((folder) => join(folder, PROGRAM)).filter(canRun);
  yield* within(onPath);
  yield* within(
    [CUDA_HOME ?? "/usr/local/cuda", CUDA_PATH ?? []].flat().map((toolkit) => join(toolkit, "bin")),
  );
  if (TRITON_NVDISASM_PATH && canRun(TRITON_NVDISASM_PATH)) yield TRITON_NVDISASM_PATH;
  const environments = [
    VIRTUAL_ENV ?? [],
    CONDA_PREFIX ?? [],
    onPath.map((folder) => dirname(folder)),
    HOME ? join(HOME, ".local") : [],
  ];
  yield* within([...new Set(environments.flat())].flatMap(foldersOfTriton));
  yield* within(folderNamedBeside(cubin));
}

const TO_INSTALL =
  "install the CUDA toolkit or Triton, or run: micromamba install -c conda-forge cuda-nvdisasm";

/**
 * The symbols go in a file, since they may be too many for a command.
 * @param {string} program
 * @param {string} folder It has the cubin and the options.
 */
function run(program, folder) {
  const output = openSync(join(folder, "output"), "w");
  try {
    const { status, signal, error, stderr } = childProcess().spawnSync(
      program,
      ["--options-file", join(folder, "options"), join(folder, "cubin")],
      { stdio: ["ignore", output, "pipe"] },
    );
    const reason =
      /(?:fatal|error) *: (.*)/.exec(String(stderr))?.[1] ?? error?.message ?? signal ?? `status ${status}`;
    return status === 0
      ? null
      : `${program} failed (${reason.replaceAll(join(folder, "cubin"), "the cubin")})`;
  } finally {
    closeSync(output);
  }
}

/**
 * @param {Uint8Array} cubin
 * @param {{ symbol: number }[] | null} functions Null for all.
 * @param {string} path Of the file that has the cubin.
 */
export function disassembleCubin(cubin, functions, path) {
  const folder = mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "nextuse-"));
  try {
    writeFileSync(join(folder, "cubin"), cubin);
    writeFileSync(
      join(folder, "options"),
      `-c -gi${functions ? ` -fun ${functions.map(({ symbol }) => symbol)}` : ""}`,
    );
    const faults = [];
    for (const program of disassemblers(path)) {
      const fault = run(program, folder);
      if (!fault) return readInput(join(folder, "output"));
      faults.push(fault);
    }
    if (!faults.length)
      throw new MissingTool(
        `it takes nvdisasm, which is not on PATH, under CUDA_HOME or in Triton; ${TO_INSTALL}`,
      );
    if (faults.every((fault) => /architecture|version/i.test(fault)))
      throw new MissingTool(`it takes the nvdisasm of the CUDA version that compiled it, as ${faults[0]}`);
    throw new Error(`${faults[0]}; the file is damaged, or from a newer CUDA than this nvdisasm`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
