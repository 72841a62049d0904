// The programs that building and testing need, and how to get those that are missing.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { fail, ROOT, run, succeeds } from "./run.js";

/**
 * @typedef {object} Tool
 * @property {string[]} programs The names that it goes by, the best first. A version may follow: FileCheck-22.
 *   For a library, the path of one of its files.
 * @property {string[]} debian Its packages.
 */

/** @satisfies {Record<string, Tool>} */
const TOOLS = {
  cmake: { programs: ["cmake"], debian: ["cmake"] },
  make: { programs: ["ninja", "make"], debian: ["ninja-build"] },
  emscripten: { programs: ["emcmake"], debian: ["emscripten"] },
  cc: { programs: ["gcc", "cc"], debian: ["gcc", "libc6-dev"] },
  git: { programs: ["git"], debian: ["git"] },
  python: { programs: ["python3"], debian: ["python3"] },
  chromium: { programs: ["chromium", "chromium-browser", "google-chrome"], debian: ["chromium"] },
  firefox: { programs: ["firefox-esr", "firefox"], debian: ["firefox-esr"] },
  webkit: { programs: ["WebKitWebDriver"], debian: ["webkit2gtk-driver"] },
  xvfb: { programs: ["Xvfb"], debian: ["xvfb"] },
  graphviz: { programs: ["dot"], debian: ["graphviz"] },
  filecheck: { programs: ["FileCheck"], debian: ["llvm"] },
  xmllint: { programs: ["xmllint"], debian: ["libxml2-utils"] },
  sphinx: { programs: ["sphinx-build"], debian: ["python3-sphinx"] },
  mkdocs: { programs: ["mkdocs"], debian: ["mkdocs"] },
  clangFormat: { programs: ["clang-format"], debian: ["clang-format"] },
  clangTidy: { programs: ["clang-tidy"], debian: ["clang-tidy"] },
  clang: { programs: ["clang"], debian: ["clang", "libclang-rt-dev"] },
  // The tests hold figures that this version printed.
  llc22: { programs: ["llc-22"], debian: ["llvm-22"] },
  clang22: { programs: ["clang-22"], debian: ["clang-22"] },
  lld22: { programs: ["ld.lld-22"], debian: ["lld-22"] },
  objdump22: { programs: ["llvm-objdump-22"], debian: ["llvm-22"] },
  readelf22: { programs: ["llvm-readelf-22"], debian: ["llvm-22"] },
  nm22: { programs: ["llvm-nm-22"], debian: ["llvm-22"] },
  bundler22: { programs: ["clang-offload-bundler-22"], debian: ["clang-tools-22"] },
  llvmHeaders22: { programs: ["/usr/include/llvm-22/llvm/Pass.h"], debian: ["llvm-22-dev", "g++"] },
  script: { programs: ["script"], debian: ["bsdutils"] },
  gcov: { programs: ["gcov"], debian: ["gcc"] },
  gnuTime: { programs: ["time"], debian: ["time"] },
};

/** @typedef {keyof typeof TOOLS} ToolName */

/**
 * The program of that name on PATH, or else its highest version there.
 * @param {string} name
 */
function findProgram(name) {
  if (isAbsolute(name)) return existsSync(name) ? name : undefined;
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => existsSync(folder));
  const exact = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (exact) return exact;
  const versioned = new RegExp(`^${name}-(\\d+)$`);
  return folders
    .flatMap((folder) => readdirSync(folder).map((file) => ({ folder, match: versioned.exec(file) })))
    .flatMap(({ folder, match }) => (match ? [{ path: join(folder, match[0]), version: +match[1] }] : []))
    .sort((a, b) => b.version - a.version)[0]?.path;
}

/**
 * Its path, if it is installed.
 * @param {ToolName} tool
 */
export function findTool(tool) {
  for (const name of TOOLS[tool].programs) {
    const path = findProgram(name);
    if (path) return path;
  }
  return undefined;
}

/**
 * Its path. Throws when it is not installed.
 * @param {ToolName} tool
 */
export function toolPath(tool) {
  const path = findTool(tool);
  if (!path) throw new Error(describeMissing([tool]));
  return path;
}

/** @param {ToolName[]} tools */
function packagesOf(tools) {
  return [...new Set(tools.flatMap((tool) => TOOLS[tool].debian))];
}

/** @param {ToolName[]} tools */
function describeMissing(tools) {
  return [
    `Not on PATH: ${tools.map((tool) => TOOLS[tool].programs[0]).join(", ")}. On Debian or Ubuntu, run:`,
    `  sudo apt-get install ${packagesOf(tools).join(" ")}`,
  ].join("\n");
}

/**
 * Only where that needs no password: as root, or when sudo asks for none.
 * @param {string[]} packages
 */
function installPackages(packages) {
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo", "-n"];
  const [program, ...apt] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
  if (spawnSync(program, [...apt, "--version"]).status !== 0) return;
  console.error(`Installing ${packages.join(", ")}`);
  succeeds(program, [...apt, "update"]);
  succeeds(program, [...apt, "install", "--yes", "--no-install-recommends", ...packages]);
}

/**
 * Installs those that are missing, or ends the script with the command that would.
 * @param {ToolName[]} tools
 */
export function needTools(tools) {
  const findMissing = () => tools.filter((tool) => !findTool(tool));
  if (findMissing().length === 0) return;
  installPackages(packagesOf(findMissing()));
  if (findMissing().length > 0) fail(describeMissing(findMissing()));
}

/** Installs node_modules unless it has every package of the lock file, at its version. */
export function needNodeModules() {
  /** @type {(path: string) => Record<string, { version: string, optional?: boolean }>} */
  const packagesIn = (path) =>
    existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), "utf8")).packages : {};
  const installed = packagesIn("node_modules/.package-lock.json");
  const complete = Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
  if (!complete) run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
