// However lines are lost from a kernel that spills, what is left never passes for one that does not.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { SOURCE as SMOOTH } from "../kernels/support.js";
import { readFixture } from "../support/nextuse.js";
import { assemblyOf, compile, disassemble, objectOf, passesGate, recordsOf } from "./compile.js";

const smooth = (target, ...flags) => compile(SMOOTH, target, ["-DBOUND=1024", "-S", ...flags]);
const { stdout: ASSEMBLY, stderr: REMARKS } = smooth("gfx942", "-Rpass-analysis=kernel-resource-usage");
const WITH_CALLEE = assemblyOf("callee.hip", "gfx90a");
const FORMS = {
  assembly: ASSEMBLY,
  "assembly with clauses": smooth("gfx1030").stdout,
  "assembly of a callee": WITH_CALLEE,
  disassembly: disassemble(objectOf(ASSEMBLY, "gfx942")),
  "disassembly of a callee": disassemble(objectOf(WITH_CALLEE, "gfx90a")),
  remarks: REMARKS,
  "allocated MIR": smooth("gfx942", "-mllvm", "-stop-after=virtregrewriter,2").stdout,
};

const SHOWS_SPILL = /scratch_|buffer_(load|store)|Spill|SPILL|ScratchSize/;
const share = fc.double({ min: 0, max: 1, noNaN: true, noBias: true });
const onLines = (change) => (text) => change(text.split("\n")).join("\n");
const at = (whole, part) => Math.floor(whole.length * part);

const DAMAGE = fc.oneof(
  share.map((end) => [`cut at ${end}`, (text) => text.slice(0, at(text, end))]),
  share.map((end) => [`cut after line ${end}`, onLines((lines) => [...lines.slice(0, at(lines, end)), ""])]),
  share.map((start) => [`start lost to ${start}`, onLines((lines) => lines.slice(at(lines, start)))]),
  fc
    .integer({ min: 8, max: 140 })
    .map((width) => [`clipped at ${width}`, onLines((lines) => lines.map((line) => line.slice(0, width)))]),
  fc
    .tuple(share, share)
    .map((ends) => [
      `dropped between ${ends}`,
      onLines((lines) => lines.filter((_, i) => ends.filter((end) => i >= at(lines, end)).length !== 1)),
    ]),
  fc.constant(["spill code dropped", onLines((lines) => lines.filter((line) => !SHOWS_SPILL.test(line)))]),
  fc.constant([
    "all from the first spill to the last reload dropped",
    onLines((lines) => {
      const isSpillCode = (line) => /scratch_(load|store)|buffer_(load|store)|SI_SPILL|Spill:/.test(line);
      return lines.toSpliced(
        lines.findIndex(isSpillCode),
        lines.findLastIndex(isSpillCode) - lines.findIndex(isSpillCode) + 1,
      );
    }),
  ]),
);

const RUNS = Number(process.env.LOSSES ?? 30);

for (const [form, text] of Object.entries(FORMS))
  test(`${form}: no damage passes --max spills=0`, () => {
    const records = Object.values(recordsOf(text));
    assert.ok(records.some((record) => record.outcome === "spills"));
    assert.ok(records.every((record) => record.whole));
    fc.assert(
      fc.property(fc.array(DAMAGE, { minLength: 1, maxLength: 2 }), (damages) => {
        const damaged = damages.reduce((sofar, [, damage]) => damage(sofar), text);
        assert.equal(passesGate(damaged), false, damages.map(([name]) => name).join(", then "));
      }),
      { seed: 20261229, numRuns: RUNS, endOnFailure: true },
    );
  });

for (const name of ["snipped.s", "truncated.s", "lost-prefix.txt", "clipped.s"])
  test(`${name} is not whole`, () => {
    const text = readFixture(`damaged/${name}`);
    assert.deepEqual([recordsOf(text).k.whole, passesGate(text)], [false, false]);
  });

for (const name of ["name-only.log", "mid-number.log", "label-only.s"])
  test(`${name} lists the kernel that is cut off`, () => {
    const text = readFixture(`damaged/${name}`);
    const { big } = recordsOf(text);
    assert.deepEqual(
      [big.whole, big.outcome, big.scratch, passesGate(text)],
      [false, "unknown", null, false],
    );
  });

const FITS = compile(SMOOTH, "gfx942", ["-DBOUND=256", "-S"]).stdout;
const FITS_DISASSEMBLED = disassemble(objectOf(FITS, "gfx942"));
const FITS_MIR = compile(SMOOTH, "gfx942", [
  "-DBOUND=256",
  "-S",
  "-mllvm",
  "-stop-after=virtregrewriter,2",
]).stdout;
const WHOLE = readFixture("damaged/whole.s");

test("undamaged, a kernel that fits passes in each form", () => {
  const remarks = compile(SMOOTH, "gfx942", [
    "-DBOUND=256",
    "-S",
    "-Rpass-analysis=kernel-resource-usage",
  ]).stderr;
  assert.deepEqual(
    [FITS, FITS_DISASSEMBLED, FITS_MIR, remarks].map((text) => passesGate(text)),
    [true, true, true, true],
  );
});

// Each leaves lines that can all be read, and nothing else that would give it away.
const SIGNS = {
  "a gap in the addresses": FITS_DISASSEMBLED.replace(/\tv_(fma|pk_fma).*\n/, ""),
  "less code than the compiler counted": FITS.replace(/\tv_(fma|pk_fma).*\n/g, ""),
  "no end marker": FITS.slice(0, FITS.indexOf("s_endpgm\n") + 9),
  "no instruction that ends it": FITS.replace("\ts_endpgm\n", ""),
  "a count that stops short": FITS.slice(0, FITS.search(/(?<=; NumVgprs: \d)/)),
  "a reload with no store": WHOLE.replace(/.*scratch_store_dword .*\n/, ""),
  "a clipped offset": WHOLE.replace(/offset:16 sc0 sc1 ; 16-byte Folded Spill/, "offs"),
  "other text among the instructions": FITS.replace(/\tv_(fma|pk_fma).*\n/, "see the full log\n"),
  "a comment for lost MIR": FITS_MIR.replace(/ +S_ENDPGM/, "    ; <snip>\n$&"),
  "MIR that stops in its last block": FITS_MIR.slice(0, FITS_MIR.search(/ +S_ENDPGM/)),
};

for (const [sign, text] of Object.entries(SIGNS))
  test(`not whole: ${sign}`, () => {
    assert.equal(Object.values(recordsOf(text)).filter((record) => !record.whole).length, 1);
  });
