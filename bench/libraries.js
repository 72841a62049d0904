// Shipped libraries, each beside the vendor's program that reads as much of them.
import { basename } from "node:path";
import { toolPath } from "../scripts/lib/tools.js";
import { CLI } from "../tests/support/nextuse.js";
import { load } from "../wasm/api/index.js";
import { openInput } from "../wasm/cli/files.js";
import { saved, unpacked } from "./inputs.js";
import { measureProcesses } from "./measure.js";
import { describe, printHead, printRow, ratio } from "./table.js";

/** @import { Cost } from "./measure.js" */

const OVERVIEW = [process.execPath, CLI, "--format=overview"];
const [AMD_TARGET, NVIDIA_TARGET] = ["gfx90a:xnack-", "sm_90"];

/** @param {string[][]} commands */
const measure = (commands) =>
  measureProcesses(commands).map((cost, i) => {
    if (!cost) throw new Error(`${commands[i].slice(0, 5).join(" ")} failed`);
    return cost;
  });

/** @param {{ output: string }} table */
const rowsOf = ({ output }) => output.match(/^(cannot.launch|spills|tight|unknown|fits) /gm)?.length ?? 0;

/** @type {(work: string, beside: string, ours: Cost, theirs: Cost) => void} */
const print = (work, beside, ours, theirs) =>
  printRow(work, beside, describe(ours), describe(theirs), ratio(theirs.milliseconds / ours.milliseconds));

/**
 * The peer cannot find the code objects, so they are taken out for it beforehand.
 * @param {string} library
 */
async function benchAmd(library) {
  const paths = [];
  for (const object of (await load()).binary(openInput(library)).codeObjects({ cpu: AMD_TARGET }))
    if ("bytes" in object) paths.push(saved(`library/${paths.length}.co`, object.bytes));
  const [ours, theirs] = measure([
    [...OVERVIEW, `--cpu=${AMD_TARGET}`, library],
    ["sh", "-c", 'for file; do "$0" --notes "$file" || exit; done', toolPath("readelf22"), ...paths],
  ]);
  const kernels = theirs.output.match(/\.symbol:/g)?.length ?? 0;
  if (kernels === 0 || rowsOf(ours) < kernels) throw new Error(`${rowsOf(ours)} rows for ${kernels} kernels`);
  const work = `${basename(library)} for ${AMD_TARGET}, ${kernels.toLocaleString("en")} kernels`;
  print(work, "`llvm-readelf-22 --notes` on each code object", ours, theirs);
}

/** @param {string} library */
function benchNvidia(library) {
  const [ours, theirs] = measure([
    [...OVERVIEW, `--cpu=${NVIDIA_TARGET}`, library],
    // Its whole output is too long for a string.
    ["sh", "-c", `cuobjdump -sass -arch ${NVIDIA_TARGET} "$0" | grep -c 'Function :'`, library],
  ]);
  const kernels = Number(theirs.output);
  if (rowsOf(ours) < kernels) throw new Error(`${rowsOf(ours)} rows for ${kernels} kernels`);
  print(
    `${basename(library)} for ${NVIDIA_TARGET}, ${kernels.toLocaleString("en")} kernels`,
    "`cuobjdump -sass`",
    ours,
    theirs,
  );
}

/** @param {string} reference */
function benchAll(reference) {
  const object = saved("rocrand.hsaco", unpacked(reference, "corpus/rocrand-gfx90a.hsaco.gz"));
  const [whole, theirs] = measure([
    [...OVERVIEW, "--all", object],
    [toolPath("objdump22"), "-d", "-r", object],
  ]);
  if (rowsOf(whole) !== 80) throw new Error(`${rowsOf(whole)} rows for rocRAND's 80 kernels`);
  const share = { ...whole, milliseconds: whole.milliseconds - theirs.milliseconds };
  print(
    "`--all` on rocRAND, less the disassembler's time",
    "`llvm-objdump-22 -d -r`, as we run it",
    share,
    theirs,
  );
}

/** @param {{ reference?: string, rocm?: string, cuda?: string }} paths Of the reference material, and two libraries. */
export async function benchLibraries({ reference, rocm, cuda }) {
  printHead("Work", "Beside", "nextuse", "The peer", "Times as fast");
  if (rocm) await benchAmd(rocm);
  if (cuda) benchNvidia(cuda);
  if (reference) benchAll(reference);
}
