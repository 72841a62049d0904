// The verdict on CPU functions, against what the compiler made of them.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CLI,
  nextuse,
  ROOT,
  readFixture,
  runCli,
  runProgram,
  temporaryFolder,
  toolPath,
} from "../support/nextuse.js";
import { cpuFunction, MACHINES, readPacked } from "./facts.js";

const recordsOf = (text) =>
  Object.fromEntries(nextuse.overview(text).functions.map((record) => [record.name, record]));
const recordOf = (text) => nextuse.overview(text).functions[0];
const range = (length) => [...Array(length).keys()];

/** The accesses that the assembly's comments mark, but for those of callee-saved registers. */
function markedAccesses(machine, name) {
  const code = readPacked(`tile.${machine}.s`).split(`\n${name}:`)[1].split(".Lfunc_end")[0];
  const count = (pattern) => code.split("\n").filter((line) => pattern.test(line)).length;
  if (machine === "hexagon") {
    // One comment marks a whole packet, which may also touch the arrays. A slot is above the stack
    // pointer, or below a base other than r2, which points into `b`.
    const packets = code.match(/\{[^}]*\}.*Folded/g).join("");
    const slot = "vmem\\((r29\\+#|r[3-9]\\+#-)\\d+\\)";
    return [`${slot} = `, `= ${slot}`].map((access) => packets.match(new RegExp(access, "g")).length);
  }
  const spilled = { x86_64: "", aarch64: "\\sq\\d.*", riscv64: "\\sv\\d.*" }[machine];
  return [count(new RegExp(`${spilled}Spill`)), count(new RegExp(`${spilled}Reload`))];
}

for (const machine of MACHINES) {
  const before = recordsOf(readPacked(`tile.${machine}.virtual.mir`));
  const after = recordsOf(readPacked(`tile.${machine}.allocated.mir`));

  test(`${machine}: before allocation, tile is over its vector bank and tally over none`, () => {
    const { outcome, demand, cap, banks, waves, message } = before.tile;
    assert.deepEqual([outcome, cap, waves], ["spills", machine === "x86_64" ? 16 : 32, null]);
    assert.deepEqual([banks.vector.demand, banks.vector.over], [demand, demand - cap]);
    assert.ok(demand > cap);
    assert.doesNotMatch(message, /wave|scratch/i);
    assert.deepEqual(new Set(Object.values(before.tally.banks).map(({ over }) => over)), new Set([0]));
  });

  test(`${machine}: the forecast is what the allocator did`, () => {
    for (const name of ["tile", "tally"]) {
      const gist = ({ outcome, fault, demand }) => [outcome, fault, demand];
      assert.deepEqual(gist(before[name]), gist(after[name]), name);
    }
  });

  test(`${machine}: the stores and reloads are within a tenth of those in the assembly`, () => {
    const { stored, reloaded, counted } = after.tile.spills;
    const [stores, reloads] = markedAccesses(machine, "tile");
    assert.ok(counted && stores > 0);
    assert.ok(Math.abs(stored - stores) <= stores / 10, `${stored} stores for ${stores}`);
    assert.ok(Math.abs(reloaded - reloads) <= reloads / 10, `${reloaded} reloads for ${reloads}`);
  });
}

test("what is live across a call is held against what the call keeps", () => {
  const { fault, banks, message } = recordsOf(readPacked("tile.x86_64.virtual.mir")).tally;
  const crowding = ({ call }) => [call.callee, call.live, call.kept, call.over];
  assert.equal(fault, "call");
  assert.deepEqual(
    [crowding(banks.vector), crowding(banks.gpr)],
    [
      ["visit", 2, 0, 2],
      ["visit", 7, 6, 1],
    ],
  );
  assert.deepEqual(banks.vector.call.values, ["%16", "%39"]);
  assert.match(message, /2 vector registers are live across the call of visit at line 649, which keeps none/);
  const { spills } = recordsOf(readPacked("tile.x86_64.allocated.mir")).tally;
  assert.deepEqual([spills.stored, spills.reloaded], markedAccesses("x86_64", "tally"));
});

