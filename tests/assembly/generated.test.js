// Generated assembly against two slow oracles: the checker for distances, and liveness thread by thread.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { expectedBlocks } from "../support/checker.js";
import { readFunctions } from "./support.js";

const numRuns = Number(process.env.NEXTUSE_CHECKER_RUNS ?? 300);
const number = fc.nat(7);

/** Each is its text, and the registers that it writes and reads. */
const instruction = fc.tuple(fc.nat(6), number, number, number).map(([shape, a, b, c]) =>
  [
    [`v_add_f32_e32 v${a}, s${b}, v${c}`, [`v${a}`], [`s${b}`, `v${c}`]],
    [`v_fmac_f32_e32 v${a}, v${b}, v${c}`, [`v${a}`], [`v${a}`, `v${b}`, `v${c}`]],
    [`v_mov_b32_e32 v${a}, 0`, [`v${a}`], []],
    [`v_accvgpr_read_b32 v${a}, a${b}`, [`v${a}`], [`a${b}`]],
    [`s_add_u32 s${a}, s${b}, 4`, [`s${a}`], [`s${b}`]],
    [`ds_read_b64 v[${a}:${a + 1}], v${b}`, [`v${a}`, `v${a + 1}`], [`v${b}`]],
    [`ds_write_b32 v${a}, v${b} offset:8`, [], [`v${a}`, `v${b}`]],
  ].at(shape),
);

const BANKS = { v: "vgpr", a: "agpr", s: "sgpr" };

/** A fragment with any graph, as text and as the checker takes it. */
function branchingFunction(shapes) {
  const registers = new Map();
  const operand = (name, def) => {
    if (!registers.has(name))
      registers.set(name, { name, bank: BANKS[name[0]], laneCount: 2, physical: true });
    return { register: registers.get(name), def, lanes: [0, 1] };
  };
  const lines = [];
  const row = ([text, writes = [], reads = []]) => ({
    line: lines.push(`\t${text}`),
    operands: [...writes.map((name) => operand(name, true)), ...reads.map((name) => operand(name, false))],
  });
  const blocks = shapes.map(([body, ending, far], index) => {
    lines.push(`.LBB0_${index}:`);
    const [target, next] = [far % shapes.length, index + 1 < shapes.length ? [index + 1] : []];
    const [last, successors] = [
      [`s_cbranch_scc1 .LBB0_${target}`, [target, ...next]],
      [`s_cbranch_vccz .LBB0_${target}`, [target, ...next]],
      [`s_branch .LBB0_${target}`, [target]],
      ["s_barrier", next],
      ["s_endpgm", []],
    ].at(ending);
    return { rows: [...body, [last]].map(row), successors };
  });
  return { banks: Object.values(BANKS), fragment: true, blocks, text: lines.join("\n") };
}

test("distances and pressure are the checker's", () => {
  const block = fc.tuple(fc.array(instruction, { maxLength: 4 }), fc.nat(4), fc.nat(20));
  const comparable = ({ line, pressure, need, distances }) => ({
    line,
    counts: [pressure, need].map(({ sgpr, vgpr, agpr }) => [sgpr, vgpr, agpr]),
    distances: distances.map(({ register, exits, distance }) => [register, exits, distance]),
  });
  const agrees = fc.property(fc.array(block, { minLength: 1, maxLength: 8 }), (shapes) => {
    const subject = branchingFunction(shapes);
    const expected = expectedBlocks(subject).flatMap(({ rows }) => rows);
    assert.deepEqual(
      readFunctions(subject.text)[0].rows.map(comparable),
      expected.map(comparable),
      subject.text,
    );
  });
  fc.assert(agrees, { numRuns, seed: 1 });
});

/** Nested ifs and loops. `form` and `skips` choose among the ways in which compilers write them. */
const { program } = fc.letrec((tie) => ({
  program: fc.array(tie("statement"), { minLength: 1, maxLength: 4, size: "max" }),
  statement: fc.oneof(
    { maxDepth: 4, depthSize: "max", depthIdentifier: "nesting" },
    { weight: 2, arbitrary: instruction },
    fc.record({
      kind: fc.constantFrom("if", "else", "loop"),
      first: tie("program"),
      second: tie("program"),
      form: fc.nat(3),
      skips: fc.boolean(),
    }),
  ),
}));

