// From the user's hipcc, clang or nvcc command to commands that compile the same GPU code, and write nothing else.
import { basename } from "node:path";
import { wrongCall } from "../../api/error.js";
import { decodeText } from "../../api/text.js";
import { readInput } from "../files.js";

/**
 * One source file for one target.
 * @typedef {object} Unit
 * @property {string} source
 * @property {"amd" | "nvcc" | "clang-cuda"} kind
 * @property {string[]} words All but `-o FILE`.
 * @property {string} ending Of that file.
 */

const COMPILER = /^(hipcc|nvcc|(amd)?clang(\+\+)?(-\d+)?)$/;
/** They would write to the user's cache. */
const LAUNCHER = /^s?ccache$/;
const SOURCE = /^[^-].*\.(hip|cu|cl|clcpp|c|cc|cpp|cxx|ll|bc)$/;
const LINKER_INPUT = /^[^-].*\.(o|a|so(\.\d+)*)$/;

/** @param {string} names With blanks between them. */
const flags = (names) => new Set(names.trim().split(/\s+/));

/** For each family: what makes it write a file or stop at another stage, and what else has its value in the next word. */
const CLANG = {
  outputs: flags(
    "-o --output -MF -MT -MQ -MJ --serialize-diagnostics -dumpdir -dependency-file -gen-cdb-fragment-path",
  ),
  otherOutputs:
    /^(-[cSEM]|-MM|-MM?D|-M[PGV]|-M[FTQJ].+|-o(?!bj|ffload).+|--output=.*|-Wp,-MM?D,.*|--?save-(temps|stats).*|-ftime-trace.*|-f(save-)?optimization-record.*|-f(proc-stat-report|crash-diagnostics).*|-gsplit-dwarf.*|-fsyntax-only|-emit-llvm|--genco|--(cuda|offload)-(host-only|device-only)|--gpu-bundle-output)$/,
  valued: flags(
    "-include -imacros -x -I -D -U -isystem -Xclang -mllvm -Xlinker -Xarch_device -Xarch_host -Xcuda-ptxas -target",
  ),
  target: /^--(?:offload-arch|cuda-gpu-arch|amdgpu-target)=(.*)/,
};
const NVCC = {
  outputs:
    flags(`-o --output-file -odir --output-directory -MF --dependency-output -MT --dependency-target-name
    -keep-dir --keep-dir -time --time -fdevice-time-trace --fdevice-time-trace`),
  otherOutputs:
    /^(-[cEM]|-MM|-MM?D|-MP|--generate-(nonsystem-)?dependenc.*|--compile|--?(cubin|ptx|fatbin|cuda|link|lib|run|shared|keep|save-temps|objtemp|clean))$/,
  valued: flags("-include --pre-include -x -I -D -U -isystem -ccbin -Xcompiler -Xptxas -Xlinker -Xcudafe"),
  target: /^(?:-gencode|--generate-code)=(.*)/,
};

/**
 * The command from its compiler on, or undefined when it runs something else.
 * @param {string[]} command
 */
export function compilerCommand(command) {
  const words = LAUNCHER.test(basename(command[0])) ? command.slice(1) : command;
  return COMPILER.test(basename(words[0] ?? "")) ? words : undefined;
}

/**
 * A file of more arguments may name outputs too.
 * @param {string[]} args
 * @returns {string[]}
 */
function withFilesRead(args, depth = 0) {
  return args.flatMap((word, i) => {
    const isOption = (/** @type {string} */ flag) => /^(-optf|--options-file)$/.test(flag);
    if (isOption(word)) return [];
    const path = isOption(args[i - 1]) ? word : /^(?:@|-optf=|--options-file=)(.+)/.exec(word)?.[1];
    if (!path) return [word];
    if (depth > 8) throw new Error(`'${path}' includes itself`);
    const quoted = decodeText(readInput(path)).match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\S)+/g) ?? [];
    const unescaped = (/** @type {string} */ text) => text.replace(/\\(.)/g, "$1");
    const inner = quoted.map((item) =>
      item.replace(
        /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g,
        (_, double, single, one) => single ?? one ?? unescaped(double),
      ),
    );
    return withFilesRead(inner, depth + 1);
  });
}

/**
 * @param {string[]} args
 * @param {typeof CLANG} family
 */
function sortArguments(args, { outputs, otherOutputs, valued, target }) {
  /** @type {Record<"kept" | "sources" | "targets", string[]>} */
  const sorted = { kept: [], sources: [], targets: [] };
  for (let i = 0; i < args.length; i++) {
    const word = /^(-gencode|--generate-code|--offload-arch)$/.test(args[i])
      ? `${args[i]}=${args[++i]}`
      : args[i];
    const chosen = target.exec(word);
    if (outputs.has(word)) i++;
    else if (valued.has(word)) sorted.kept.push(word, args[++i] ?? "");
    else if (chosen) sorted.targets.push(chosen[1]);
    else if (SOURCE.test(word)) sorted.sources.push(word);
    else if (/^(-dc|--device-c)$/.test(word)) sorted.kept.push("-rdc=true");
    else if (!otherOutputs.test(word) && !LINKER_INPUT.test(word) && !outputs.has(word.split("=")[0]))
      sorted.kept.push(word);
  }
  return sorted;
}

/**
 * Of "arch=compute_90,code=[sm_90,compute_90]", a flag for each target that gets machine code.
 * @param {string} target
 */
const nvccTargets = (target) =>
  (target.match(/sm_\w+/g) ?? []).map(
    (code) => `-gencode=arch=${/compute_\w+/.exec(target)?.[0]},code=${code}`,
  );

/**
 * @param {string[]} command As `compilerCommand` gives it.
 * @returns {Unit[]}
 */
export function unitsOf([program, ...args]) {
  const isNvcc = basename(program) === "nvcc";
  const { kept, sources, targets } = sortArguments(withFilesRead(args), isNvcc ? NVCC : CLANG);
  if (sources.length === 0) throw wrongCall(`the ${basename(program)} command names no source file`);
  const atLink = kept.find((word) => /^(-fgpu-rdc|-foffload-lto.*|-dlto|--dlink-time-opt)$/.test(word));
  if (atLink)
    throw wrongCall(`with ${atLink} the registers are allocated at link time; give the command without it`);
  const targetFlags = targets.flatMap((target) =>
    isNvcc ? nvccTargets(target) : target.split(",").map((name) => `--offload-arch=${name}`),
  );
  if (targets.length > 0 && targetFlags.length === 0)
    throw wrongCall("the command makes only PTX; add a code=sm_… target");
  return sources.flatMap((source) =>
    (targetFlags.length > 0 ? [...new Set(targetFlags)].map((flag) => [flag]) : [[]]).map((target) => {
      const kind = isNvcc ? "nvcc" : target[0]?.includes("=sm_") ? "clang-cuda" : "amd";
      // Assembly has the compiler's comments on spills, and a cubin has ptxas's notes on them.
      const stage = isNvcc
        ? ["-cubin"]
        : ["--cuda-device-only", "-Qunused-arguments", kind === "amd" ? "-S" : "-c"];
      const words = [program, ...kept, ...target, ...stage, source];
      return { source, kind, words, ending: kind === "amd" ? ".s" : ".cubin" };
    }),
  );
}
