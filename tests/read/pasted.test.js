// Every way of pasting one function gives the result of the clean file.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixturePath, nextuse, readFixture, runNative } from "../support/nextuse.js";
import { analysisOf, BLOCKS, CLEAN, DUMP, exact, messages, onlyFunction, rowsOf } from "./support.js";
import { oneLine, prefixed, WAYS } from "./ways.js";

const EXPECTED = analysisOf(onlyFunction(CLEAN));

function assertReadsClean(text) {
  const report = exact(text);
  assert.deepEqual([...messages(report, "error"), ...messages(report, "warning")], []);
  assert.deepEqual(report.functions.map(analysisOf), [EXPECTED]);
  return report;
}

function assertLinesAsPasted(text, report) {
  const lines = text.split(/\r\n|\r|\n/);
  for (const row of rowsOf(report.functions[0])) {
    const opcode = row.text.match(/[A-Z]{3}/)[0];
    assert.ok(lines[row.line - 1].includes(opcode), `line ${row.line} has no ${opcode}`);
  }
}

for (const name of `issue-comment.md new-test.diff mail-reply.txt ci-log.txt bare-blocks.txt line-numbers.txt
  windows.mir powershell.txt web-page.txt tabs.mir one-line.txt with-trailer.mir`.split(/\s+/))
  test(name, () => {
    const bytes = readFileSync(fixturePath(`pasted/${name}`));
    assertLinesAsPasted(
      bytes.toString(name === "powershell.txt" ? "utf16le" : "utf8"),
      assertReadsClean(bytes),
    );
  });

for (const [way, change] of Object.entries(WAYS))
  for (const [form, text] of Object.entries({ YAML: CLEAN, dump: DUMP, blocks: BLOCKS }))
    test(`${form}: ${way}`, () => {
      const pasted = change(text);
      assertLinesAsPasted(pasted, assertReadsClean(pasted));
    });

test("all these ways are clean under the sanitizers", () => {
  const input = Object.values(WAYS)
    .flatMap((change) => [CLEAN, DUMP, BLOCKS].map(change))
    .join("\n```\n");
  assert.ok(JSON.parse(runNative(["-", "json"], { input }).stdout).functions.length > 100);
});

for (const name of `amdgpu-ssa-debug-info.mir amdgpu-ssa-with-ir.mir amdgpu-dump-ssa-debug-info.txt
  amdgpu-dump-slot-indexes.txt amdgpu-dump-two-passes.txt amdgpu-verifier-error.txt amdgpu-llvm23-gisel.mir
  amdgpu-post-ra.mir hexagon-bundles.mir hexagon-dump-bundles.txt x86_64-dump-spills.txt aarch64-ssa.mir
  riscv64-ssa.mir ../pasted/old-dump.txt`.split(/\s+/))
  for (const way of ["one line", "no indentation", "grep -n", "Python's logging", "a diff with context"])
    test(`${name}: ${way}`, () => {
      const text = readFixture(`samples/${name}`);
      const facts = (report) =>
        report.functions.map((fn) => [fn.name, fn.pass, analysisOf(fn), rowsOf(fn).map((row) => row.source)]);
      assert.deepEqual(facts(exact(WAYS[way](text))), facts(exact(text)));
    });

test("a test with CHECK lines survives the loss of its line breaks", () => {
  assertReadsClean(
    oneLine(
      readFixture("pasted/new-test.diff")
        .replace(/^(?!\+[^+]).*\n/gm, "")
        .replace(/^\+/gm, ""),
    ),
  );
});

test("a file whose first line alone lost its indentation", () => {
  const text = `--- |\n  define void @sum_rows() { ret void }\n...\n${CLEAN}`;
  assertReadsClean(WAYS["an indented block"](text).trimStart());
});

test("tabs for every blank, and entities or escapes for quotes, in `registers:`", () => {
  const text = CLEAN.replace("%1:vgpr_32", "%1").replace(
    "body:",
    "registers:\n  - { id: 1, class: 'vgpr_32' }\nbody:",
  );
  assertReadsClean(text.replace(/ +/g, "\t"));
  assertReadsClean(text.replaceAll("'", "&#x27;"));
  assertReadsClean(`b'${text.replaceAll("'", "\\'").replaceAll("\n", "\\n")}'`);
});

test("a dump with slot indexes in a JSON string", () => {
  const text = readFixture("samples/amdgpu-dump-slot-indexes.txt");
  assert.deepEqual(analysisOf(onlyFunction(WAYS["a JSON string"](text))), analysisOf(onlyFunction(text)));
});

