// Holds our roles and liveness against those that `nvdisasm -plr` marks.
import { readFunctions, WITHOUT_DISTANCES } from "../assembly/support.js";

const named = (list) => list.split(" ").filter((name) => name && !name.startsWith("UP"));
const bare = (text) => text.replace(/\s*\(\*.*|(?<=\.L_x_)\d+/g, "");

/** How one of our rows differs from nvdisasm's; null when it may not be faulted. */
export function rolesFault(row, theirs) {
  const opcode = row.text.replace(/^@\S+ /, "");
  // It has a call write all that the callee does, and shows no predicate of a mask.
  if (/^(CALL|RET|EXIT|P2R|R2P)\b/.test(opcode)) return null;
  let [writes, reads] = [named(theirs.writes), named(theirs.reads)];
  // It marks a predicate after a load's address as written.
  if (/^LDG/.test(opcode)) writes = writes.filter((name) => !name.startsWith("P"));
  // On sm_80 to sm_89 the text leaves out the uniform registers that describe an access.
  if (/^(LD|ST|RED|ATOM)\w*\.E/.test(opcode) && !opcode.includes("desc"))
    reads = reads.filter((name) => !name.startsWith("UR") || row.reads.includes(name));
  // From sm_100 on it shows three of a texture's four results. And it shows half of some handles.
  const isTexture = /^(TEX|TLD|TXD)/.test(opcode);
  const agree = (ours, others) =>
    others.every((name) => ours.includes(name)) && ours.length - others.length <= (isTexture ? 1 : 0);
  return agree(row.writes, writes) && agree(row.reads, reads)
    ? null
    : `${row.text}: we write [${row.writes}] and read [${row.reads}]; it writes [${writes}] and reads [${reads}]`;
}

/**
 * `rows` has nvdisasm's account of one function: `instruction`, `writes`, `reads` and `live` for each.
 * Gives the faults in roles, and for a function without calls our live registers less its own.
 */
function compareFunction(text, rows) {
  const [{ rows: ours }] = readFunctions(text, WITHOUT_DISTANCES);
  const faults = ours.flatMap((row, i) =>
    bare(row.text) === bare(rows[i].instruction)
      ? (rolesFault(row, rows[i]) ?? [])
      : `${row.text} is out of step`,
  );
  if (ours.some((row) => row.text.includes("CALL"))) return { faults, count: ours.length };
  const differences = ours.map((row, i) => row.need.gpr - rows[i].live);
  const highest = (numbers) => numbers.reduce((a, b) => Math.max(a, b));
  const atPeak = highest(ours.map((row) => row.need.gpr)) - highest(rows.map((row) => Number(row.live)));
  return { faults, count: ours.length, near: differences.filter((d) => Math.abs(d) <= 3).length, atPeak };
}

/** The same for each function that `rows` names, with its `name`. `listing` is what `nvdisasm -c` prints. */
export function compareListing(listing, rows) {
  const sections = listing.split(/^(?=\t\.section\t)/m);
  return [...new Set(rows.map((row) => row.function))].map((name) => ({
    name,
    ...compareFunction(
      sections.find((section) => section.includes(`.text.${name},`)),
      rows.filter((row) => row.function === name),
    ),
  }));
}
