// Assembly and disassembly are found in all that MIR is found in.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import {
  fixturePath,
  nextuse,
  readFixture,
  runNative,
  runProgram,
  temporaryFolder,
  toolPath,
} from "../support/nextuse.js";
import { analysisOf, CLEAN, eachLine, exact, messages, onlyFunction, rowsOf } from "./support.js";
import { WAYS } from "./ways.js";
import { WRAPPERS } from "./wrappers.js";

const llc = (flags, options) =>
  runProgram(toolPath("llc22"), ["-mcpu=gfx942", ...flags], {
    input: readFixture("samples/amdgpu.ll"),
    ...options,
  }).stdout;
const OBJECT = join(temporaryFolder({ after }), "k.o");
writeFileSync(
  OBJECT,
  llc(["-filetype=obj"], { encoding: "buffer", input: readFileSync(fixturePath("samples/amdgpu.ll")) }),
);

const LIBRARY = gunzipSync(readFileSync(fixturePath("kernels/library-gfx942-clang22/final.s.gz"))).toString();
// One kernel with its descriptor and closing comments.
const SPILLING = `\t.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\n${
  LIBRARY.match(/\t\.type\tstencil_nobounds,.*?; Occupancy: \d+\n/s)[0]
}`;
const LINES = `\tv_mov_b32_e32 v3, 0
\tglobal_load_dwordx2 v[4:5], v[0:1], off offset:16
\tv_add_u32_e32 v3, v3, v4
\tscratch_store_dwordx2 off, v[4:5], off offset:352 ; 8-byte Folded Spill
\tglobal_store_dword v[0:1], v3, off
`;
const FORMS = {
  assembly: llc([]),
  disassembly:
    runProgram(toolPath("objdump22"), ["-d", OBJECT]).stdout +
    runProgram(toolPath("readelf22"), ["--notes", OBJECT]).stdout,
  "a few lines": LINES,
  "a kernel that spills": SPILLING,
};

function figures(report) {
  return report.functions.map((fn) => {
    const { line, message, ...verdict } = fn.verdict;
    return [fn.name, analysisOf(fn), verdict];
  });
}
const EXPECTED = Object.fromEntries(
  Object.entries(FORMS).map(([form, text]) => [form, figures(exact(text))]),
);

test("the clean forms are one function each", () => {
  assert.deepEqual(
    Object.values(EXPECTED).map((functions) => functions.map(([name, , verdict]) => [name, verdict.outcome])),
    [
      [["fold_pairs", "fits"]],
      [["fold_pairs", "fits"]],
      [["fragment", "spills"]],
      [["stencil_nobounds", "spills"]],
    ],
  );
});

for (const [way, change] of Object.entries(WAYS))
  for (const [form, text] of Object.entries(FORMS))
    test(`${form}: ${way}`, () => {
      const pasted = change(text);
      const report = exact(pasted);
      assert.deepEqual(messages(report, "error"), []);
      assert.deepEqual(figures(report), EXPECTED[form]);
      const lines = pasted.split(/\r\n|\r|\n/);
      for (const row of rowsOf(report.functions[0]))
        assert.ok(lines[row.line - 1].includes(row.text.slice(0, 5)));
    });

test("rewrapped at any width, each gives the same figures or an error", () => {
  const [anyForm, anyWrapper] = [FORMS, WRAPPERS].map((table) => fc.constantFrom(...Object.keys(table)));
  fc.assert(
    fc.property(anyForm, anyWrapper, fc.integer({ min: 40, max: 130 }), (form, wrapper, width) => {
      const report = exact(WRAPPERS[wrapper](FORMS[form], width));
      const errors = messages(report, "error");
      if (errors.length) assert.match(errors.join(), /wrapped/);
      else assert.deepEqual(figures(report), EXPECTED[form]);
    }),
    { seed: 20261226, numRuns: 200 },
  );
});

test("fmt, which indents the pieces, loses no spill in silence", () => {
  const text = `${LINES.replace("offset:352", "offset:3520 sc0 sc1")}\n`.repeat(3);
  for (const width of [60, 66, 72]) {
    const report = exact(runProgram("fmt", ["-s", `-w${width}`], { input: text }).stdout);
    assert.match(messages(report).join(), /wrapped|skipped/);
  }
});

test("all these ways are clean under the sanitizers", () => {
  const input = Object.values(WAYS)
    .flatMap((change) => [FORMS.assembly, FORMS.disassembly, LINES].map(change))
    .join("\n```\n");
  assert.ok(JSON.parse(runNative(["-", "overview"], { input }).stdout).functions.length > 100);
});

test("a diff is read as its new side", () => {
  const diff = eachLine(LINES, (line) =>
    line.includes("v_add") ? `-\tv_mov_b32_e32 v9, v8\n+${line}` : ` ${line}`,
  );
  const report = exact(`--- a/k.s\n+++ b/k.s\n@@ -1,5 +1,5 @@\n${diff}`);
  assert.deepEqual(figures(report), EXPECTED["a few lines"]);
  assert.match(messages(report, "note").join(), /new side/);
});

test("an omission is said", () => {
  for (const mark of ["...", "\t[...]", "<snip>"])
    assert.match(
      messages(exact(FORMS.assembly.replace(/.*global_load.*/, mark)), "warning").join(),
      /left out/,
      mark,
    );
});

test("a reply between quoted lines is skipped, and code in it fails a maximum", () => {
  const text = `k:\n${LINES}\ts_endpgm\n`;
  const quoted = WAYS["nested quotes"](text);
  const withReply = (reply) =>
    nextuse.report(quoted.replace(/.*v_add.*\n/, `$&\n${reply}\n\n`), { max: { vgpr: 99 } });
  assert.deepEqual(figures(withReply("Why is this here?")), figures(exact(text)));
  assert.deepEqual(messages(withReply("Why is this here?"), "error"), []);
  assert.match(messages(withReply("v_mov_b32 v1, v2"), "error").join(), /cannot be checked/);
});

test("each fenced block is a function, and metadata in another joins its kernel", () => {
  const [code, notes] = FORMS.disassembly.split(/(?=Displaying notes)/);
  const fenced = (...texts) => texts.map((text) => `Then:\n\`\`\`\n${text}\`\`\`\n`).join("\n");
  assert.deepEqual(figures(exact(fenced(code, notes))), EXPECTED.disassembly);
  assert.deepEqual(
    exact(fenced(LINES, "$ ls\n", LINES)).functions.map((fn) => fn.name),
    ["fragment", "fragment-2"],
  );
});

test("no line of a clean file is taken for a piece of the one above", (t) => {
  const object = join(temporaryFolder(t), "library.o");
  const flags = ["-x", "assembler", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-c", "-o", object, "-"];
  assert.equal(runProgram(toolPath("clang22"), flags, { input: LIBRARY }).status, 0);
  const withSources = runProgram(toolPath("objdump22"), ["-d", "-l", object]).stdout;
  assert.match(withSources, /^; .*library\.hip:\d+$/m);
  // Each excerpt has another widest line.
  for (const lines of [LIBRARY, withSources].map((text) => text.split("\n")))
    for (let first = 0; first < lines.length; first += 37) {
      const excerpt = lines.slice(first, first + 14).join("\n");
      assert.doesNotMatch(messages(exact(excerpt)).join(), /wrapped/, excerpt);
    }
});

test("a text that has MIR is read as MIR", () => {
  assert.equal(onlyFunction(`${FORMS.assembly}\n${CLEAN}`).name, "sum_rows");
});
