// Real kernels and whole libraries, each beside the program that a user would otherwise wait for.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fetchCuda, findCuda } from "../scripts/lib/cuda.js";
import { toolPath } from "../scripts/lib/tools.js";
import { kernels as smallKernels } from "../tests/support/assembly-shapes.js";
import { CLI } from "../tests/support/nextuse.js";
import { allocatorCommand, SCRATCH, saved, unpacked } from "./inputs.js";
import { measureProcesses, runOnce } from "./measure.js";
import { describe, printHead, printRow, ratio } from "./table.js";

const NEXTUSE = [process.execPath, CLI];
const KERNELS_IN_FOLDER = 2000;

/**
 * @param {string} work
 * @param {string[]} command
 * @param {RegExp} answer What the command must print.
 * @param {string} beside
 * @param {string[]} peer
 */
function compare(work, command, answer, beside, peer) {
  const [ours, theirs] = measureProcesses([[...NEXTUSE, ...command], peer]);
  if (!ours || !theirs) throw new Error(`${work}: ${ours ? "the peer" : "nextuse"} failed`);
  if (!answer.test(ours.output)) throw new Error(`${work}: the answer does not match ${answer}`);
  printRow(work, beside, describe(ours), describe(theirs), ratio(theirs.milliseconds / ours.milliseconds));
}

/** @param {number} count */
const tableOf = (count) => new RegExp(`^outcome .*\\n(?:(?:spills|tight|unknown|fits) .*\\n){${count}}\\n`);

/**
 * A cache like Triton's, with the reference kernels over and over.
 * @param {string} reference
 * @param {number} count
 */
function tritonCache(reference, count) {
  const kernels = join(reference, "kernels");
  const originals = readdirSync(kernels, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".amdgcn.gz"))
    .sort()
    .map((path) => ({
      assembly: unpacked(kernels, path),
      metadata: readFileSync(join(kernels, path.replace(".amdgcn.gz", ".json"))),
    }));
  for (let i = 0; i < count; i++) {
    const { assembly, metadata } = originals[i % originals.length];
    saved(`cache-${count}/${i}/kernel.amdgcn`, assembly);
    saved(`cache-${count}/${i}/kernel.json`, metadata);
  }
  return join(SCRATCH, `cache-${count}`);
}

/**
 * The arguments that hold a cache of builds of one kernel against the baseline of another. No path is in both, so no
 * build has a partner.
 * @param {number} count
 */
function gateOnUnpairedCache(count) {
  const [old, now] = ["old", "new"].map((side) => {
    for (let i = 0; i < count; i++) saved(`${side}-${count}/${side}${i}/k.amdgcn`, smallKernels(1));
    return join(SCRATCH, `${side}-${count}`);
  });
  const baseline = runOnce([...NEXTUSE, "--format=json", old])?.output();
  if (!baseline) throw new Error("the baseline could not be made");
  return ["--format=overview", "--jobs=1", `--baseline=${saved(`baseline-${count}.json`, baseline)}`, now];
}

/** @param {string} reference */
function benchSass(reference) {
  const reason = fetchCuda();
  const cuda = findCuda();
  if (!cuda) throw new Error(reason);
  for (const [work, path] of [
    ["the attention kernel's SASS", "attention-spills/attn"],
    ["the SASS of 11 CUDA kernels", "library-sm_90/library"],
  ]) {
    const cubin = saved(`${path}.cubin`, unpacked(reference, `nvidia/${path}.cubin.gz`));
    const disassembler = [join(cuda, "nvdisasm"), "-c", "-gi", cubin];
    const sass = runOnce(disassembler)?.output();
    if (!sass) throw new Error("nvdisasm failed");
    compare(
      `Summary of ${work}`,
      [saved(`${path}.sass`, sass)],
      /spills to local memory/,
      "`nvdisasm -c -gi` printing it",
      disassembler,
    );
  }
}

/** @param {string} reference The folder of reference material. */
export function benchKernels(reference) {
  printHead("Work", "Beside", "nextuse", "The peer", "Times as fast");

  const allocator = allocatorCommand(reference);
  compare(
    "Verdict on the attention kernel's scheduled MIR",
    allocator.slice(-1),
    /will spill/,
    "`llc-22 -start-after=machine-scheduler`",
    allocator,
  );

  const library = saved("rocrand.hsaco", unpacked(reference, "corpus/rocrand-gfx90a.hsaco.gz"));
  const disassembler = [toolPath("objdump22"), "-d", library];
  const disassembly = runOnce(disassembler)?.output();
  if (!disassembly) throw new Error("llvm-objdump failed");
  compare(
    "Overview of rocRAND's disassembly, 80 kernels",
    ["--format=overview", "--cpu=gfx90a", saved("rocrand.s", disassembly)],
    tableOf(80),
    "`llvm-objdump-22 -d` printing it",
    disassembler,
  );

  benchSass(reference);

  for (const count of [KERNELS_IN_FOLDER / 10, KERNELS_IN_FOLDER]) {
    const cache = tritonCache(reference, count);
    compare(
      `Overview of a folder of ${count.toLocaleString("en")} Triton kernels, on two cores`,
      ["--format=overview", "--jobs=2", cache],
      tableOf(count),
      "The same with `--jobs 1`",
      [...NEXTUSE, "--format=overview", "--jobs=1", cache],
    );
  }

  compare(
    "`--baseline` on 5,000 builds of one kernel, none with a partner",
    gateOnUnpairedCache(5000),
    tableOf(5000),
    "The same on 500",
    [...NEXTUSE, ...gateOnUnpairedCache(500)],
  );
}
