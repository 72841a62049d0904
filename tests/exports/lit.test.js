// Runs exported tests with the real FileCheck. `nextuse llc` stands in for llc, unless the variable
// LLC names one that has the next-use analysis.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLI, nextuse, readFixture, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import { diamonds, nests } from "../support/shapes.js";
import { LOOP, mirFunction, withNames } from "./inputs.js";

const LLC = process.env.LLC ? `"${process.env.LLC}"` : `"${process.execPath}" "${CLI}" llc`;
const IR = "--- |\n  define void @first() { ret void }\n  define void @total() { ret void }\n...\n";
const FIRST = withNames("first", "");
const lit = (text, options) => nextuse.format(text, "lit", options);

/** Does what lit does: joins the RUN lines before "END.", and hands them to a shell. */
function runLit(t, source) {
  const path = join(temporaryFolder(t), "test.mir");
  writeFileSync(path, source);
  const lines = [...source.split("END.")[0].matchAll(/RUN: (.*)/g)].map(([, line]) => line);
  const command = lines
    .join("\n")
    .replace("FileCheck", `"${toolPath("filecheck")}"`)
    .replace("llc", LLC)
    .replaceAll("%s", `"${path}"`);
  return runProgram("bash", ["-o", "pipefail", "-c", command]);
}

function assertPasses(t, source) {
  const { status, stderr } = runLit(t, source);
  assert.equal(status, 0, stderr);
}

test("a test passes under both of LLVM's models", (t) => {
  for (const model of ["graphics", "compute"]) assertPasses(t, lit(LOOP + diamonds(2) + nests(1), { model }));
  assert.notEqual(lit(LOOP, { model: "compute" }).replace("compute", "graphics"), lit(LOOP));
});

test("a test fails when a distance is wrong, even by a last digit", (t) => {
  const source = lit(LOOP);
  assert.equal(runLit(t, source.replace('"%1": 513', '"%1": 51')).status, 1);
  assert.equal(runLit(t, source.replace('"distance": 513', '"distance": 51')).status, 1);
});

test("without an IR section, only the chosen function is kept", (t) => {
  const source = lit(FIRST + LOOP, { function: "total" });
  assert(!source.includes("first"));
  assertPasses(t, source);
});

test("with an IR section, every function is kept, and checked in its order", (t) => {
  const source = lit(IR + LOOP + FIRST, { function: "total" });
  assert(source.indexOf('"instr": "INLINEASM') < source.indexOf('"instr": "%0:vreg_64'));
  assertPasses(t, source);
});

test("old RUN and CHECK lines go, other comments stay, and the target carries over", (t) => {
  const head = `# RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 %s \\
# RUN:   | FileCheck --check-prefixes=GCN,GFX11 %s
# NOTE: kept
`;
  const body = LOOP.replace(
    "  bb.2:\n",
    "  bb.2:\n    ; GFX11-NEXT: gone\n    ; CHECK: gone\n    ; GCN: gone\n",
  );
  const source = lit((head + body).replaceAll("\n", "\r\n"));
  assert(!source.includes("gone") && source.includes("# NOTE: kept\n"));
  assert.match(source, /^# RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=\+wavefrontsize64 /);
  assertPasses(t, source);
  assert.equal(lit(source), source);
});

test("names and strings are neither patterns, checks nor commands", (t) => {
  const text = withNames("f", "{{a}} [[B]] CHECK: x NEXTUSE-NOT: bb RUN: false");
  const source = lit(text, { cpu: "gfx900; false" });
  assert.match(source, /^# RUN: llc -mtriple=amdgcn -mcpu=gfx900 -run-pass/);
  assertPasses(t, source);
});

test("a call's register mask, and a key that LLVM 23 has dropped, do not fail a test", (t) => {
  const call = LOOP.replace("S_ENDPGM 0,", "S_NOP 0, csr_amdgpu\n    S_ENDPGM 0,");
  const source = lit(
    call.replace(
      "body:",
      "entry_values: []\nframeInfo:\n  hasCalls: true\nmachineFunctionInfo:\n  noSignedZerosFPMath: false\nbody:",
    ),
  );
  assert(!source.includes("noSignedZerosFPMath"));
  assertPasses(t, source);
});

const UNREADABLE = /LLVM would not read this/;
const REFUSED = {
  "a quotation": [LOOP.replace(/^/gm, "> "), UNREADABLE],
  "a file among prose": [`See this:\n\n\`\`\`\n${LOOP}\`\`\`\n`, UNREADABLE],
  "a file without its indentation": [LOOP.replace(/^ +/gm, ""), UNREADABLE],
  "a file with no-break spaces": [LOOP.replace("%2:vgpr_32 =", "%2:vgpr_32\u00a0="), UNREADABLE],
  "bare blocks": [LOOP.slice(LOOP.indexOf("  bb.0:")), UNREADABLE],
  "a dump": [
    "# Machine code for function f: IsSSA\n\nbb.0:\n  S_ENDPGM 0\n\n# End machine code for function f.\n",
    UNREADABLE,
  ],
  "a function without liveness": [LOOP.replace("tracksRegLiveness: true\n", ""), /tracksRegLiveness/],
  "an IR definition without MIR": [IR + LOOP, /IR section defines/],
  "a second def": [LOOP.replace("%5:vgpr_32 =", "%5:vgpr_32 = IMPLICIT_DEF\n    %5 ="), /not in SSA form/],
};
for (const [name, [text, message]] of Object.entries(REFUSED))
  test(`${name} gives an error that says why`, () => assert.throws(() => lit(text), message));

test("a function on which LLVM hangs gives an error", () => {
  const block = (i) =>
    `\n  bb.${i}:\n    successors: %bb.${i + 1}${i > 9 ? `, %bb.${19 - i}` : ""}\n    S_NOP 0`;
  const blocks = Array.from({ length: 19 }, (_, i) => block(i)).join("");
  assert.throws(
    () => lit(mirFunction("deep", `${blocks}\n  bb.19:\n    S_ENDPGM 0\n`)),
    /no answer for 'deep'/,
  );
});

test("the exact model is refused", () => {
  assert.throws(() => lit(LOOP, { model: "exact" }), /choose graphics or compute/);
});

test("a test runs for the processor that the input's triple names", () => {
  const lit = nextuse.format(readFixture("machines/subarch-triple.mir"), "lit");
  assert.match(lit, /^# RUN: llc -mtriple=amdgcn -mcpu=gfx942 /);
});
