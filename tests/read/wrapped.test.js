// Wrapped text gives the clean result or an error that names wrapping, and never other figures.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { nextuse, readFixture, runProgram } from "../support/nextuse.js";
import { analysisOf, CLEAN, DUMP, exact, messages, onlyError, onlyFunction, rowsOf } from "./support.js";
import { WRAPPERS } from "./wrappers.js";

const SAMPLES = `pasted/clean.mir pasted/bare-blocks.txt pasted/old-dump.txt pasted/new-test.diff
  samples/amdgpu-dump-slot-indexes.txt samples/amdgpu-dump-ssa-debug-info.txt samples/amdgpu-dump-two-passes.txt
  samples/amdgpu-post-ra.mir samples/amdgpu-ssa-debug-info.mir samples/amdgpu-llvm23-gisel.mir
  samples/hexagon-bundles.mir samples/hexagon-dump-bundles.txt samples/x86_64-dump-spills.txt
  samples/aarch64-ssa.mir samples/riscv64-ssa.mir`.split(/\s+/);

const NARROWEST = 40;
const figures = (report) => report.functions.map((fn) => [fn.name, fn.ssa, analysisOf(fn)]);
const EXPECTED = Object.fromEntries(SAMPLES.map((name) => [name, figures(exact(readFixture(name)))]));
const anySample = fc.constantFrom(...SAMPLES);

test("a sample rewrapped at any width gives the same rows or an error", () => {
  const anyWrapper = fc.constantFrom(...Object.keys(WRAPPERS));
  let refused = 0;
  fc.assert(
    fc.property(anySample, anyWrapper, fc.integer({ min: NARROWEST, max: 200 }), (name, wrapper, width) => {
      const report = exact(WRAPPERS[wrapper](readFixture(name), width));
      const errors = messages(report, "error");
      if (!errors.length) assert.deepEqual(figures(report), EXPECTED[name]);
      else assert.match(errors.join(), /wrapped/);
      refused += errors.length > 0;
    }),
    { seed: 20261226, numRuns: 500 },
  );
  assert.ok(refused > 100 && refused < 450, `${refused} were refused`);
});

// Not inside a string, a name or a comment.
const TOKEN = /"[^"]*"|;.*|\/\*.*?\*\/|<[^>]*>|::|[%$@&!]?[-\w.$]+|\S/g;

test("a sample with blanks added between tokens gives the same rows", () => {
  const blanks = fc.array(fc.constantFrom("", "", " ", "\t", "   "), { minLength: 7, maxLength: 23 });
  fc.assert(
    fc.property(anySample, blanks, (name, gaps) => {
      const lines = readFixture(name).split("\n");
      const rows = new Set(
        exact(readFixture(name))
          .functions.flatMap(rowsOf)
          .map((row) => row.line),
      );
      let count = 0;
      const spaced = (line) =>
        line.replace(TOKEN, (token) => (token[0] === "<" ? "" : gaps[count++ % gaps.length]) + token);
      const text = lines
        .map((line, i) => (rows.has(i + 1) ? line.replace(/(?<=\s)\S.*/, spaced) : line))
        .join("\n");
      const report = exact(text);
      assert.deepEqual([messages(report, "error"), figures(report)], [[], EXPECTED[name]]);
    }),
    { seed: 20261226, numRuns: 60 },
  );
});

const MFMA = (() => {
  const tuple = `$${Array.from({ length: 16 }, (_, i) => `vgpr${i + 214}`).join("_")}`;
  const pack = "renamable $vgpr72 = nofpexcept V_PACK_B32_F16_e64 0, killed $vgpr17, 0, killed $vgpr16, 0, 0";
  const pair = `${pack}, implicit $mode, implicit $exec, debug-location !51
    renamable ${tuple} = V_MFMA_F32_32X32X8F16_mac_vgprcd_e64 $vgpr2_vgpr3, $vgpr72_vgpr73, killed ${tuple}, 0, 0, 0`;
  return `bb.0:\n${`    ${pair}\n`.repeat(3)}    S_ENDPGM 0\n`;
})();

test("fmt, which indents the pieces, gives the same rows or an error", () => {
  for (const text of [MFMA, ...SAMPLES.map(readFixture)]) {
    const report = exact(runProgram("fmt", ["-s", "-w", "72"], { input: text }).stdout);
    if (!messages(report, "error").length) assert.deepEqual(figures(report), figures(exact(text)));
  }
});

const peak = (text) => Math.max(...rowsOf(onlyFunction(text)).map((row) => row.need.vgpr));

test("many short instructions are not taken for a narrow wrap", () => {
  assert.equal(rowsOf(onlyFunction("S_NOP 0\n".repeat(50))).length, 50);
});

test("a wrapped list of live-ins", () => {
  const text = readFixture("misread/wrapped-liveins.mir");
  assert.deepEqual([rowsOf(onlyFunction(text)).length, peak(text)], [2, 4]);
  assert.match(messages(nextuse.report(text, { max: { vgpr: 2 } }), "error").join(), /above the maximum/);
});

test("a line wrapped after a register's flag", () => {
  assert.equal(rowsOf(onlyFunction(readFixture("misread/wrapped-keyword.mir"))).at(-1).need.vgpr, 3);
});

test("a line broken inside its opcode, or inside a number, is refused at that line", () => {
  const text = DUMP.replace(
    "V_MOV_B32_e32 0, implicit $exec",
    `V_MOV_B32_e32 0${", implicit %1".repeat(20)}2`,
  );
  const line = text.split("\n").findIndex((each) => each.endsWith("%12")) + 1;
  const inOpcode = CLEAN.replace(" = V_MOV_", ` = ${"nofpexcept ".repeat(12)}V_MOV_\n`);
  assert.equal(onlyError(text.replace(/%12$/m, "%1\n2")).line, line);
  assert.match(onlyError(inOpcode).message, /wrapped/);
});

test("a wrapped attribute of the IR is refused, though no code is wrapped", () => {
  const text = readFixture("damaged/clean.mir");
  assert.match(onlyError(text.replace('"1,256"', '"1,25\n6"')).message, /wrapped/);
});

test("wrapping that starts far down a long text is named", () => {
  const long = CLEAN.replace("S_BRANCH %bb.2", `S_NOP 0${", implicit %1".repeat(15)}\n    $&`);
  const report = exact(CLEAN.repeat(120) + WRAPPERS["fold -w"](long, 187));
  assert.equal(report.functions.length, 120);
  assert.match(messages(report, "error").join(), /^this line seems to be wrapped/);
});

test("no excerpt of a clean sample is taken for wrapped", () => {
  for (const lines of SAMPLES.map((name) => readFixture(name).split("\n")))
    for (let first = 0; first < lines.length; first += 5) {
      const excerpt = lines.slice(first, first + 12).join("\n");
      assert.doesNotMatch(messages(exact(excerpt)).join(), /wrapped/, excerpt);
    }
});

test("prose after the widest line is no piece of it", () => {
  const code =
    "  $vgpr0 = V_MOV_B32_e32 0, implicit $exec\n  SI_RETURN implicit $exec, implicit killed $vgpr0\n";
  for (const prose of ["Thanks", "thanks", "any idea why?", "-----", "Linking foo"])
    assert.deepEqual(analysisOf(onlyFunction(`${code}${prose}\n`)), analysisOf(onlyFunction(code)), prose);
});
