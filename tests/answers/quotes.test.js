// The user's source in an answer: how it is found, and when it is not to be trusted.
import assert from "node:assert/strict";
import { readFileSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { assembly, compile, SOURCE, save } from "../kernels/support.js";
import { nextuse, runCli, temporaryFolder } from "../support/nextuse.js";
import { ATTENTION, compileOpenCl, opened } from "./support.js";

const SPILLS = assembly(temporaryFolder({ after }), 1024);
const [CODE, TEXT] = [SPILLS, SOURCE].map((path) => readFileSync(path, "utf8"));
const QUOTE = /14 \| for \(int i = 0; i < 36; i\+\+\) v\[i\] \+= weight/;
const DOT = /52 \| acc = tl\.dot/;

test("the command line and the API quote alike", (t) => {
  const { stdout } = runCli([SPILLS]);
  assert.match(stdout, QUOTE);
  assert.equal(opened(t, CODE, { sources: { "smooth.hip": TEXT } }).format("summary"), stdout);
  assert.doesNotMatch(nextuse.format(CODE, "summary"), QUOTE);
});

test("a finder is given the recorded path and checksum, once for each file", (t) => {
  const asked = [];
  const analysis = opened(t, CODE, { sources: (wanted) => void asked.push(wanted) });
  analysis.format("summary");
  analysis.format("summary");
  assert.deepEqual(asked, [{ path: SOURCE, md5: /smooth\.hip" md5 0x(\w+)/.exec(CODE)[1] }]);
  analysis.attach({ sources: () => TEXT });
  assert.match(analysis.format("summary"), QUOTE);
  assert.throws(() => analysis.attach({ sources: { "a.cl": 1 } }), { kind: "request" });
});

test("a source that differs from the checksum is never quoted", (t) => {
  const edited = `// A comment.\n${TEXT}`;
  const summary = (sources) => opened(t, CODE, { sources }).format("summary");
  assert.doesNotMatch(summary({ "smooth.hip": edited }), / \| /);
  assert.match(summary({ "new/smooth.hip": edited, "old/smooth.hip": TEXT }), QUOTE);

  const folder = temporaryFolder(t);
  const path = save(join(folder, "smooth.s"), CODE.replaceAll("tests/kernels", "gone"));
  const { stdout, stderr } = runCli(["--source", save(join(folder, "a/smooth.hip"), edited), path]);
  assert.doesNotMatch(stdout, / \| /);
  assert.match(stderr, /note: .*changed after this was compiled/);
});

test("under -save-temps the checksum is the preprocessed file's, and is not held against the source", (t) => {
  const folder = temporaryFolder(t);
  compile(folder, 1024, "-save-temps", "-c");
  const { stdout, stderr } = runCli([folder]);
  assert.deepEqual([QUOTE.test(stdout), /changed after/.test(stderr)], [true, false]);
});

test("--source takes a file or its folder", (t) => {
  const folder = temporaryFolder(t);
  const path = save(join(folder, "build/smooth.s"), CODE.replaceAll("tests/kernels", "some where/else"));
  assert.doesNotMatch(runCli([path]).stdout, QUOTE);
  const copy = save(join(folder, "my sources/smooth.hip"), TEXT);
  utimesSync(path, 0, 0);
  for (const source of [copy, dirname(copy)]) {
    const { stdout, stderr } = runCli(["--source", source, path]);
    assert.deepEqual([QUOTE.test(stdout), stderr], [true, ""]);
  }
  assert.match(runCli(["--source", SPILLS, path]).stderr, /warning: nothing is quoted .*smooth\.hip/);
  assert.match(runCli(["--source", "gone.hip", path]).stderr, /cannot read 'gone\.hip'/);
});

test("without a checksum, a source that is newer than the build is quoted only when it is named", (t) => {
  const folder = temporaryFolder(t);
  const source = save(join(folder, "src/kernels.py"), ATTENTION.source);
  const path = save(join(folder, "attn.s"), ATTENTION.code);
  assert.match(runCli([path]).stdout, DOT);
  utimesSync(path, 0, 0);
  for (const [args, isQuoted] of [
    [[], false],
    [["--source", source], true],
  ]) {
    const { stdout, stderr } = runCli([...args, path]);
    assert.equal(DOT.test(stdout), isQuoted);
    assert.match(stderr, /note: .*changed after this was compiled/);
  }
});

test("only source code is opened, whatever the input names", (t) => {
  const folder = temporaryFolder(t);
  save(join(folder, "src/notes.txt"), "private\n".repeat(99));
  const path = save(join(folder, "attn.s"), ATTENTION.code.replaceAll("kernels.py", "notes.txt"));
  assert.doesNotMatch(runCli([path]).stdout, /private/);
});

test("a quote cannot steer the terminal", (t) => {
  const summary = opened(t, ATTENTION.code, { sources: () => "x = 1 \x1b[2J\n".repeat(99) }).format(
    "summary",
  );
  assert.deepEqual([summary.includes("52 | x = 1"), summary.includes("\x1b")], [true, false]);
});

test("a line number comes with its file, however long the name", (t) => {
  const files = {
    "inlined.cl":
      '#include "inlined.h"\n__kernel void k(__global float *p, int t) { p[t] = f(p, t) + f(p, t * 7); }',
    "inlined.h": "#line 100\nstatic float f(__global float *p, int i) { return p[i] * p[i + 64]; }",
  };
  const inlined = runCli([compileOpenCl(t, files, "-gline-tables-only")]).stdout;
  assert.doesNotMatch(inlined, /line 100\b/);
  assert.match(inlined, /inlined\.h:100/);

  const long = nextuse.format(ATTENTION.code.replaceAll("kernels.py", `${"é".repeat(70)}.py`), "summary", {
    verbose: true,
  });
  assert.match(long, /é\.py:43 +16 +16/);
  assert.deepEqual(long.match(/é(?!é|\.py:\d)|\ufffd/g), null);
});