const union = (...sets) => new Set(sets.flatMap((set) => [...set]));

/** What one thread will read from before the statements on. `waiting` is what the threads that are off will. */
function liveBefore(statements, after, waiting, liveAt) {
  return statements.reduceRight((live, statement) => {
    const within = (body, end, others) => liveBefore(body, end, union(waiting, others), liveAt);
    const { kind, first, second } = statement;
    if (kind === "if") return union(live, within(first, live, live));
    if (kind === "else") {
      const otherwise = within(second, live, live);
      return union(otherwise, within(first, live, otherwise));
    }
    if (kind === "loop") return within(first, union(live, within(first, live, live)), live);
    const [, writes, reads] = statement;
    const before = union(
      Array.from(live).filter((name) => !writes.includes(name)),
      reads,
    );
    liveAt.set(statement, union(before, waiting));
    return before;
  }, after);
}

function writeProgram(statements, lines, lineOf, depth) {
  for (const statement of statements) {
    const { kind, first, second, form, skips } = statement;
    const [mask, other] = [20, 22].map((base) => `s[${base + 4 * depth}:${base + 4 * depth + 1}]`);
    const [middle, end] = [0, 1].map((part) => `.LBB${part}_${lines.length}`);
    const body = (inner) => writeProgram(inner, lines, lineOf, depth + 1);
    const skipTo = (label) => skips && lines.push(`s_cbranch_execz ${label}`);
    if (!kind) {
      lineOf.set(statement, lines.push(statement[0]));
      continue;
    }
    if (kind === "loop") {
      lines.push(`s_mov_b64 ${mask}, 0`, `${middle}:`);
      body(first);
      lines.push("v_cmp_eq_u32_e32 vcc, 0, v20", `s_or_b64 ${mask}, vcc, ${mask}`);
      lines.push(`s_andn2_b64 exec, exec, ${mask}`, `s_cbranch_execnz ${middle}`);
    } else {
      const test = "v_cmp_eq_u32_e32 vcc, 0, v20";
      const narrowing = [
        [test, `s_and_saveexec_b64 ${mask}, vcc`],
        [`s_mov_b64 ${mask}, exec`, "v_cmpx_eq_u32_e32 0, v20"],
        [test, `s_mov_b64 ${mask}, exec`, `s_and_b64 ${other}, ${mask}, vcc`, `s_mov_b64 exec, ${other}`],
      ];
      lines.push(...narrowing[form % 3]);
      if (kind === "else") lines.push(`s_xor_b64 ${mask}, exec, ${mask}`);
      const low = mask.replace(/\[|:.*/g, "");
      if (form === 3) lines.push(`v_writelane_b32 v21, ${low}, ${depth}`, `s_mov_b32 ${low}, 7`);
      skipTo(middle);
      body(first);
      lines.push(`${middle}:`);
      if (form === 3) lines.push(`v_readlane_b32 ${low}, v21, ${depth}`);
    }
    if (kind === "else") {
      if (form % 2) lines.push(`s_andn2_saveexec_b64 ${mask}, ${mask}`);
      else lines.push(`s_or_saveexec_b64 ${mask}, ${mask}`, `s_xor_b64 exec, exec, ${mask}`);
      skipTo(end);
      body(second);
    }
    lines.push(`${end}:`, `s_or_b64 exec, exec, ${mask}`);
  }
}

test("under exec, a vector register is live exactly where some thread will read it", () => {
  const isGenerated = (name) => /^[va]\d$/.test(name);
  const agrees = fc.property(program, fc.array(instruction, { minLength: 3 }), (start, end) => {
    const statements = [...start, ...end];
    const [lines, lineOf, liveAt] = [[], new Map(), new Map()];
    writeProgram(statements, lines, lineOf, 0);
    liveBefore(statements, new Set(), new Set(), liveAt);
    const text = lines.join("\n");
    const { rows } = readFunctions(text)[0];
    for (const [statement, line] of lineOf) {
      const live = rows.find((row) => row.line === line).distances.map(({ register }) => register);
      const expected = [...liveAt.get(statement)];
      assert.deepEqual(
        live.filter(isGenerated).sort(),
        expected.filter(isGenerated).sort(),
        `${line} of\n${text}`,
      );
    }
  });
  fc.assert(agrees, { numRuns, seed: 1 });
});
