// Small functions for tests, written in a shorthand:
//
//   bb.0 -> 1 2       a block and its successors; its branches are added after its instructions
//   bb.0 => 1         the same, falling through with no branch
//   %0 = def          a 32-bit VGPR, or with a class as in `%0:vreg_64 = def`
//   %1 = use %0       reads and defines; `use %0, %1.sub0` only reads
//   nop 3             three instructions that do nothing
//
// Any other line is MIR, and `;` separates lines too.

function branches({ successors, fallsThrough }) {
  const [first, second] = successors;
  if (fallsThrough) return [];
  if (second) return [`S_CBRANCH_SCC1 ${first}, implicit undef $scc`, `S_BRANCH ${second}`];
  return [first ? `S_BRANCH ${first}` : "S_ENDPGM 0"];
}

function instructions(line) {
  const [, repeats] = /^nop (\d+)$/.exec(line) ?? [];
  if (repeats) return Array(Number(repeats)).fill("S_NOP 0");
  return [
    line
      .replace(/^(%\w+) =/, "$1:vgpr_32 =")
      .replace(/= def$/, "= IMPLICIT_DEF")
      .replace(/(^|= )use /, "$1KILL "),
  ];
}

export function mir(shorthand, name = "f") {
  const blocks = [];
  for (const line of shorthand.split(/[\n;]/).map((text) => text.trim())) {
    const [, label, arrow, targets] = /^(bb\.\d+)(?: ([-=])> ([\d ]+))?$/.exec(line) ?? [];
    const successors = targets?.split(" ").map((to) => `%bb.${to}`) ?? [];
    if (label) blocks.push({ label, successors, fallsThrough: arrow === "=", lines: [] });
    else if (line) blocks.at(-1).lines.push(...instructions(line));
  }
  const body = blocks.flatMap((block) => [
    `  ${block.label}:`,
    `    successors: ${block.successors.join(", ")}`.trimEnd(),
    ...[...block.lines, ...branches(block)].map((line) => `    ${line}`),
  ]);
  return `# RUN: llc -mtriple=amdgcn %s\n---\nname: ${name}\ntracksRegLiveness: true\nbody: |\n${body.join("\n")}\n...\n`;
}

/** Loops nested so deep, with %0 made before them and read after them. */
export function nestedLoops(depth) {
  const headers = Array.from({ length: depth }, (_, level) => `bb.${level + 1} -> ${level + 2}`);
  const latches = Array.from({ length: depth }, (_, level) => depth + level + 1).map(
    (latch) => `bb.${latch} -> ${2 * depth + 1 - latch} ${latch + 1}`,
  );
  return mir(["bb.0 -> 1", "%0 = def", ...headers, ...latches, `bb.${2 * depth + 1}`, "use %0"].join("\n"));
}
