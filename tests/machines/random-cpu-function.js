// Seeded random functions for the checker, made from LLVM's tables of a CPU and not from the core's rules.
import { randomChoices, randomGraph } from "../support/random-function.js";

const range = (length) => [...Array(length).keys()];

/** Mentions of a few physical registers that overlap. A lane is a register unit. */
function physicalPool(random, facts) {
  const usable = [...facts.registers.values()].filter(
    ({ reserved, members }) => !reserved && members.every((member) => !facts.registers.get(member).reserved),
  );
  const centres = range(3).map(() => random.pick(random.pick(usable).members));
  const registers = new Map();
  const operandOn = (member, units) => {
    const { bank, units: all } = facts.registers.get(member);
    if (!registers.has(member))
      registers.set(member, { name: member, bank, physical: true, laneCount: all.length, units: all });
    const lanes = range(all.length).filter((lane) => units.includes(all[lane]));
    return { register: registers.get(member), lanes };
  };
  const mentions = centres.flatMap((centre) => {
    const overlapping = usable.filter(({ members }) => members.includes(centre));
    const single = overlapping.filter(({ members }) => members.length === 1);
    return [random.pick(single), random.pick(single), random.pick(overlapping)].map(
      ({ name, members, units }) => ({
        text: `$${name}`,
        operands: members.map((member) => operandOn(member, units)),
      }),
    );
  });
  return { mentions, registers: [...registers.values()] };
}

// For each machine, groups and the subregisters that are whole members of them.
const GROUPS = {
  x86_64: [[/^vk\d+pair/, /^sub_mask/]],
  aarch64: [
    [/^dd/, /^dsub\d(_dsub\d)*$/],
    [/^qq/, /^qsub\d(_qsub\d)*$/],
    [/^zpr\d/, /^zsub\d(_zsub\d)*$/],
    [/^xseq/, /^sub[eo]64$/],
  ],
  riscv64: [
    [/^vr[mn]\d/, /^sub_vrm/],
    [/^gprpair/, /^sub_gpr_(even|odd)$/],
  ],
  hexagon: [
    [/^doubleregs/, /^isub/],
    [/^hvx(wr|vqr)/, /^[vw]sub_(lo|hi)(_then_vsub_(lo|hi))?$/],
  ],
};

/** Mentions of virtual registers of any class, and of the members of groups. */
function virtualPool(random, facts) {
  const mentions = range(5).flatMap((number) => {
    const [classes, parts] = random.pick(GROUPS[facts.machine]);
    const group = random.chance(0.6);
    const { name, bank, size } = random.pick(
      facts.classes.filter((each) => !group || classes.test(each.name)),
    );
    const register = { name: `%${number}`, bank, laneCount: size, lanesPerRegister: 1 };
    const fitting = facts.subregisters.filter(
      (part) => group && parts.test(part.name) && part.members.every((member) => member < size),
    );
    const chosen = fitting.length > 0 ? range(2).map(() => random.pick(fitting)) : [];
    return [{ name: "", members: range(size) }, ...chosen].map((part) => ({
      text: `%${number}${part.name && `.${part.name}`}:${name}`,
      operands: [{ register, subregister: part.name, lanes: part.members }],
    }));
  });
  return { mentions, registers: [] };
}

function randomRow(random, facts, { mentions, registers }) {
  const some = (most) => range(random.below(most + 1)).map(() => random.pick(mentions));
  const [defs, uses] = [some(1), some(2)];
  const mask = registers.length > 0 && random.chance(0.2) ? random.pick(facts.masks) : null;
  const kept = mask?.kept.flatMap((name) => facts.registers.get(name).units);
  const rest = [mask?.name ?? 0, ...uses.map(({ text }) => `implicit ${text}`)];
  return {
    text: `${defs.map(({ text }) => `${text} = `).join("")}${mask ? "CALL" : "KILL"} ${rest.join(", ")}`,
    operands: [
      ...defs.flatMap(({ operands }) => operands.map((operand) => ({ ...operand, def: true }))),
      ...uses.flatMap(({ operands }) => operands),
    ],
    clobbers: mask ? (register, lane) => !kept.includes(register.units[lane]) : undefined,
  };
}

export function randomCpuFunction(seed, facts, { physical }) {
  const random = randomChoices(seed);
  const pool = (physical ? physicalPool : virtualPool)(random, facts);
  const blocks = randomGraph(random, 6);
  const lines = [`# RUN: llc -mtriple=${facts.machine} %s`, "---", "name: random", "body: |"];
  for (const [index, block] of blocks.entries()) {
    lines.push(
      `  bb.${index}:`,
      `    successors: ${block.successors.map((to) => `%bb.${to}`).join(", ")}`.trimEnd(),
    );
    block.rows = range(1 + random.below(4)).map(() => randomRow(random, facts, pool));
    for (const row of block.rows) row.line = lines.push(`    ${row.text}`.trimEnd());
  }
  return { banks: facts.banks, blocks, text: `${lines.join("\n")}\n...\n` };
}
