// Text as people paste it, and text and cubins that have lost something.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { readFunctions, WITHOUT_DISTANCES } from "../assembly/support.js";
import { fixturePath, nextuse, readFixture } from "../support/nextuse.js";
import { byName, figuresOf, listing, textOf } from "./support.js";

const only = (text) => {
  const { functions } = nextuse.overview(text);
  assert.equal(functions.length, 1);
  return functions[0];
};
const LOOP = ["LDL.LU R4, [R1+0x8]", "@P0 FFMA R4, R4, R5, R6", "STL [R1+0x8], R4"];

for (const [form, text] of Object.entries({
  "bare lines": LOOP.join(" ;\n"),
  "a profiler's lines": LOOP.map((line, i) => `0x00007f3a0${i}0\t${line}`).join("\n"),
  "Triton's lines": LOOP.map((line, i) => `${i ? "--" : "01"}:-:-:Y:a\t${line};`).join("\n"),
  "a quoted fence": `Why is this slow?\n> \`\`\`\n${LOOP.map((line, i) => `> /*0a${i}0*/ ${line} ;\n`).join("")}> \`\`\`\nThanks`,
}))
  test(`a fragment is read from ${form}`, () => {
    const [{ rows }] = readFunctions(text, WITHOUT_DISTANCES);
    assert.deepEqual(
      rows.map((row) => row.text),
      LOOP,
    );
    const { machine, whole, outcome } = only(text);
    assert.deepEqual([machine, whole, outcome], ["NVIDIA", false, "spills"]);
  });

test("a fragment without spills does not fit", () => {
  assert.equal(only("/*0010*/ FADD R0, R1, R2 ;\n/*0020*/ EXIT ;\n").outcome, "unknown");
});

test("an array whose address is taken is no spill, however full the registers are", () => {
  const fill = Array.from({ length: 40 }, (_, i) => `MOV R${i + 4}, 0x1`);
  const { outcome, scratch } = only(
    listing([
      ...[
        "LDC R1, c[0x0][0x28]",
        "IADD3 R1, R1, -0x10, RZ",
        ...fill,
        "STL [R1+0x4], R4",
        "IADD3 R2, R1, UR4, RZ",
      ],
      ...["ST.E desc[UR6][R2.64], R5", "LDL R6, [R1+0x4]", "STS [RZ], R6", "EXIT"],
    ]),
  );
  assert.deepEqual([outcome, scratch], ["unknown", 16]);
});

