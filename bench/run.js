// npm run bench: our times as ratios to a peer's in the same run. docs/development/performance.md has the method and the results.
import { parseArgs } from "node:util";
import { needTools } from "../scripts/lib/tools.js";
import { benchExact, benchPrinter } from "./distances.js";
import { benchKernels } from "./kernels.js";
import { benchLibraries } from "./libraries.js";
import { benchPage } from "./page.js";

const USAGE = `usage: npm run bench -- [--llc PATH] [--reference FOLDER] [--rocm FILE] [--cuda FILE] [--only TEXT] [PART…]
  --llc        An llc that has LLVM 23's next-use printer
  --reference  The reference material; see docs/development/README.md
  --rocm       A library with code for gfx90a:xnack-, such as Debian's librocsparse.so
  --cuda       A library with code for sm_90, such as libcurand.so; cuobjdump must be on PATH
  --only       Of the printer's inputs, those with this in their name
  PART         kernels, libraries, printer, page or exact. By default, all that the options allow`;

const { values, positionals } = parseArgs({
  options: {
    llc: { type: "string" },
    reference: { type: "string" },
    rocm: { type: "string" },
    cuda: { type: "string" },
    only: { type: "string", default: "" },
  },
  allowPositionals: true,
});
const { llc, reference, rocm, cuda, only } = values;

/** @type {Record<string, (() => unknown) | undefined>} Undefined for a part that lacks an option. */
const parts = {
  kernels: reference ? () => benchKernels(reference) : undefined,
  libraries: reference || rocm || cuda ? () => benchLibraries({ reference, rocm, cuda }) : undefined,
  printer: () => benchPrinter({ llc, reference, only }),
  page: llc && reference ? () => benchPage(llc, reference) : undefined,
  exact: benchExact,
};

if (positionals.some((name) => !Object.hasOwn(parts, name) || !parts[name])) {
  console.error(USAGE);
  process.exit(2);
}
needTools(["gnuTime"]);
if (reference) needTools(["llc22", "objdump22", "chromium"]);
if (rocm) needTools(["objdump22", "readelf22"]);
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  const run = parts[name];
  if (run) await run();
  else console.log(`\nNot run, for want of --reference or --llc: ${name}`);
}
