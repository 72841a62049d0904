// Valid AMDGPU functions in SSA form, of any size, in shapes that strain different things.

class Writer {
  #lines = [];
  #registers = 0;

  block(number, ...successors) {
    this.#lines.push(`  bb.${number}:`);
    if (successors.length > 0) this.emit(`successors: ${successors.map((to) => `%bb.${to}`).join(", ")}`);
  }

  emit(line) {
    this.#lines.push(`    ${line}`);
  }

  reserve() {
    return `%${this.#registers++}`;
  }

  define(operation, register = this.reserve(), registerClass = "vgpr_32") {
    this.emit(`${register}:${registerClass} = ${operation}`);
    return register;
  }

  constant(value) {
    return this.define(`V_MOV_B32_e32 ${value}, implicit $exec`);
  }

  add(a, b, register) {
    return this.define(`V_ADD_U32_e64 ${a}, ${b}, 0, implicit $exec`, register);
  }

  jump(to) {
    this.emit(`S_BRANCH %bb.${to}`);
  }

  branch(taken, otherwise) {
    this.emit(`S_CBRANCH_SCC1 %bb.${taken}, implicit undef $scc`);
    this.jump(otherwise);
  }

  finish(name) {
    this.emit("S_ENDPGM 0");
    return `---\nname: ${name}\ntracksRegLiveness: true\nbody: |\n${this.#lines.join("\n")}\n...\n`;
  }
}

/** An unrolled chain of loads and if-else pairs, in 6 * count + 2 blocks. One pointer is read all along. */
export function diamonds(count) {
  const out = new Writer();
  out.block(0, 1);
  const pointer = out.define("IMPLICIT_DEF", out.reserve(), "vreg_64");
  let value = out.constant(0);
  let total = value;
  out.jump(1);
  for (let first = 1; first <= 6 * count; first += 6) {
    out.block(first, first + 1);
    const [a, b, c, d] = [0, 1, 2, 3].map((offset) =>
      out.define(`GLOBAL_LOAD_UBYTE ${pointer}, ${offset}, 0, implicit $exec :: (load (s8), addrspace 1)`),
    );
    total = out.add(out.add(out.add(out.add(a, b), out.add(c, d)), value), total);
    out.jump(first + 1);

    const before = value;
    out.block(first + 1, first + 3, first + 2);
    for (const test of [first + 1, first + 3]) {
      const [arm, join] = [test + 1, test + 2];
      out.branch(join, arm);
      out.block(arm, join);
      const changed = out.add(before, 1);
      out.jump(join);
      out.block(join, ...(join === first + 3 ? [join + 2, join + 1] : [join + 1]));
      value = out.define(`PHI ${value}, %bb.${test}, ${changed}, %bb.${arm}`);
    }
    out.jump(first + 6);
  }
  out.block(6 * count + 1);
  out.add(value, total);
  return out.finish(`diamonds_${count}`);
}

/** Loop nests three deep, one after another, in 6 * count + 1 blocks. 32 values live through them all. */
export function nests(count) {
  const out = new Writer();
  out.block(0, 1);
  const held = Array.from({ length: 32 }, (_, value) => out.constant(value));
  for (let nest = 0; nest < count; nest++) {
    const first = 6 * nest + 1;
    const unfinished = [];
    for (let depth = 0; depth < 3; depth++) {
      const [header, latch, next] = [first + depth, first + 4 - depth, out.reserve()];
      out.jump(header);
      out.block(header, ...(header === latch ? [header] : []), header + 1);
      const counter = out.define(`PHI ${held[0]}, %bb.${header - 1}, ${next}, %bb.${latch}`);
      unfinished.push({ header, latch, next, step: out.add(counter, held[(nest + 11 * depth) % 32]) });
    }
    for (const { header, latch, next, step } of unfinished.reverse()) {
      if (latch !== header) out.block(latch, header, latch + 1);
      out.add(step, 1, next);
      out.branch(header, latch + 1);
    }
    out.block(first + 5, ...(nest + 1 < count ? [first + 6] : []));
  }
  for (const value of held) out.add(value, 1);
  return out.finish(`nests_${count}`);
}

/** One block, with `count` values live at its middle. */
export function wide(count) {
  const out = new Writer();
  out.block(0);
  const values = Array.from({ length: count }, (_, value) => out.constant(value));
  values.slice(0, -1).reduce((total, value) => out.add(total, value), values.at(-1));
  return out.finish(`wide_${count}`);
}

/** One block of `count` rows, with 32 values live all along. */
export function straight(count) {
  const out = new Writer();
  out.block(0);
  const values = Array.from({ length: 32 }, (_, value) => out.constant(value));
  for (let row = 0; row < count; row++) values[row % 32] = out.add(values[row % 32], values[(row + 7) % 32]);
  return out.finish(`straight_${count}`);
}

/** Four values of 32 registers each, and a chain of `count` blocks that each read `parts` parts of one. */
export function lanes(count, parts = 32) {
  const out = new Writer();
  out.block(0, 1);
  const values = Array.from({ length: 4 }, () => out.define("IMPLICIT_DEF", out.reserve(), "vreg_1024"));
  for (let block = 1; block <= count; block++) {
    out.jump(block);
    out.block(block, ...(block < count ? [block + 1] : []));
    for (let part = 0; part < parts; part++) out.add(`${values[block % 4]}.sub${part}`, 1);
  }
  return out.finish(`lanes_${count}`);
}

/** A loop of one block that starts with `count` PHIs. */
export function phis(count) {
  const out = new Writer();
  out.block(0, 1);
  const firsts = Array.from({ length: count }, (_, value) => out.constant(value));
  const nexts = firsts.map(() => out.reserve());
  out.jump(1);
  out.block(1, 1, 2);
  const carried = firsts.map((first, i) => out.define(`PHI ${first}, %bb.0, ${nexts[i]}, %bb.1`));
  for (const [i, value] of carried.entries()) out.add(value, 1, nexts[i]);
  out.branch(1, 2);
  out.block(2);
  return out.finish(`phis_${count}`);
}

/** `count` small functions in one text. */
export function functions(count) {
  const one = diamonds(1);
  return Array.from({ length: count }, (_, i) => one.replace("diamonds_1", `function_${i}`)).join("");
}

/** `count` blocks in a row, each of which makes a value that is read `span` blocks on. */
export function chain(count, span = 200) {
  const out = new Writer();
  out.block(0, 1);
  const values = [out.constant(0)];
  for (let block = 1; block < count; block++) {
    out.block(block, ...(block + 1 < count ? [block + 1] : []));
    values.push(out.add(values.at(-1), values[Math.max(0, block - span)]));
  }
  return out.finish(`chain_${count}`);
}
