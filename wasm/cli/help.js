import { readFileSync } from "node:fs";
import { SUCCESS } from "./failure.js";
import { printResult } from "./files.js";

const MAIN = `\
Does a kernel spill, where, and why? Next-use distances and register pressure for LLVM.

Usage:
  nextuse [OPTIONS] FILE             analyse GPU assembly, a code object, a cubin, a library or MIR;
                                     '-' or a pipe for standard input
  nextuse [OPTIONS] PATH...          the kernels in files and folders, and the worst one's answer
  nextuse fix CACHE | -- COMMAND     find a change that removes the spills, by compiling
  nextuse diff BEFORE [AFTER]        compare two files or folders, or the passes of one log
  nextuse llc FLAGS... FILE          stand in for llc in a next-use test
  nextuse serve [--port N] [FILE]    serve the page on 127.0.0.1
  nextuse link [--base URL] FILE     print a permalink

Options:
  --format FORMAT       summary (the default), table, json, csv, markdown, dot, svg, html,
                        llvm-json or lit; for the whole table of kernels, overview,
                        overview-json, overview-csv or overview-markdown
  --verbose             the whole summary, in place of one screen
  --open FILE:LINE      add the calls that were inlined below that source line
  --function NAME       only this function
  --all                 of a binary, disassemble every kernel, not only those with scratch or spills
  --pass NAME           only the dumps from this pass
  --source PATH         the source file to quote, or its folder, if it is not found
  --model MODEL         auto (the default), graphics, compute or exact
  --budget vgpr=N,...   add what would be spilled to fit so many registers
  --jobs N              how many files to read at once; by default one for each core, up to 8
  -h, --help            this text; after a command, that command's
  --version

What if? Each supplies what the input lacks, or gives a forecast beside what was compiled:
  --cpu NAME            the target, such as gfx90a or sm_90; of a library, the code for that one
  --wave 32|64          the wavefront size
  --workgroup N         the most threads in a workgroup or block
  --waves-per-eu N      the waves per SIMD that the compiler is asked for
  --lds BYTES           the LDS of a workgroup, or the shared memory of a block
  --max-registers N     a register limit set outright, as by maxnreg or -maxrregcount

For CI. Each gives status 1 when it is not met, or cannot be measured:
  --max NAME=N,...      spills, loop-spills, sgpr-spills, scratch, or a register file such as vgpr
  --min-waves N         occupancy: waves per SIMD, or warps per SM
  --baseline FILE       an earlier overview-json, than which no function may be worse
  --format markdown     with one of these, a review of each kernel that fails
  --format github       the same as annotations, and in the job's summary

Examples:
  nextuse ~/.triton/cache
  hipcc -O3 -gline-tables-only -save-temps -c kernel.hip && nextuse .
  llc -stop-before=machine-scheduler kernel.ll -o - | nextuse

Exit status: 0 for a result, 1 for bad input or a limit that is not met, 2 for a wrong call.
`;

const DIFF = `\
Usage: nextuse diff [OPTIONS] BEFORE [AFTER]

With two files, shows how pressure changed from one to the other; with two folders, does so
kernel by kernel. BEFORE may be a baseline. With one log from -print-after-all, shows the
peaks after each pass.

Options:
  --function NAME    only this function
  --from PASS        the dump to start from, by its pass's name or its number
  --to PASS          the dump to compare it with
  --pass PASS        in one log, what this pass did; in two, the same run of it in each
  --cpu NAME         the target for the verdicts; of a library, the code for it
  --wave, --workgroup, --waves-per-eu, --lds, --max-registers
                     as for one file, and for both sides
  --source PATH      the source file to quote, or its folder, if it is not found
  --format FORMAT    summary (the default), json, or a review as markdown or github
`;

const FIX = `\
Usage:
  nextuse fix [OPTIONS] CACHE-OR-ENTRY           launch options, from Triton's cache alone
  nextuse fix [OPTIONS] -- python train.py       also constants; the command runs once
  nextuse fix [OPTIONS] -- hipcc -O3 -c k.hip    or clang, or nvcc

Compiles each kernel that spills or cannot launch with one change after another, and prints
those that cure it. It needs no GPU, and changes no file or cache of yours.

Options:
  --function NAME              only this kernel
  --vary NAME,...              constants that may change, beside those that the autotuner varies
  --min-waves N                look for this occupancy too
  --python PYTHON              for a cache, the Python with its Triton; by default python3 or python
  --jobs N                     how many compiles at once; by default one for each core
  --compile-timeout SECONDS    for each compile; by default 120
  --timeout SECONDS            for the whole; by default 600, of which a command may take half
  --format FORMAT              summary (the default) or json

Exit status: 0 when every kernel has a cure or needs none, 1 otherwise, 2 for a wrong call.
`;

const LLC = `\
Usage: nextuse llc FLAGS... [FILE]

Prints the JSON of LLVM's AMDGPU next-use analysis. Flags take one dash or two.

  -run-pass=amdgpu-next-use-printer, -passes='print<amdgpu-next-use-analysis>'
  -mtriple=TRIPLE, -march=ARCH    must be AMDGPU
  -o FILE                         left empty: no MIR is written
  -mcpu, -mattr, -filetype, -x, -O0 to -O3, -verify-machineinstrs, -verify-each, -simplify-mir
                                  taken, and change nothing

Each of these follows -amdgpu-next-use-analysis-:
  config=graphics|compute
  count-phis, forward-only, precise-use-modeling, use-preheader-model, distance-cache [=0|1]
  dump-distance-as-json=FILE      '-' for standard output; without it, standard error
  dump-distance-verbose
  dump-distance-def-to-use
`;

const SERVE = `\
Usage: nextuse serve [OPTIONS] [FILE]

Serves the page on 127.0.0.1, and prints an address that opens it with FILE loaded.
A binary gets one address for each target.

Options:
  --port N        0 for any free port; by default 8642, or any if that is taken
  --cpu TARGET    only this target of a binary
`;

const LINK = `\
Usage: nextuse link [OPTIONS] PATH

Prints a link that opens the page with a file or a folder, and lists what the link holds:
only what is analysed. It goes to no server.

Options:
  --base URL         where the page is hosted; by default, where 'nextuse serve' serves it
  --only NAME        only this function, with those that it calls
  --source FILE      put this source file in too
  --line N           the selected instruction
  --register NAME    the selected register, such as %7
  --view VIEW        table (the default), matrix, graph, chart, inspector, verdict or kernels
  --function, --pass, --model, --budget, --cpu, --wave, --workgroup, --waves-per-eu, --lds
                     as for an analysis
`;

/** @type {Record<string, string>} */
const COMMAND_HELP = { diff: DIFF, fix: FIX, link: LINK, llc: LLC, serve: SERVE };

/** @param {string} command */
export function printHelp(command) {
  printResult(COMMAND_HELP[command] ?? MAIN);
  return SUCCESS;
}

export function printVersion() {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  printResult(`nextuse ${version}\n`);
  return SUCCESS;
}
