// The licences of other people's code that we ship.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.js";

const C_LIBRARIES = {
  libyaml: "build/wasm/_deps/libyaml-src",
  cJSON: "build/wasm/_deps/cjson-src",
  libmpack: "build/wasm/_deps/libmpack-src",
  Zstandard: "build/wasm/_deps/libzstd-src",
  LZ4: "build/wasm/_deps/lz4-src/lib",
};

/**
 * @param {string} name
 * @param {string} folder
 */
function notice(name, folder) {
  const file = readdirSync(join(ROOT, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is shipped, but ${folder} has no licence file`);
  return `${name}\n${"=".repeat(name.length)}\n\n${readFileSync(join(ROOT, folder, file), "utf8").trim()}\n`;
}

/** @param {string[]} bundledFiles Relative to the project's folder. */
export function thirdPartyNotices(bundledFiles) {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  return [
    "nextuse includes the following software.\n",
    ...Object.entries(C_LIBRARIES).map(([name, folder]) => notice(name, folder)),
    ...[...new Set(folders)].sort().map((folder) => notice(folder.replace(/.*node_modules\//, ""), folder)),
  ].join("\n\n");
}
