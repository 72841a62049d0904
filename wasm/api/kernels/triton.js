// What Triton's cache says of a kernel beside its code. The LDS is given at launch, so the assembly says 0.
import { NextUseError } from "../error.js";
import { stemOf } from "./files.js";

/** @import { Configuration } from "../types/kernels.js" */
/** @import { Built, WhatIf } from "../types/verdict.js" */

/** @typedef {{ whatIf: WhatIf, configuration: Configuration }} Launch */

/** What `triton.Config` can set. */
const TUNED = [
  "num_warps",
  "num_stages",
  "waves_per_eu",
  "num_ctas",
  "matrix_instr_nonkdim",
  "kpack",
  "schedule_hint",
];

/**
 * The constants of a configuration, such as BLOCK_M, are nowhere in the cache, but the shapes that they gave are:
 * M x N x K of the first matrix product, or else the largest tensor.
 * @param {string} ir Triton's own, the .ttir.
 */
function tileOf(ir) {
  const product = /tt\.dot .*: tensor<(\d+)x(\d+)x\w+> \* tensor<\d+x(\d+)x/.exec(ir);
  if (product) return [product[1], product[3], product[2]].join("x");
  const size = (/** @type {string} */ shape) => shape.split("x").reduce((all, side) => all * Number(side), 1);
  return [...new Set(ir.match(/(?<=tensor<)\d+(x\d+)*/g))].sort((a, b) => size(b) - size(a)).at(0);
}

/**
 * The settings that bear on a verdict. The file is the user's, so only short, plain values are taken from it.
 * @param {any} metadata
 * @returns {Built}
 */
function builtWith(metadata) {
  const settings = {
    language: "triton",
    version: metadata.triton_version,
    lds: metadata.shared,
    workgroup: metadata.num_warps * metadata.target?.warp_size || undefined,
    wavesPerEu: metadata.waves_per_eu,
    maxRegisters: metadata.maxnreg,
    tensorMemory: metadata.tmem_size || undefined,
    stages: metadata.num_stages,
    hint: metadata.schedule_hint,
  };
  const isPlain = (/** @type {unknown} */ value) =>
    Number.isInteger(value) || (typeof value === "string" && /^[\w.+-]{1,40}$/.test(value));
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => isPlain(value)));
}

/**
 * Null when the file has no metadata of Triton's beside it.
 * @param {string} path Of assembly or a code object.
 * @param {(path: string) => Promise<string | null> | string | null} textOf Gives null for a file that is not there.
 * @returns {Promise<Launch | null>}
 * @throws {NextUseError} When the metadata is damaged, since the waves would be wrong without it.
 */
export async function launchOf(path, textOf) {
  const metadataPath = `${stemOf(path)}.json`;
  const text = path === metadataPath ? null : await textOf(metadataPath);
  const isTritons = text !== null && (/\.amdgcn(\.gz)?$/.test(path) || text.includes('"num_warps"'));
  if (!isTritons) return null;
  /** @type {any} */
  let metadata;
  try {
    metadata = JSON.parse(text);
  } catch {
    // The check below names the file.
  }
  if (!Number.isInteger(metadata?.shared))
    throw new NextUseError(
      "input",
      `'${metadataPath}' is damaged, or is not Triton's: it has no number under "shared"`,
    );
  const tile = tileOf((await textOf(`${stemOf(path)}.ttir`)) ?? "");
  const options = TUNED.filter((name) => ["number", "string"].includes(typeof metadata[name]));
  return {
    whatIf: { built: builtWith(metadata) },
    configuration: {
      ...(tile && { tile }),
      ...Object.fromEntries(options.map((name) => [name, metadata[name]])),
    },
  };
}
