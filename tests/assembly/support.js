// What the tests of the assembly reader share.
import { nextuse } from "../support/nextuse.js";

/** Each function of the text as { outline, rows }. A row names the registers that it `writes` and `reads`. */
export function readFunctions(text, filter) {
  const analysis = nextuse.open(text);
  try {
    return analysis.functions.map(({ index }) => {
      const view = analysis.function(index);
      const outline = view.outline();
      const names = (ids) => [...new Set(ids.map((id) => outline.registers[id].name))].sort();
      const rows = view
        .rows(0, outline.rowCount, filter)
        .map((row) => ({ ...row, writes: names(row.defs), reads: names(row.uses) }));
      return { outline, rows };
    });
  } finally {
    analysis.close();
  }
}

export const WITHOUT_DISTANCES = { registers: [], limit: 1 };

const setOf = (registers) => registers.split(" ").filter(Boolean).sort();

/** How a row differs from LLVM's answer, which is two lists with spaces; null when it may not be faulted. */
export function rolesFault({ text, writes, reads }, llvmWrites, llvmReads) {
  let [ours, theirs] = [reads, setOf(llvmReads)];
  let [ourWrites, theirWrites] = [writes, setOf(llvmWrites)];
  if (/^s_(swap_?pc|call|set_?pc|add_pc)/.test(text)) {
    // Arguments and results come on top of what the text names.
    ours = ours.filter((name) => theirs.includes(name));
    ourWrites = ourWrites.filter((name) => theirWrites.includes(name));
  } else if (/^v_writelane/.test(text)) {
    // The first one reads a register that holds nothing yet, and a row lists no such read.
    ours = [...new Set([...ours, ...writes])].sort();
  } else if (/row_mask:0xf bank_mask:0xf bound_ctrl/.test(text)) {
    // LLVM says that these read their result, which they do only where it is a source too.
    theirs = theirs.filter((name) => ours.includes(name) || !writes.includes(name));
  }
  const shown = (written, read) => `writes ${written.join(" ")}; reads ${read.join(" ")}`;
  const [found, expected] = [shown(ourWrites, ours), shown(theirWrites, theirs)];
  return found === expected ? null : `${text}\n  ${found}\n  LLVM: ${expected}`;
}

/** The loop depth that the compiler's comments give each line of its assembly, by line number. */
export function commentedDepths(text) {
  const lines = text.split("\n");
  let depth = 0;
  return [0].concat(
    lines.map((line, index) => {
      if (!/^(\.LBB\d+_\d+:|; %bb\.\d+:)/.test(line)) return depth;
      let comments = line;
      for (let next = index + 1; /^\s+;/.test(lines[next]); next++) comments += lines[next];
      depth = Number(/(?:in Loop: Header=\w+|Loop Header:) Depth=(\d+)/.exec(comments)?.[1] ?? 0);
      return depth;
    }),
  );
}

/** The registers that the metadata allots to each kernel, by its name. */
export function allottedRegisters(text) {
  const entries = text.split(/^ {2}- (?=\.a)/m).slice(1);
  const figure = (entry, key) => new RegExp(`^(?: {4})?\\.${key}: +(\\S+)`, "m").exec(entry)?.[1];
  return new Map(
    entries.map((entry) => [
      figure(entry, "name"),
      { vector: Number(figure(entry, "vgpr_count")), sgpr: Number(figure(entry, "sgpr_count")) },
    ]),
  );
}

/** For each function's name, the loop depth of each instruction. Padding differs in a disassembly. */
export function loopDepths(functions) {
  const depths = ({ outline, rows }) =>
    rows
      .filter(({ opcode }) => !/^s_(nop|code_end)/.test(opcode))
      .map(({ block }) => outline.blocks[block].loopDepth);
  return Object.fromEntries(functions.map((each) => [each.outline.name, depths(each)]));
}
