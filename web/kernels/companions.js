// Which kernel a .json of Triton's belongs to, when no folder says so.
import { stemOf } from "../../wasm/api/kernels/files.js";
import { pickedStemOf } from "./picking.js";
import { isCompanion } from "./survey.js";

/** @import { Picked } from "./picking.js" */
/** @import { VerdictRecord } from "../../wasm/api/types/verdict.js" */

/**
 * Null for a text that is not Triton's metadata.
 * @param {string} text
 */
export function metadataIn(text) {
  try {
    const metadata = JSON.parse(text);
    return Number.isInteger(metadata?.num_warps) ? metadata : null;
  } catch {
    return null;
  }
}

/**
 * Whether the two agree in all that both state: the kernel's name, its target and its threads.
 * @param {string} text Of a .json.
 * @param {Pick<VerdictRecord, "name" | "cpu" | "workgroup" | "waveSize">} kernel As compiled, with no what-if.
 */
export function describes(text, { name, cpu, workgroup, waveSize }) {
  const metadata = metadataIn(text);
  if (!metadata) return false;
  const arch = metadata.target?.arch;
  return (
    (metadata.name ?? name) === name &&
    (!arch || !cpu || cpu.includes(String(arch))) &&
    (!workgroup || !waveSize || metadata.num_warps * waveSize === workgroup)
  );
}

/**
 * Loose files of one name come in no order, so each kernel is given the .json that describes it, under its own
 * stem. What cannot be told apart is left out, and `unpaired` has the kernels that lack a .json for that reason.
 * @param {Picked} picked
 * @param {(path: string) => Promise<string>} read
 * @param {(text: string) => Promise<VerdictRecord | undefined>} kernelIn
 */
export async function pairCompanions(picked, read, kernelIn) {
  const loose = [...picked.keys()].filter((path) => !path.includes("/"));
  const repeated = new Set(loose.filter((path) => pickedStemOf(path) !== stemOf(path)).map(pickedStemOf));
  const stemsOf = (/** @type {string[]} */ paths) => new Set(paths.map(stemOf));
  const withJson = stemsOf(loose.filter((path) => path.endsWith(".json")));
  const withCode = stemsOf(loose.filter((path) => !isCompanion(path)));
  // A disassembly is often saved under another name than its .json has.
  const hasStray = [...withJson].some((stem) => !withCode.has(stem));
  const isStray = (/** @type {string} */ path) => withJson.has(stemOf(path)) !== withCode.has(stemOf(path));
  const doubtful = loose.filter((path) => repeated.has(pickedStemOf(path)) || (hasStray && isStray(path)));
  const companions = doubtful.filter(isCompanion);
  const paired = new Map([...picked].filter(([path]) => !companions.includes(path)));
  /** @type {string[]} */
  const unpaired = [];
  const offers = await Promise.all(
    companions
      .filter((path) => path.endsWith(".json"))
      .map(async (path) => ({ path, text: await read(path) })),
  );
  const codes = offers.length ? doubtful.filter((path) => !isCompanion(path)) : [];
  const kernels = await Promise.all(
    codes.map((path) =>
      read(path)
        .then(kernelIn)
        .catch(() => undefined),
    ),
  );
  const fitting = kernels.map((kernel) => offers.filter(({ text }) => kernel && describes(text, kernel)));
  codes.forEach((path, i) => {
    const [offer] = fitting[i];
    if (!offer) return;
    const claimants = fitting.filter((others) => others.includes(offer)).length;
    // Copies of one text may go to any of the kernels that they describe, if each gets one.
    const isCertain = fitting[i].every(({ text }) => text === offer.text) && claimants <= fitting[i].length;
    if (isCertain) paired.set(`${stemOf(path)}.json`, /** @type {Blob} */ (picked.get(offer.path)));
    else unpaired.push(path);
  });
  return { paired, unpaired };
}
