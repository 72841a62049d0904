import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fixturePath, nextuse, readFixture, runCli } from "../support/nextuse.js";
import { checkLines, LOOP, stateOf } from "./support.js";

const BASE = "https://docs.example/nextuse/";
const link = (args, input) => runCli(["link", "--base", BASE, ...args], { input });

/** A function's results, without what depends on its place in the text. */
function results(text, index) {
  const analysis = nextuse.open(text);
  const view = analysis.function(index);
  const { target, cpu, model, rowCount, pass } = view.outline();
  const rows = view
    .rows(0, rowCount)
    .map(({ line: _line, source: _source, userSource: _own, ...row }) => row);
  const { waves, waveSize } = view.occupancy({});
  analysis.close();
  return { target, cpu, model, pass, rows, waves, waveSize };
}

test("the link holds the text and the options", () => {
  const options = ["--model", "compute", "--line", "15", "--register", "%1", "--view", "matrix"];
  const machine = ["--budget", "vgpr=4", "--budget", "sgpr=9", "--cpu", "gfx1100", "--wave", "64"];
  const { status, stdout } = link([...options, ...machine], LOOP);
  assert.equal(status, 0);
  assert.match(stdout, /^https:\/\/docs\.example\/nextuse\/#v1=[\w-]+\n$/);
  assert.deepEqual(stateOf(stdout), {
    mir: LOOP,
    model: "compute",
    line: 15,
    register: "%1",
    view: "matrix",
    budget: { vgpr: 4, sgpr: 9 },
    cpu: "gfx1100",
    wave: 64,
  });
});

test("without --base it points to this machine, and says so", () => {
  const { stdout, stderr } = runCli(["link"], { input: LOOP });
  assert.match(stdout, /^http:\/\/127\.0\.0\.1:8642\/#v1=/);
  assert.match(stderr, /nextuse serve.*--base/);
});

test("UTF-16 goes in as its text", () => {
  assert.equal(stateOf(link([], Buffer.from(`\ufeff${LOOP}`, "utf16le")).stdout).mir, LOOP);
});

test("a mistake gives no link and no file", () => {
  const mistakes = [
    [["--base", "docs.example"], LOOP, 2, /--base takes/],
    [["--view", "pie"], LOOP, 2, /no view 'pie'/],
    [["--model", "psychic"], LOOP, 2, /no model 'psychic'/],
    [["--line", "x"], LOOP, 2, /--line takes/],
    [["--line", "900"], LOOP, 1, /line 900 is not in/],
    [["--register", "%77"], LOOP, 1, /no register '%77'/],
    [["--function", "g"], LOOP, 1, /no function 'g'/],
    [[], "int main() {}", 1, /error/],
  ];
  for (const [args, input, status, message] of mistakes) {
    const result = link(args, input);
    assert.deepEqual([result.status, result.stdout], [status, ""], args.join(" "));
    assert.match(result.stderr, message);
  }
  const html = runCli(["--format", "html"], { input: "int main() {}" });
  assert.deepEqual([html.status, html.stdout], [1, ""]);
});

test("--max still sets the status of --format html", () => {
  const { status, stdout } = runCli(["--format", "html", "--max", "vgpr=4"], { input: LOOP });
  assert.equal(status, 1);
  assert.ok(stdout.endsWith("</html>\n"));
});

test("a long link says where it will not fit, and what to do", () => {
  const { status, stdout, stderr } = link([], checkLines(2000) + LOOP);
  assert.equal(status, 0);
  assert.ok(stderr.includes(`${(stdout.length - 1).toLocaleString("en")} characters long`));
  assert.match(stderr, /GitHub comment \(65,536\).*'--only total' it is \d{3} characters.*--format html/s);
});

test("--only drops RUN and CHECK lines, and keeps the machine and the selection", () => {
  const run = "# RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 %s\n";
  const text = run + checkLines(3) + LOOP.replace("  bb.1:", "    ; GFX11-NEXT: {{ $}}\n  bb.1:");
  const state = stateOf(link(["--only", "total", "--line", "20"], text).stdout);
  assert.doesNotMatch(state.mir, /RUN|CHECK|NEXT/);
  assert.deepEqual(results(state.mir, 0), results(text, 0));
  assert.equal(results(state.mir, 0).waveSize, 64);
  assert.match(state.mir.split("\n")[state.line - 1], /GLOBAL_LOAD_DWORD/);
});

for (const folder of ["samples", "pasted"])
  for (const file of readdirSync(fixturePath(folder)).filter((name) => !name.startsWith("README"))) {
    const text = readFixture(`${folder}/${file}`);
    const entry = nextuse.open(text).functions.at(-1);
    if (!entry) continue;
    test(`--only gives the same results for ${folder}/${file}`, () => {
      const { status, stdout, stderr } = link(["--only", entry.name, "--line", `${entry.lastLine}`], text);
      assert.equal(status, 0, stderr);
      const { mir } = stateOf(stdout);
      assert.deepEqual(results(mir, 0), results(text, entry.index));
      assert.equal(nextuse.open(mir).functions.length, 1);
      assert.doesNotMatch(mir, /^\s*ret /m);
    });
  }
