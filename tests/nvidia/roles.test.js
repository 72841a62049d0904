import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { readFunctions, WITHOUT_DISTANCES } from "../assembly/support.js";
import { nextuse, runProgram, temporaryFolder } from "../support/nextuse.js";
import { compareListing, rolesFault } from "./against-nvdisasm.js";
import { CUDA, listing, NEEDS_CUDA, tableOf, unpack } from "./support.js";

const rowsOf = (...instructions) => readFunctions(listing(instructions), WITHOUT_DISTANCES)[0].rows;

test("each form of instruction from sm_75 to sm_120 has the roles that nvdisasm gives it", () => {
  const forms = tableOf("own/opcodes.tsv.gz").filter(
    ({ instruction }) => !/`|\b(EXIT|BR[AX])\b/.test(instruction),
  );
  const text = listing([...forms.map(({ instruction }) => instruction), "EXIT"]);
  const [{ rows }] = readFunctions(text, WITHOUT_DISTANCES);
  assert.ok(forms.length > 400);
  assert.deepEqual(
    forms.flatMap((form, i) => rolesFault(rows[i], form) ?? []),
    [],
  );
  assert.deepEqual(
    nextuse.overview(text).diagnostics.filter(({ severity }) => severity !== "note"),
    [],
  );
});

for (const cubin of [
  "attention-eight-warps/attn",
  "library-sm_120/library",
  "matmul-maxnreg/matmul",
  "matmul-sm100/matmul",
])
  test(`roles and live registers are nvdisasm's in ${cubin}`, NEEDS_CUDA, (t) => {
    const { stdout } = runProgram(join(CUDA, "nvdisasm"), [
      "-c",
      unpack(`${cubin}.cubin.gz`, temporaryFolder(t)),
    ]);
    const results = compareListing(stdout, tableOf(cubin.replace(/\w+$/, "roles.tsv.gz")));
    assert.ok(results.length > 0);
    for (const { name, faults, count, near = count, atPeak = 0 } of results) {
      assert.deepEqual(faults, []);
      assert.ok(
        near >= 0.95 * count && Math.abs(atPeak) <= 3,
        `${name}: ${near} of ${count}, and ${atPeak} at the peak`,
      );
    }
  });

test("an unknown opcode gets a warning, and ends no value", () => {
  const text = listing(["MOV R4, 0x1", "FROB.64 R4, R6", "STG.E desc[UR4][R2.64], R4", "EXIT"]);
  const [warning] = nextuse.overview(text).diagnostics;
  assert.deepEqual([warning.severity, warning.line], ["warning", 4]);
  assert.match(warning.message, /FROB/);
  const { writes, reads } = readFunctions(text, WITHOUT_DISTANCES)[0].rows[1];
  assert.deepEqual(
    [writes, reads],
    [
      ["R4", "R5"],
      ["R4", "R5", "R6", "R7"],
    ],
  );
});

test("a write under a predicate keeps the old value live, and a plain one ends it", () => {
  const liveBefore = (write) => rowsOf("MOV R4, 0x1", write, "STS [RZ], R4", "EXIT")[1].pressure.gpr;
  assert.equal(liveBefore("@P0 MOV R4, 0x2") - liveBefore("MOV R4, 0x2"), 1);
});

test("a mask names the predicates that P2R reads and R2P writes", () => {
  const [save, restore] = rowsOf("P2R R0, PR, RZ, 0x5", "R2P PR, R0, 0x6", "EXIT");
  assert.deepEqual(
    [save.reads, restore.writes],
    [
      ["P0", "P2"],
      ["P1", "P2"],
    ],
  );
});

test("a subroutine takes and gives back just what it uses, and two calls of it make no loop", () => {
  const call = ["MOV R2, 0x10", "CALL.REL.NOINC #9"];
  const [{ rows, outline }] = readFunctions(
    listing([
      ...["S2R R4, SR_TID.X", "MOV R3, RZ", ...call, "MOV R4, R5", ...call, "STS [RZ], R5", "EXIT"],
      ...["FMUL R6, R4, R4", "FADD R5, R6, R6", "RET.REL.NODEC R2 0x0"],
    ]),
    WITHOUT_DISTANCES,
  );
  assert.deepEqual([rows[3].reads, rows[3].writes], [["R2", "R3", "R4"], ["R5"]]);
  assert.deepEqual(rows.at(-1).reads, ["R2", "R3", "R5"]);
  assert.deepEqual(outline.loops, []);
});