test("a call that is broken after its commas, or has lost its <regmask>", () => {
  const registers = Array.from({ length: 30 }, (_, i) => `implicit $sgpr${i}`).join(", ");
  const withCall = (text, mask) =>
    text.replace(/.*S_CBRANCH/, (rest) => `    SI_CALL @g, ${mask}, ${registers}\n${rest}`);
  const expected = analysisOf(onlyFunction(withCall(CLEAN, "csr_amdgpu")));
  for (const text of [
    withCall(CLEAN, "csr_amdgpu").replace(/, (?=implicit \$sgpr\d?5)/g, ",\n"),
    withCall(DUMP, ""),
  ])
    assert.deepEqual(analysisOf(onlyFunction(text)), expected);
});

test("lines without the prefix are no part of the code: a review, and FileCheck's remarks", () => {
  const reply = `\nWhy not\n  %7:vgpr_32 = COPY %1\n${"and so on\n".repeat(9)}\n`;
  for (const text of [CLEAN, DUMP, BLOCKS])
    for (const pasted of [
      prefixed(() => "> ")(text).replace(/.*V_MOV.*\n/, `$&${reply}`),
      prefixed((n) => `${n}: `.padStart(14))(text).replace(/.*V_MOV.*\n/, "$&check:12'0    ~~~~~~~\n"),
    ]) {
      const report = exact(pasted);
      assert.deepEqual(report.functions.map(analysisOf), [EXPECTED]);
      assert.match(messages(report, "warning").join(), /^this line lacks the prefix/);
    }
});

test("bare instructions on one line", () => {
  const rows = rowsOf(onlyFunction(oneLine(readFixture("pasted/bare-instructions.txt"))));
  assert.deepEqual(
    rows.map((row) => row.text),
    readFixture("pasted/bare-instructions.txt").trim().split("\n"),
  );
});

test("what is assumed is said, and a clean file gives no noise", () => {
  for (const text of [CLEAN, DUMP, readFixture("pasted/windows.mir")])
    assert.deepEqual(messages(exact(text)), []);
  const said = (way) => messages(exact(WAYS[way](CLEAN)), "note").join("\n");
  assert.match(said("a diff with context"), /new side/);
  assert.match(said("nested quotes"), /'> >'/);
  assert.match(said("one line"), /line breaks/);
  assert.match(said("syntax colours"), /colour codes/);
  assert.match(said("prose all round"), /skipped \d+ lines/);
});

test("columns are those of the text as pasted", () => {
  for (const way of ["syntax colours", "non-breaking spaces", "syslog", "one line"]) {
    const pasted = WAYS[way](CLEAN.replace("S_BRANCH %bb.2", "S_BRANCH %bb.8"));
    const { line, column } = exact(pasted).diagnostics.find((item) => item.severity === "error");
    const rest = Buffer.from(pasted.split("\n")[line - 1]).subarray(column - 1);
    assert.match(rest.toString(), /^%.{0,10}bb\.8/, way);
  }
});

test("a note keeps its place when line breaks are restored too", () => {
  const [note] = exact(oneLine(CLEAN).replace("name: ", "name:\u00a0")).diagnostics;
  assert.deepEqual([note.line, note.column], [1, "--- name:".length + 1]);
});

test("a file without its top, and one with a log where its end should be", () => {
  assertReadsClean(CLEAN.slice(CLEAN.indexOf("  bb.0")));
  assert.match(messages(assertReadsClean(CLEAN.replace("...", "error: it failed"))).join(), /skipped 1 line/);
});

test("each fenced block is a function", () => {
  const fenced = [CLEAN, "$ llc x.ll\n", BLOCKS, "%1 = COPY %0\n", DUMP].map(
    (text) => `Then:\n\`\`\`\n${text}\`\`\`\n`,
  );
  assert.deepEqual(
    exact(fenced.join("\n")).functions.map((fn) => [fn.name, rowsOf(fn).length]),
    [
      ["sum_rows", 10],
      ["fragment", 10],
      ["fragment-2", 1],
      ["sum_rows", 10],
    ],
  );
});

test("blocks from before and after a change are two fragments", () => {
  assert.deepEqual(exact(`Before:\n${BLOCKS}\nAfter:\n${BLOCKS}`).functions.map(analysisOf), [
    EXPECTED,
    EXPECTED,
  ]);
});

