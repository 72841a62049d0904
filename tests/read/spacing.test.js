// Blanks between tokens never matter. What LLVM takes and refuses here is asked of LLVM itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runProgram, toolPath } from "../support/nextuse.js";
import { analysisOf, DUMP, exact, messages, mir, onlyError, onlyFunction, rowsOf } from "./support.js";

const around = (lines) =>
  mir(`bb.0:\n%0:vreg_64 = IMPLICIT_DEF\n${lines}\nS_ENDPGM 0, implicit %0`).replaceAll(" | ", "\n  ");

function llvmTakes(input) {
  const flags = ["-mtriple=amdgcn", "-mcpu=gfx942", "-x", "mir", "-run-pass=none", "-filetype=null"];
  return !/^error: /m.test(runProgram(toolPath("llc22"), flags, { input }).stderr);
}

const USED = " | S_NOP 0, implicit %1";
const BRANCH = "S_BRANCH %bb.1 | ";
// Each list starts with the spelling that LLVM prints.
const SAME = [
  [
    "%1:vgpr_32 = COPY %0.sub0",
    "%1 : vgpr_32 = COPY %0.sub0 : vreg_64",
    "%1 :vgpr_32 = COPY %0 .sub0",
    "%1: vgpr_32 = COPY %0. sub0",
    "%1\t:\tvgpr_32\t=\tCOPY\t%0\t.\tsub0",
    "%1:vgpr_32=COPY%0.sub0",
    "%1:vgpr_32 = nsw COPY killed%0.sub0",
    "%1:vgpr_32 = COPY %0.sub0,",
    "%1:vgpr_32, = COPY %0.sub0 , ; why",
    "/*a*/ %1 /*b*/ : /*c*/ vgpr_32 = COPY/*d*/%0/*e*/./*f*/sub0",
  ].map((line) => line + USED),
  [
    "%1:vgpr(<2 x s32>) = G_IMPLICIT_DEF",
    "%1 : vgpr ( < 2 x s32 > ) = G_IMPLICIT_DEF",
    "%1:vgpr(<2  x  s32>) = G_IMPLICIT_DEF",
  ].map((line) => line + USED),
  [
    "%1:sreg_32 = S_MOV_B32 &g",
    "%1:sreg_32 = S_MOV_B32&g+ 4",
    "%1:sreg_32 = S_MOV_B32 target-flags (amdgpu-rel32-lo) &g - 4",
  ].map((line) => line + USED),
  [
    "S_NOP 0, implicit %0",
    "S_NOP 0, implicit %0::(load (s32))",
    "S_NOP 0, implicit %0, :: ( load ( s32 ) ) ,",
    "S_NOP 0, implicit %0 ::",
    "S_NOP 0 , CustomRegMask ( $vgpr0 , $vgpr1 ) , implicit%0",
    "S_NOP 0, implicit %0, pre-instr-symbol<mcsymbol a>, debug-instr-number 1,",
  ],
  [
    `${BRANCH}bb.1:`,
    "S_BRANCH%bb.1 | bb.1 :",
    `${BRANCH}bb.1 ( align 4 ) :`,
    `${BRANCH}bb.1(align 4):`,
    `${BRANCH}/* a */ bb.1 /* b */ : ; c`,
  ],
  [
    "bb.1: | successors: %bb.1, %bb.0",
    "bb.1: | successors : %bb.1 , %bb.0",
    "bb.1: | successors:%bb.1 ( 0x1 ) ,%bb.0(1) ; why",
    "bb.1: | successors: /* a */ %bb.1 /* b */, %bb.0 | liveins : $vgpr0 , $vgpr1 : 0x3",
  ],
];

for (const [printed, ...others] of SAME)
  test(`other spellings of ${printed}`, () => {
    const expected = analysisOf(onlyFunction(around(printed)));
    for (const other of others) {
      assert.ok(llvmTakes(around(other)), other);
      assert.deepEqual(analysisOf(onlyFunction(around(other))), expected, other);
    }
  });

test("what runs two tokens together is an error, as in LLVM", () => {
  for (const [line, column] of [
    ["SI_RETURN implicit$vgpr2", 21],
    ["%1:vgpr_32 = COPY killed$vgpr0", 27],
    ["%1:vgpr_32 = COPY$vgpr0", 20],
    ["S_NOP 0$vgpr0", 10],
    ["S_NOP-1", 8],
    ["S_NOP 0,,", 11],
  ]) {
    assert.ok(!llvmTakes(around(line)), line);
    const error = onlyError(around(line));
    assert.deepEqual([error.line, error.column], [6, column], line);
  }
});

test("a dump never ends a line in a comma, so there it is a line that lost its end", () => {
  assert.match(onlyError(DUMP.replace(/(V_ADD.*?,).*/, "$1")).message, /expected an operand/);
});

test("a register's id may be in any base", () => {
  for (const id of ["10", "0xa", "012", "0o12", "0b1010"]) {
    const text = mir(
      "bb.0:\n%10 = IMPLICIT_DEF\nS_ENDPGM 0, implicit %10",
      `registers:\n  - { id : ${id} , class : vreg_96 }\n`,
    );
    assert.ok(llvmTakes(text), id);
    assert.equal(rowsOf(onlyFunction(text))[1].pressure.vgpr, 3, id);
  }
});

test("a '#' remark is a warning where prose shows a paste, and an error in a file", () => {
  const file = mir("bb.0:\n%0:vreg_64 = IMPLICIT_DEF\n$vgpr3 = COPY %0.sub1 # only the high half");
  assert.equal(onlyError(file).line, 6);
  const report = exact(`The input is below, with my note.\n\n${file}`);
  assert.deepEqual(messages(report, "warning"), ["the remark after this instruction is skipped"]);
  assert.equal(report.functions[0].peaks.vgpr.need, 2);
});

test("a list of reserved registers is no diff", () => {
  const keys = "machineFunctionInfo:\n  wwmReservedRegs:\n    - '$vgpr255'\n  ldsSize: 0\n";
  assert.deepEqual(exact(mir("bb.0:\nS_ENDPGM 0", keys)).diagnostics, []);
});