test("a kernel that spills never fits with lines cut, clipped or dropped", () => {
  const texts = ["nvidia/cubin.txt", "nvidia/nvdisasm.txt"].map(readFixture);
  texts.push(textOf("matmul-maxnreg/triton-sass.txt.gz"), textOf("matmul-maxnreg/ptxas.txt"));
  const damages = [
    (text, at) => text.slice(0, at),
    (text, at) => text.slice(text.indexOf("\n", at) + 1),
    (text, at) => text.replace(new RegExp(`^(.{${20 + (at % 60)}}).*`, "gm"), "$1"),
    (text, at) => text.replace(at % 2 ? /^.*(STL|LDL).*\n/gm : /^.*(STL|LDL|spill|\.byte.*0x00).*\n/gm, ""),
    (text, at, more) => text.slice(0, text.lastIndexOf("\n", at)) + text.slice(text.indexOf("\n", at + more)),
  ];
  fc.assert(
    fc.property(
      fc.nat(texts.length - 1),
      fc.nat(damages.length - 1),
      fc.noBias(fc.nat(20000)),
      fc.nat(4000),
      (text, damage, at, more) => {
        const { functions } = nextuse.overview(damages[damage](texts[text], at % texts[text].length, more));
        assert.deepEqual(
          functions.filter(({ outcome }) => outcome === "fits"),
          [],
        );
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});

test("Triton's text, which stops after 4096 instructions, says so", () => {
  const { functions, diagnostics } = nextuse.overview(
    `Function:k\n${"--:-:-:-:1\tFADD R0, R0, R2;\n".repeat(4096)}`,
  );
  assert.equal(functions[0].whole, false);
  assert.match(diagnostics[0].message, /4096/);
});

test("a branch by a table goes where nvdisasm lists, and is a warning where nothing does", () => {
  const listed = nextuse.report(textOf("own/calls-nvdisasm.txt.gz"), { function: "jumps", registers: [] });
  const tables = listed.functions[0].blocks.filter((block) =>
    block.instructions.at(-1).text.startsWith("BRX"),
  );
  assert.ok(tables.length > 0 && tables.every(({ successors }) => successors.length >= 3));
  assert.ok(tables.some(({ loopDepth }) => loopDepth === 1));
  const { diagnostics } = nextuse.overview(textOf("own/jumps-cuobjdump.txt.gz"));
  assert.match(diagnostics.find(({ severity }) => severity === "warning").message, /table/);
});

test("a call that only skips the branch back leaves the loop a loop", () => {
  const [{ outline }] = readFunctions(
    listing(["NOP", "FADD R0, R0, R0", "@P0 CALL.REL.NOINC #4", "BRA #1", "EXIT"]),
  );
  assert.equal(outline.loops.length, 1);
});

test("an inlined instruction is charged to the user's line", () => {
  const text = listing(["LDS.128 R4, [RZ]", "STS.128 [RZ], R4", "EXIT"]).replace(
    "  /*0000*/",
    '//## File "in.h", line 3 inlined at "mid.h", line 5\n//## File "mid.h", line 5 inlined at "k.cu", line 9\n//## File "k.cu", line 9\n$&',
  );
  const [{ source }] = nextuse.report(text).functions[0].blocks[0].instructions;
  assert.deepEqual([source.file, source.line], ["in.h", 3]);
  assert.match(nextuse.format(text, "summary"), /k\.cu:9/);
});

test("the lines of two runs of ptxas that are mixed are an error, and no wrong count", () => {
  const [first, second] = ["attention-spills", "matmul-sm100"].map((name) =>
    textOf(`${name}/ptxas.txt`).split("\n"),
  );
  const mixed = first.flatMap((line, i) => [line, second[i] ?? ""]).join("\n");
  const { functions, diagnostics } = nextuse.overview(mixed);
  assert.deepEqual(functions, []);
  assert.match(diagnostics[0].message, /mixed/);
});

test("a log with SASS is one function for each kernel and target", () => {
  const code = textOf("attention-spills/cuobjdump-sass.txt.gz");
  const { functions } = nextuse.overview(
    textOf("attention-sm80/ptxas.txt") + textOf("attention-spills/ptxas.txt") + code,
  );
  assert.deepEqual(functions.map(({ cpu, stage }) => `${cpu} ${stage}`).sort(), [
    "sm_80 counts",
    "sm_90a assembly",
  ]);
});

test("a warning of -warn-spills counts alone, and once beside -v", () => {
  const warning =
    "ptxas warning : Registers are spilled to local memory in function 'attn', 408 bytes spill stores, 280 bytes spill loads\n";
  for (const text of [warning, warning + textOf("attention-spills/ptxas.txt")])
    assert.equal(only(text).spills.stored, 102);
});

test("PTX is named, with the command for its target", () => {
  const [{ severity, command }] = nextuse.overview(textOf("matmul-maxnreg/matmul.ptx.gz")).diagnostics;
  assert.equal(severity, "error");
  assert.match(command, /^ptxas -arch=sm_89 /);
});

test("a cubin that is cut off is an error, and one with damaged attributes is one or still spills", () => {
  const cubin = readFileSync(fixturePath("nvidia/seed.cubin"));
  for (const length of [30, 1000, cubin.length >> 1, cubin.length - 400])
    assert.equal([...nextuse.binary(cubin.subarray(0, length)).codeObjects()][0].severity, "error");
  const list = cubin.indexOf(Buffer.from([4, 0x55]));
  for (const at of [list, list + 1, list + 2, list + 3, list + 4, list + 8, list + 9]) {
    const damaged = Buffer.from(cubin);
    damaged[at] ^= 0x48;
    const [found] = nextuse.binary(damaged).codeObjects();
    assert.ok(found.severity === "error" || only(found.figures).outcome !== "fits", `byte ${at - list}`);
  }
  assert.equal(byName(nextuse.overview(figuresOf("own/sm_70.cubin.gz"))).stencil_1024.spills.stored, 151);
});

test("numbered comments in source, and a CPU's assembly in capitals, are no SASS", () => {
  for (const text of ["/*1*/ MAX(a, b);\n/*0002*/ x = 3;\n", "MOV R0, #1\nADD R1, R0, #2\n"])
    assert.deepEqual(nextuse.overview(text).functions, []);
});

const ptxasLog = (...lines) => lines.map((line) => `ptxas info    : ${line}\n`).join("");
const properties = (name, frame) =>
  `Function properties for ${name}\n    ${frame} bytes stack frame, 0 bytes spill stores, 0 bytes spill loads`;
const entry = (name) => `Compiling entry function '${name}' for 'sm_90'`;

test("a run of ptxas that overtakes another is an error too", () => {
  const used = ["Used 32 registers", "Used 48 registers"];
  const { functions, diagnostics } = nextuse.overview(
    ptxasLog(entry("a"), entry("b"), properties("b", 0), properties("a", 840), ...used),
  );
  assert.deepEqual(functions, []);
  assert.match(diagnostics[0].message, /mixed/);
});

test("the frame of a function that calls itself leaves its kernel's stack without a bound", () => {
  const log = ptxasLog(entry("k"), properties("k", 0), "Used 64 registers", properties("walk", 424));
  assert.equal(nextuse.overview(log, { function: "k" }).functions[0].basis.scratch, "bound");
});