test("a function cut off at any byte of its code is read as far as it goes", () => {
  for (const text of [CLEAN, DUMP]) {
    const start = text.indexOf("%1:vgpr_32");
    for (let end = start; end < text.length; end++) {
      const report = exact(text.slice(0, end));
      assert.deepEqual(messages(report, "error"), [], text.slice(start, end));
      // A .mir file need not mark its end, so only a missing block can show the cut.
      const shows = text === DUMP ? end < text.indexOf("# End") : end < text.indexOf(" bb.1:");
      if (shows)
        assert.match(messages(report, "warning").join(), /cut off|missing|middle/, text.slice(start, end));
    }
  }
});

test("a dump without its start takes its name from its end", () => {
  const fn = onlyFunction(DUMP.slice(DUMP.indexOf("  %4:vgpr_32")));
  assert.deepEqual([fn.name, rowsOf(fn).length], ["sum_rows", 6]);
});

test("a dump whose lists of successors were trimmed away", () => {
  assert.match(messages(assertReadsClean(DUMP.replace(/.*cessors:.*\n/g, ""))).join(), /inferred/);
});

test("elided.txt", () => {
  const report = nextuse.report(readFixture("pasted/elided.txt"));
  const warnings = messages(report, "warning").join("\n");
  for (const missing of ["...", "bb.3", "bb.10", "%12", "%17", "%18"])
    assert.ok(warnings.includes(missing), missing);
  assert.deepEqual(
    report.functions[0].blocks.map((block) => [block.name, block.loopDepth]),
    [
      ["bb.7", 1],
      ["bb.9", 1],
    ],
  );
});

for (const mark of [
  "    ...",
  "...",
  "    …",
  "[...]",
  "  <snip>",
  "... 20 lines ...",
  "    (20 more lines)",
  "    <lots of instructions>",
  "@@ -9,4 +9,4 @@ body: |",
])
  test(`'${mark}' makes a function a fragment`, () => {
    const report = nextuse.report(CLEAN.replace(/ *%4:vgpr_32.*/, mark));
    assert.deepEqual(
      report.functions.map((fn) => [fn.model, rowsOf(fn).length]),
      [["exact", 9]],
    );
    assert.match(messages(report, "warning").join(), /left out.*%4/);
  });

test("a part of a line may be left out", () => {
  for (const [whole, part] of [
    ["V_MOV_B32_e32 0, implicit $exec", "..."],
    ["%4, 0, implicit $exec", "%4 ..."],
    ["%bb.1, %bb.2", "%bb.1, %bb.2, ..."],
  ]) {
    const report = exact(CLEAN.replace(whole, part));
    assert.deepEqual(report.functions.map(analysisOf), [EXPECTED]);
    assert.match(messages(report, "warning").join(), /^something is left out/);
  }
  assert.equal(rowsOf(onlyFunction("%1:vgpr_32 = ...\n%2:vgpr_32 = COPY %1\n")).length, 2);
});

test("people point at lines", () => {
  for (const text of [CLEAN, DUMP, BLOCKS]) {
    for (const arrow of ["--> ", "=> "]) assertReadsClean(text.replace(/ *(?=%5:vgpr_32 =)/, arrow));
    for (const remark of ["<--- here", "\u2190 %1 dies", ...(text === CLEAN ? [] : ["// why?", "# why?"])]) {
      const report = exact(text.replace(/%5:vgpr_32 =.*/, `$&  ${remark}`));
      assert.deepEqual(report.functions.map(analysisOf), [EXPECTED]);
      assert.match(messages(report, "warning").join(), /^the remark/);
    }
  }
});

test("bare-instructions.txt", () => {
  const report = nextuse.report(readFixture("pasted/bare-instructions.txt"));
  const at = (row) => row.distances.filter((item) => item.distance === 0 && item.register[0] === "%");
  assert.deepEqual(
    rowsOf(report.functions[0]).map((row) => at(row).map((item) => item.register)),
    [["%71"], ["%88"]],
  );
  assert.match(messages(report, "note").join(), /class is unknown/);
});

test("old-dump.txt", () => {
  const [fn] = nextuse.report(readFixture("pasted/old-dump.txt")).functions;
  const row = rowsOf(fn)[1];
  assert.equal(fn.blocks.length, 2);
  assert.deepEqual(
    [row.distances[0].register, row.distances[0].distance, row.pressure.vgpr],
    ["%vreg0", 1, 1],
  );
});

test("another program's line inside a dump is skipped with a warning", () => {
  const report = exact(DUMP.replace("bb.2:", "[3/10] Building CXX object a.o\nLinking\nbb.2:"));
  assert.deepEqual(report.functions.map(analysisOf), [EXPECTED]);
  assert.deepEqual(messages(report, "warning"), [
    "this line is not MIR, and is skipped (and 1 more like it)",
  ]);
});
