// The CPUs' registers against LLVM's tables and LLVM's liveness.
import assert from "node:assert/strict";
import { test } from "node:test";
import { expectedBlocks } from "../support/checker.js";
import { nextuse, readFixture } from "../support/nextuse.js";
import { cpuFunction, factsOf, MACHINES, readPacked, readTable, words } from "./facts.js";
import { randomCpuFunction } from "./random-cpu-function.js";

const rowsOf = (text) =>
  nextuse
    .report(text, { model: "exact" })
    .functions.flatMap(({ blocks }) => blocks.flatMap((block) => block.instructions));
const liveNames = (row) => row.distances.map(({ register }) => register).sort();
const liveMembers = (facts, row) => liveNames(row).map(facts.memberOf).sort();

function assertLiveAsInLlvm(facts, mir, recorded) {
  const expected = readTable(recorded).map(([, , names]) => words(names).sort());
  assert.deepEqual(
    rowsOf(readPacked(mir)).map((row) => liveMembers(facts, row)),
    expected,
  );
}

for (const machine of MACHINES) {
  const facts = factsOf(machine);
  const isFree = (member) => !facts.registers.get(member).reserved;

  test(`${machine}: every register overlaps those that it does in LLVM`, () => {
    // The tables were made without the features that free x86's upper sixteen.
    const registers = [...facts.registers.values()].filter(
      ({ name, reserved }) =>
        !name.endsWith("_hi") && !(reserved && machine === "x86_64" && /\d\d/.test(name)),
    );
    const rows = rowsOf(
      cpuFunction(
        machine,
        registers.flatMap(({ name }) => [`$${name} = IMPLICIT_DEF`, `KILL $${name}`]),
      ),
    );
    for (const [index, { name, bank, members }] of registers.entries()) {
      const row = rows[2 * index + 1];
      assert.deepEqual(liveMembers(facts, row), members.filter(isFree).sort(), name);
      assert.equal(row.pressure[bank], members.filter(isFree).length, name);
    }
  });

  test(`${machine}: every class has LLVM's bank and size`, () => {
    const rows = rowsOf(
      cpuFunction(
        machine,
        facts.classes.map(({ name }, id) => `%${id}:${name} = IMPLICIT_DEF`),
      ),
    );
    for (const [index, { name, bank, size }] of facts.classes.entries())
      assert.equal(rows[index].need[bank], size, name);
  });

  test(`${machine}: every subregister of a group is LLVM's members of it`, () => {
    const widest = facts.classes.reduce((a, b) => (b.size > a.size ? b : a));
    for (const { name, members } of facts.subregisters.filter((part) => part.members.length > 0)) {
      const lines = [`%0:${widest.name} = IMPLICIT_DEF`, `KILL %0.${name}`];
      const analysis = nextuse.open(cpuFunction(machine, lines));
      const [{ weight, liveLanes }] = analysis.function(0).rows(1, 1)[0].distances;
      analysis.close();
      assert.equal(weight, members.length, name);
      if (weight < widest.size) assert.match(liveLanes, new RegExp(`^member${members[0]}\\b`), name);
    }
  });

  test(`${machine}: every mask keeps what it does in LLVM`, () => {
    const singles = [...facts.registers.values()].filter(
      ({ members, reserved }) => members.length === 1 && !reserved && isFree(members[0]),
    );
    const all = singles.map(({ name }) => `$${name}`).join(", ");
    for (const { name, kept } of facts.masks) {
      const [call] = rowsOf(cpuFunction(machine, [`CALL ${name}`, `KILL ${all}`]));
      const expected = kept.map((register) => facts.memberOf(`$${register}`)).filter(isFree);
      assert.deepEqual(liveMembers(facts, call), expected.sort(), name);
    }
  });

  test(`${machine}: the live registers of allocated code are LLVM's at every row`, () => {
    assertLiveAsInLlvm(facts, `tile.${machine}.allocated.mir`, `tile.${machine}.live`);
    for (const name of machine === "x86_64" ? ["avx512", "win64"] : [machine])
      assertLiveAsInLlvm(facts, `mixed.${name}.final.mir`, `mixed.${name}.live`);
  });

  test(`${machine}: the exact model agrees with the checker on generated functions`, () => {
    const runs = Number(process.env.NEXTUSE_CHECKER_RUNS ?? 80);
    for (let seed = 1; seed <= runs; seed++) {
      const physical = seed % 2 === 0;
      const subject = randomCpuFunction(seed, facts, { physical });
      const comparable = (nameOf) => (row) => ({
        line: row.line,
        counts: facts.banks.map((bank) => [row.pressure[bank], row.need[bank]]),
        distances: row.distances
          .map((item) => `${nameOf(item.register)} ${item.exits} ${item.distance}`)
          .sort(),
      });
      assert.deepEqual(
        rowsOf(subject.text).map(comparable(physical ? facts.memberOf : String)),
        expectedBlocks(subject).flatMap(({ rows }) => rows.map(comparable(String))),
        `seed ${seed}`,
      );
    }
  });
}