test("saving callee-saved registers is no spill", () => {
  for (const machine of ["aarch64", "riscv64"]) {
    const { narrow, pairs } = recordsOf(readPacked(`mixed.${machine}.final.mir`));
    assert.deepEqual([narrow.outcome, pairs.outcome], ["fits", "fits"], machine);
  }
});

test("a call keeps a narrow value where it cannot keep a wide one, and a constant need not be kept", () => {
  const across = (def) => recordOf(cpuFunction("aarch64", [def, "BL @g, csr_aarch64_aapcs", "KILL %0"]));
  assert.equal(across("%0:fpr64 = COPY $d0").outcome, "fits");
  const wide = across("%0:fpr128 = COPY $q0");
  assert.deepEqual([wide.outcome, wide.banks.vector.call.keptBits], ["spills", 64]);
  assert.match(wide.message, /keeps only the low 64 bits of 8/);
  assert.equal(across("%0:fpr128 = MOVIv2d_ns 0").outcome, "tight");
});

test("the registers to allocate follow the text's features", () => {
  const caps = (triple, flags, ...classes) => {
    const lines = classes.map((name, id) => `%${id}:${name} = IMPLICIT_DEF`);
    const { banks } = recordOf(cpuFunction(triple, lines, flags));
    return Object.entries(banks)
      .map(([bank, { cap }]) => `${bank} ${cap}`)
      .join(", ");
  };
  assert.equal(caps("x86_64", "-mattr=+avx2", "vr128", "gr64"), "vector 16, gpr 15");
  assert.equal(caps("x86_64", "-mattr=+avx512f,+egpr", "vr128", "gr64"), "vector 32, gpr 31");
  assert.equal(caps("x86_64", "-mcpu=znver4", "vr128"), "vector 32");
  assert.equal(caps("x86_64", "", "vr256x"), "vector 32");
  assert.equal(caps("i686", "", "vr128", "gr32"), "vector 8, gpr 7");
  assert.equal(caps("aarch64", "-mattr=+reserve-x20", "gpr64"), "gpr 30");
  assert.equal(caps("arm64-apple-macosx", "", "gpr64"), "gpr 29");
  assert.equal(caps("riscv32", "-mattr=+e", "gpr"), "gpr 12");
  assert.equal(caps("hexagon", "", "hvxqr"), "predicate 4");
  const { narrow, framed } = recordsOf(readPacked("mixed.avx512.final.mir"));
  assert.deepEqual([narrow.banks.gpr.cap, framed.banks.gpr.cap], [14, 13]);
});

test("five groups of eight are 8 over RISC-V's vector registers", () => {
  const { outcome, demand, cap, banks, assumed } = recordOf(readFixture("cpu/riscv-one-bank.mir"));
  assert.deepEqual(
    [outcome, demand, cap, banks.vector.line, banks.gpr.outcome],
    ["spills", 40, 32, 22, "fits"],
  );
  assert.match(assumed.join(" "), /no function attributes/);
});

test("a fragment, generic MIR and an undescribed machine get no verdict", () => {
  const generic = recordOf(cpuFunction("aarch64", ["%0:_(s64) = COPY $x0", "$x0 = COPY %0(s64)"]));
  const fragment = recordOf("%0:gr64 = MOV64ri 1\n%1:gr64 = ADD64rr %0, %0, implicit-def $eflags\n");
  assert.deepEqual([generic.outcome, fragment.outcome, fragment.banks.gpr.outcome], Array(3).fill("unknown"));
  const other = recordOf(
    cpuFunction(
      "powerpc64",
      range(40).map((id) => `%${id}:g8rc = LI8 0`),
    ),
  );
  assert.deepEqual([other.outcome, other.cap, other.banks], ["unknown", null, undefined]);
  assert.match(other.message, /rough/);
});

