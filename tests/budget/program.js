// A function of a report as plain reads and writes of lanes, worked out from its text with none of the
// core's code. It knows AMDGPU's virtual registers, whose class names give their bank and width.

const OPERAND =
  /((?:(?:implicit-def|implicit|def|undef|internal|early-clobber|killed|dead|renamable) )*)(%(?!bb\.|subreg\.|stack\.|ir[.-])\w+)(?:\.(\w+))?/g;

/** Two lanes to a 32-bit register. */
export function lanesNamed(name) {
  let lanes = 0n;
  for (const [, index, half, loneHalf] of name.matchAll(/sub(\d+)(?:_(lo|hi)16)?|(lo|hi)16/g))
    lanes |= ({ lo: 1n, hi: 2n }[half ?? loneHalf] ?? 3n) << (2n * BigInt(index ?? 0));
  return lanes;
}

export function dwords(lanes) {
  let count = 0;
  for (let rest = lanes; rest; rest >>= 2n) if (rest & 3n) count++;
  return count;
}

function readRegisters(mir) {
  const registers = new Map();
  const declarations = [
    ...mir.matchAll(/(%\w+)(?:\.\w+)?:(\w+)/g),
    ...mir.matchAll(/id: (\d+), class: (\w+)/g),
  ];
  for (const [, name, className] of declarations) {
    const bits = Math.max(Number(/_(\d+)/.exec(className)?.[1] ?? 32), 32);
    const bank = /^(s|ccr)/.test(className) ? "sgpr" : /^a[gr]/.test(className) ? "agpr" : "vgpr";
    registers.set(name.startsWith("%") ? name : `%${name}`, { bank, lanes: (1n << BigInt(bits / 16)) - 1n });
  }
  return registers;
}

function add(map, name, lanes) {
  map.set(name, (map.get(name) ?? 0n) | lanes);
}

function readRow(line, texts, registers) {
  const row = { line, reads: new Map(), writes: new Map(), ends: new Map(), early: new Map(), phi: null };
  for (const whole of texts) {
    const text = whole.split(" :: ")[0];
    const isPhi = / = PHI /.test(text);
    for (const match of text.matchAll(OPERAND)) {
      const [written, flags, name, subregister] = match;
      const all = registers.get(name).lanes;
      const lanes = subregister ? lanesNamed(subregister) : all;
      if (match.index < text.indexOf(" = ") || /\b(?<!un)def /.test(flags)) {
        add(row.writes, name, lanes);
        add(row.ends, name, flags.includes("undef") ? all : lanes);
        if (flags.includes("early-clobber")) add(row.early, name, lanes);
        if (isPhi) row.phi = { result: name, inputs: new Map() };
      } else if (!/undef|internal/.test(flags)) {
        if (isPhi)
          row.phi.inputs.set(/bb\.\d+/.exec(text.slice(match.index + written.length))[0], { name, lanes });
        else add(row.reads, name, lanes);
      }
    }
  }
  return row;
}

/** The report gives the blocks and rows; `mir` gives the classes, and the members of bundles. */
export function readProgram(mir, reported) {
  const lines = mir.split("\n");
  const registers = readRegisters(mir);
  const blocks = reported.blocks.map(({ name, successors, loopDepth, instructions }) => {
    const rows = instructions.map(({ line }) => {
      let end = line;
      if (lines[line - 1].endsWith("{")) while (lines[end].trim() !== "}") end++;
      return readRow(line, lines.slice(line - 1, end), registers);
    });
    return { name, successors, loopDepth, rows };
  });
  return { registers, blocks };
}