test("vector groups count as their members", () => {
  const { peaks } = nextuse.report(readFixture("cpu/riscv-one-bank.mir")).functions[0];
  assert.deepEqual([peaks.vector.need, peaks.vector.line, peaks.gpr.need], [40, 22, 7]);
});

test("flags and reserved registers take no room", () => {
  const { peaks } = nextuse.report(readFixture("cpu/flags-counted.mir")).functions[0];
  assert.equal(peaks.gpr.need, 1);
});

test("a write of a register gives its narrower names a value", () => {
  assert.deepEqual(liveNames(rowsOf(readFixture("cpu/alias-a64.mir"))[0]), ["$x0"]);
});

test("a register has the widest name that the text gives it, and its parts die one by one", () => {
  const rows = rowsOf(cpuFunction("x86_64", ["$al = MOV8ri 1", "KILL $eax, $xmm1", "KILL $ah, $ymm1"]));
  assert.deepEqual(rows.map(liveNames), Array(3).fill(["$eax", "$ymm1"]));
  assert.deepEqual(rows[1].distances.find(({ register }) => register === "$eax").distance, 0);
  assert.equal(rows[0].distances.find(({ register }) => register === "$eax").distance, 1);
});

test("a def of a part of a virtual register ends that part alone", () => {
  const liveBeforeDef = (triple, whole, def, use) =>
    liveNames(
      rowsOf(
        cpuFunction(triple, [`%0:${whole} = IMPLICIT_DEF`, `%0.${def} = IMPLICIT_DEF`, `KILL %0${use}`]),
      )[1],
    );
  assert.deepEqual(liveBeforeDef("x86_64", "gr32", "sub_8bit", ""), ["%0"]);
  assert.deepEqual(liveBeforeDef("x86_64", "gr32", "sub_8bit", ".sub_8bit"), []);
  assert.deepEqual(liveBeforeDef("x86_64", "vr256", "sub_xmm", ""), ["%0"]);
  assert.deepEqual(liveBeforeDef("aarch64", "fpr128", "dsub", ".ssub"), []);
  assert.deepEqual(liveBeforeDef("aarch64", "qq", "dsub1", ".qsub1"), ["%0"]);
  assert.deepEqual(liveBeforeDef("aarch64", "qq", "qsub1", ".qsub1"), []);
});

test("a mask that is written out, or that a dump cuts short, keeps the same registers", () => {
  const kept = (triple, mask, registers) =>
    liveNames(rowsOf(cpuFunction(triple, [`CALL ${mask}`, `KILL ${registers}`]))[0]);
  assert.deepEqual(kept("x86_64", "CustomRegMask($rbx,$r9)", "$rbx, $r9, $r12"), ["$r9", "$rbx"]);
  const dumped = "<regmask $fp $lr $wzr $xzr $b8 $b9 $d8 $d9 and 92 more...>";
  assert.deepEqual(kept("aarch64", dumped, "$x9, $x19, $d15, $d16"), ["$d15", "$x19"]);
});

test("a described CPU has its own register files, and no `reg`", () => {
  const text = readFixture("cpu/riscv-one-bank.mir");
  for (const { need } of rowsOf(text)) assert.deepEqual(Object.keys(need), ["gpr", "fpr", "vector"]);
  const spilledBanks = (budget) => [
    ...new Set(nextuse.report(text, { budget }).functions[0].spills.map(({ bank }) => bank)),
  ];
  assert.deepEqual([{ gpr: 5 }, { vector: 32 }, { reg: 5 }].map(spilledBanks), [["gpr"], ["vector"], []]);
});
