import { readFileSync } from "node:fs";
import { SUCCESS } from "./failure.js";
import { printResult } from "./files.js";

const MAIN = `\
Next-use distances and register pressure for LLVM Machine IR (MIR).

Usage:
  nextuse [OPTIONS] FILE             analyse FILE; '-' or a pipe for standard input
  nextuse diff BEFORE [AFTER]        compare two files, or the passes of one log
  nextuse llc FLAGS... FILE          stand in for llc in a next-use test
  nextuse serve [--port N] [FILE]    serve the page on 127.0.0.1
  nextuse link [--base URL] FILE     print a permalink

Options:
  --format FORMAT       summary (the default), table, json, csv, markdown, dot, svg,
                        html, llvm-json or lit
  --model MODEL         auto (the default), graphics, compute or exact
  --function NAME       only this function
  --pass NAME           only the dumps from this pass
  --budget vgpr=N,...   add what would be spilled to fit; banks: sgpr, vgpr, agpr, reg
  --max vgpr=N,...      exit with status 1 when a peak is higher
  --cpu NAME            the processor for occupancy, such as gfx90a
  --wave 32|64          the wavefront size for occupancy
  -h, --help            this text; after a command, that command's
  --version

To get MIR:
  llc -stop-before=machine-scheduler kernel.ll -o kernel.mir

Exit status: 0 for a result, 1 for bad input or an exceeded --max, 2 for a wrong call.
`;

const DIFF = `\
Usage: nextuse diff [OPTIONS] BEFORE [AFTER]

With two files, shows how pressure changed from one to the other. With one log from
-print-after-all, shows the peaks after each pass.

Options:
  --function NAME    only this function
  --from PASS        the dump to start from, by its pass's name or its number
  --to PASS          the dump to compare it with
  --pass PASS        in one log, what this pass did; in two, the same run of it in each
  --format FORMAT    summary (the default) or json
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
Usage: nextuse serve [--port N] [FILE]

Serves the page on 127.0.0.1, and prints an address that opens it with FILE loaded.

Options:
  --port N    0 for any free port; by default 8642, or any if that is taken
`;

const LINK = `\
Usage: nextuse link [OPTIONS] FILE

Prints a link that opens the page with FILE. The text is in the link, and goes to no server.

Options:
  --base URL         where the page is hosted; by default, where 'nextuse serve' serves it
  --only NAME        cut the text down to this function, without the IR section and CHECK lines
  --line N           the selected instruction
  --register NAME    the selected register, such as %7
  --view VIEW        table (the default), matrix, graph, chart or inspector
  --function, --pass, --model, --budget, --cpu, --wave    as for an analysis
`;

/** @type {Record<string, string>} */
const COMMAND_HELP = { diff: DIFF, link: LINK, llc: LLC, serve: SERVE };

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
