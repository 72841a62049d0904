// Seeded random functions, as a plain structure and as MIR text. Their graphs are arbitrary: several
// latches, cycles with several entries, unreachable and empty blocks all occur.
//
//   function:    { name, amdgpu, banks, fragment, registers, blocks, text }
//   register:    { name, className, bank, dwords, laneCount, lanesPerRegister }; without the last, one in all
//   block:       { successors: [index], rows }
//   row:         { phi, operands, line }; a bundle is one row, with the operands of all its members
//   operand:     { register, def, undef, earlyClobber, subregister, partial, lanes: [number], from }
//
// Lane 2n is the high half of dword n, and lane 2n + 1 the low half. Elsewhere the only lane is 0.

const AMDGPU_CLASSES = [
  ["vgpr_32", "vgpr", 1],
  ["vgpr_32", "vgpr", 1],
  ["vgpr_32", "vgpr", 1],
  ["vreg_64", "vgpr", 2],
  ["vreg_96", "vgpr", 3],
  ["vreg_128", "vgpr", 4],
  ["vreg_512", "vgpr", 16],
  ["av_64", "vgpr", 2],
  ["sgpr_32", "sgpr", 1],
  ["sgpr_64", "sgpr", 2],
  ["areg_64", "agpr", 2],
];

const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

/** A small seeded source of random choices (xorshift). */
export function randomChoices(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  return { below, chance: (odds) => next() < odds, pick: (items) => items[below(items.length)] };
}

export function randomGraph(random, mostBlocks) {
  const count = 1 + random.below(mostBlocks);
  return range(count).map((block) => {
    const successors = new Set();
    if (block + 1 < count && random.chance(0.85)) successors.add(block + 1);
    for (const odds of [0.55, 0.1]) {
      const to = random.chance(0.7) ? block - 3 + random.below(7) : random.below(count);
      if (random.chance(odds) && to > 0 && to < count) successors.add(to);
    }
    return { successors: random.chance(0.5) ? [...successors] : [...successors].reverse(), rows: [] };
  });
}

/** The blocks that can be reached from the entry without entering `avoided`. */
export function reachableBlocks(blocks, avoided) {
  const reached = new Set(avoided === 0 ? [] : [0]);
  for (const block of reached) for (const to of blocks[block].successors) if (to !== avoided) reached.add(to);
  return reached;
}

export const predecessorsOf = (blocks, block) =>
  range(blocks.length).filter((from) => blocks[from].successors.includes(block));

class Generator {
  registers = [];

  constructor(random, blocks, amdgpu) {
    Object.assign(this, { random, blocks, amdgpu });
  }

  newRegister(classes = AMDGPU_CLASSES) {
    const [className, bank, dwords] = this.amdgpu ? this.random.pick(classes) : ["g8rc", "reg", 1];
    const lanes = this.amdgpu ? { laneCount: 2 * dwords, lanesPerRegister: 2 } : { laneCount: 1 };
    this.registers.push({ name: `%${this.registers.length}`, className, bank, dwords, ...lanes });
    return this.registers.at(-1);
  }

  whole(register) {
    return { register, subregister: "", lanes: this.amdgpu ? range(2 * register.dwords) : [0] };
  }

  part(register) {
    const { random } = this;
    if (random.chance(0.45)) return this.whole(register);
    if (!this.amdgpu) return { register, subregister: "sub_32", lanes: [0], partial: true };
    const first = random.below(register.dwords);
    if (register.bank === "vgpr" && register.className !== "av_64" && random.chance(0.15)) {
      const low = random.below(2);
      const half = low ? "lo16" : "hi16";
      return { register, subregister: first ? `sub${first}_${half}` : half, lanes: [2 * first + low] };
    }
    if (register.dwords === 1) return this.whole(register);
    const count = register.dwords > 2 && first + 1 < register.dwords && random.chance(0.3) ? 2 : 1;
    const names = range(count, first).map((dword) => `sub${dword}`);
    return { register, subregister: names.join("_"), lanes: range(2 * count, 2 * first) };
  }

  uses(candidates) {
    return range(candidates.length > 0 ? this.random.below(4) : 0).map(() => ({
      ...this.part(this.random.pick(candidates)),
      undef: this.random.chance(0.05),
    }));
  }

  def(operand) {
    return { ...operand, def: true, earlyClobber: this.random.chance(0.08) };
  }

  phi(result, block, valueFrom) {
    const values = predecessorsOf(this.blocks, block).map((from) => ({ ...valueFrom(from), from }));
    return { phi: true, operands: [{ ...this.whole(result), def: true }, ...values] };
  }

  /** Any register may be written anywhere, in part or whole, or never. */
  fillFreely() {
    const { random } = this;
    const pool = range(2 + random.below(7)).map(() => this.newRegister());
    this.blocks.forEach((block, index) => {
      while (predecessorsOf(this.blocks, index).length > 0 && random.chance(0.2))
        block.rows.push(this.phi(random.pick(pool), index, () => this.part(random.pick(pool))));
      for (let count = random.below(6); count > 0; count--) {
        const defs = range(random.pick([0, 1, 1, 1, 2])).map(() => this.def(this.part(random.pick(pool))));
        for (const def of defs) def.undef = def.subregister !== "" && random.chance(0.3);
        block.rows.push({ operands: [...defs, ...this.uses(pool)] });
      }
    });
  }

