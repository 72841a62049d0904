// Holds our roles and liveness against nvdisasm's on any cubins, such as those of a CUDA library:
//   node tests/nvidia/reference.check.js REFERENCE CUBIN...
// REFERENCE is the folder of reference material, whose `reference/sass` reads nvdisasm's marks.
import { delimiter, join } from "node:path";
import { runProgram } from "../support/nextuse.js";
import { compareListing } from "./against-nvdisasm.js";
import { CUDA, parseTable } from "./support.js";

const [reference, ...cubins] = process.argv.slice(2);
const env = { ...process.env, PATH: [CUDA ?? [], process.env.PATH].flat().join(delimiter) };

function output(program, ...args) {
  const { status, stdout, stderr } = runProgram(program, args, { env });
  if (status !== 0) throw new Error(`${program} failed on ${args.at(-1)}: ${stderr}`);
  return stdout;
}

for (const cubin of cubins) {
  const rows = parseTable(output(join(reference, "reference/sass"), "roles", cubin));
  for (const { name, faults, count, near, atPeak } of compareListing(output("nvdisasm", "-c", cubin), rows)) {
    const liveness =
      near === undefined ? "has calls" : `${near} within 3 live registers, ${atPeak} at the peak`;
    console.log([`${name}: ${count} instructions, ${liveness}`, ...faults].join("\n  "));
    if (faults.length > 0) process.exitCode = 1;
  }
}