test("the gate, diff and CSV go by a CPU's banks", () => {
  const [before, after] = ["virtual", "allocated"].map((stage) => readPacked(`tile.x86_64.${stage}.mir`));
  const statusOf = (max) => runCli(["--max", max, "-"], { input: after }).status;
  assert.deepEqual(["spills=34", "spills=33", "vector=16", "gpr=6"].map(statusOf), [0, 1, 0, 1]);
  const [x86, arm] = [before, readPacked("tile.aarch64.virtual.mir")].map((text) => nextuse.open(text));
  const { banks, shownBanks } = x86.diff(0, 0, arm);
  for (const analysis of [x86, arm]) analysis.close();
  assert.deepEqual([banks.vector.change, shownBanks], [17, ["vector", "gpr"]]);
  const table = runCli(["--format", "overview", "-"], { input: after }).stdout;
  assert.match(table, /^spills +vector +21 +16 +20\+14 /m);
  assert.doesNotMatch(table, /wave|thread/);
  const [header, first] = runCli(["--format", "csv", "-"], { input: before }).stdout.split("\n");
  assert.match(header, /,reason,gpr_pressure,gpr_need,fpr_pressure,fpr_need,vector_pressure,/);
  assert.match(first, /,0,1,,,0,0,0,0$/);
});

test("the docs take a kernel from spills to none", (t) => {
  const cwd = temporaryFolder(t);
  copyFileSync(join(ROOT, "docs/tutorial/gemm.c"), join(cwd, "gemm.c"));
  symlinkSync(toolPath("clang22"), join(cwd, "clang"));
  const steps = [
    ...readFileSync(join(ROOT, "docs/tutorial/cpu.md"), "utf8").matchAll(
      /```sh\n(.*?)```\s+```text\n(.*?)```/gs,
    ),
  ];
  const flat = (text) => text.replace(/\s+/g, " ").trim();
  const run = (commands) => {
    const script = `set -e\nnextuse() { "$NODE" "$CLI" "$@"; }\n${commands.replace("clang", "./clang")}`;
    const { status, stdout, stderr } = runProgram("sh", ["-c", script], {
      cwd,
      env: { ...process.env, NODE: process.execPath, CLI },
    });
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const spillsInAssembly = steps.map(([, commands, shown]) => {
    const printed = flat(run(commands));
    for (const line of shown.split("\n")) assert.ok(printed.includes(flat(line)), line);
    return /Spill|Reload/.test(run(commands.replace(/-mllvm .*/s, "gemm.c -o -")));
  });
  assert.deepEqual(spillsInAssembly, [true, true, false]);
});

test("a CPU's assembly is named, with the command of the compiler that made it", () => {
  const commandFor = (text) => runCli(["-"], { input: text }).stderr.trim().split("\n").at(-1).trim();
  for (const machine of MACHINES)
    assert.match(commandFor(readPacked(`tile.${machine}.s`)), /^clang .*-stop-before=greedy kernel\.c /);
  const assembly = (file, more = "") => `\t.file\t"${file}"\n\t.text\nf:\n\tretq\n${more}`;
  assert.match(commandFor(assembly("a.cc")), /^clang .*kernel\.cpp /);
  assert.match(
    commandFor(assembly("a.134d-cgu.0", '\t.ident\t"rustc version 1.95.0"\n')),
    /^rustc .*-stop-before=greedy/,
  );
  assert.match(commandFor(assembly("a.ll")), /^llc -stop-before=greedy /);
});

test("diff does not blame the pass that saves the caller's registers", () => {
  const dump = (pass, lines) =>
    `# *** IR Dump After ${pass} (${pass}) ***:\n# Machine code for function f: NoPHIs, NoVRegs\n\nbb.0:\n  ${lines.join("\n  ")}\n\n# End machine code for function f.\n\n`;
  const body = ["$eax = MOV32ri 1", "RET64 $eax"];
  const saves = ["rbx", "r12", "r13", "r14", "r15"].map(
    (name) => `frame-setup PUSH64r killed $${name}, implicit-def $rsp, implicit $rsp`,
  );
  const { stdout } = runCli(["diff", "-"], {
    input: dump("shrink-wrap", body) + dump("prologepilog", [...saves, ...body]),
  });
  assert.match(stdout, /prologepilog +\(general registers counted anew\)/);
  assert.match(stdout, /No pass raises a peak/);
});