  /** Every def dominates its uses, so LLVM takes it. */
  fillInSsaForm() {
    const { random, blocks } = this;
    const reachable = reachableBlocks(blocks);
    const without = blocks.map((_, block) => reachableBlocks(blocks, block));
    const plans = blocks.map((_, block) => ({
      phis: range(predecessorsOf(blocks, block).length > 0 ? random.pick([0, 0, 1, 2]) : 0).map(() =>
        this.newRegister(AMDGPU_CLASSES.slice(0, 1)),
      ),
      results: range(random.below(6) + (block === 0)).map(() =>
        random.chance(0.7) ? [this.newRegister()] : [],
      ),
    }));
    const madeIn = (block) => [...plans[block].phis, ...plans[block].results.flat()];
    const dominates = (upper, lower) => reachable.has(lower) && !without[upper].has(lower);
    const madeAbove = (block) =>
      range(blocks.length).flatMap((upper) =>
        upper !== block && dominates(upper, block) ? madeIn(upper) : [],
      );

    blocks.forEach((block, index) => {
      for (const result of plans[index].phis)
        block.rows.push(
          this.phi(result, index, (from) => {
            const register = random.pick([...madeAbove(from), ...madeIn(from)]);
            return register ? this.part(register) : { ...this.whole(result), undef: true };
          }),
        );
      const available = [...madeAbove(index), ...plans[index].phis];
      for (const results of plans[index].results) {
        const defs = results.map((result) => this.def(this.whole(result)));
        block.rows.push({ operands: [...defs, ...this.uses(available)] });
        available.push(...results);
      }
    });
  }
}

function operandText({ register, def, undef, earlyClobber, subregister }) {
  const flags = `${undef ? "undef " : ""}${earlyClobber ? "early-clobber " : ""}`;
  const className = def || register.unlisted ? `:${register.className}` : "";
  return `${flags}${register.name}${subregister && `.${subregister}`}${className}`;
}

function instructionText(operands) {
  const defs = operands.filter((operand) => operand.def).map(operandText);
  const uses = operands.filter((operand) => !operand.def).map(operandText);
  return `${defs.length > 0 ? `${defs.join(", ")} = ` : ""}KILL ${uses.join(", ")}`.trimEnd();
}

function rowLines({ phi, operands }, bundled) {
  if (phi) {
    const values = operands.slice(1).map((operand) => `${operandText(operand)}, %bb.${operand.from}`);
    return [`${operandText(operands[0])} = PHI ${values.join(", ")}`];
  }
  if (!bundled || operands.length < 2) return [instructionText(operands)];
  return [`${instructionText(operands.slice(0, -1))} {`, `  ${instructionText(operands.slice(-1))}`, "}"];
}

function branches(random, block, successors) {
  const targets = successors.map((to) => `%bb.${to}`);
  if (successors.length === 0) return ["S_ENDPGM 0"];
  if (successors.length === 1)
    return successors[0] === block + 1 && random.chance(0.5) ? [] : [`S_BRANCH ${targets}`];
  if (successors.length > 2) return ["S_SETPC_B64 undef $sgpr0_sgpr1"];
  return [`S_CBRANCH_SCC1 ${targets[0]}, implicit undef $scc`, `S_BRANCH ${targets[1]}`];
}

/** Also adds the branches to the rows, and gives every row its line. */
function writeText(random, { name, amdgpu, fragment, registers, blocks }, { debug, bundles }) {
  const lines = [`# RUN: llc -mtriple=${amdgpu ? "amdgcn" : "powerpc64"} %s`, "---", `name: ${name}`];
  lines.push("tracksRegLiveness: true", "registers:");
  lines.push(...registers.map(({ className }, id) => `  - { id: ${id}, class: ${className} }`), "body: |");
  if (fragment) lines.length = 1;
  for (const register of registers) register.unlisted = fragment;
  const addRow = (row, texts, mayFollowDebug) => {
    while (debug && mayFollowDebug && registers.length > 0 && random.chance(0.2))
      lines.push(`    DBG_VALUE ${random.pick(registers).name}, $noreg`);
    row.line = lines.length + 1;
    lines.push(...texts.map((text) => `    ${text}`));
    return row;
  };
  blocks.forEach((block, index) => {
    lines.push(
      `  bb.${index}:`,
      `    successors: ${block.successors.map((to) => `%bb.${to}`).join(", ")}`.trimEnd(),
    );
    for (const row of block.rows) addRow(row, rowLines(row, bundles && random.chance(0.15)), !row.phi);
    for (const [order, text] of (amdgpu ? branches(random, index, block.successors) : []).entries())
      block.rows.push(addRow({ operands: [] }, [text], order === 0));
  });
  return `${lines.join("\n")}\n${fragment ? "" : "...\n"}`;
}

export function randomFunction(seed, options = {}) {
  const { ssa = false, amdgpu = true, mostBlocks = 10, debug = false, bundles = false } = options;
  const random = randomChoices(seed);
  const generator = new Generator(random, randomGraph(random, mostBlocks), amdgpu);
  if (ssa) generator.fillInSsaForm();
  else generator.fillFreely();
  const made = {
    name: `random_${seed}`,
    amdgpu,
    banks: amdgpu ? ["sgpr", "vgpr", "agpr"] : ["reg"],
    fragment: options.fragment ?? false,
    registers: generator.registers,
    blocks: generator.blocks,
  };
  return { ...made, text: writeText(random, made, { debug, bundles }) };
}
