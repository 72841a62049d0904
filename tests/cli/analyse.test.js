import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { FORMATS } from "../../wasm/api/index.js";
import {
  fixturePath,
  nextuse,
  ROOT,
  readFixture,
  runCli,
  temporaryFolder,
  withoutTimings,
} from "../support/nextuse.js";
import { wide } from "../support/shapes.js";
import { runOnTerminal } from "../support/terminal.js";

const PATH = fixturePath("pasted/clean.mir");
const CLEAN = readFixture("pasted/clean.mir");
const LOG = fixturePath("samples/amdgpu-dump-two-passes.txt");
const ESCAPE = "\x1b";

const onTerminal = (command, variables) => runOnTerminal(command, { INPUT: PATH, ...variables });

test("a file, '-' and a bare pipe all give the summary", () => {
  for (const args of [[PATH], ["-"], [], ["--format=summary", "--", PATH]]) {
    const { status, stdout, stderr } = runCli(args, { input: CLEAN });
    assert.deepEqual(
      { status, stdout, stderr },
      { status: 0, stdout: nextuse.format(CLEAN, "summary"), stderr: "" },
    );
  }
});

test("options reach the analysis", () => {
  const args = [
    "--format=json",
    "--model",
    "exact",
    "--function",
    "sum_rows",
    "--cpu",
    "gfx1030",
    "--wave",
    "64",
  ];
  const { stdout } = runCli([...args, "--budget", "vgpr=4", "--budget", "sgpr=8", PATH]);
  const options = { model: "exact", cpu: "gfx1030", wave: 64, budget: { vgpr: 4, sgpr: 8 } };
  assert.deepEqual(JSON.parse(stdout), nextuse.report(CLEAN, options));
});

test("UTF-16 is read, from a file and from a pipe", () => {
  const path = fixturePath("pasted/powershell.txt");
  assert.match(runCli([path]).stdout, /VGPR peak 5/);
  assert.match(runCli([], { input: readFileSync(path) }).stdout, /VGPR peak 5/);
});

test("--max fails only above the peak, and the result is still printed", () => {
  // Under a limit, Markdown is a review.
  for (const format of FORMATS.filter((name) => name !== "lit" && name !== "markdown")) {
    assert.equal(runCli(["--format", format, "--max", "vgpr=5", PATH]).status, 0, format);
    const { status, stdout, stderr } = runCli(["--format", format, "--max", "vgpr=4", PATH]);
    assert.equal(status, 1, format);
    const result = (text) => withoutTimings(text).replace(/"diagnostics":.*/, "");
    assert.equal(result(stdout), result(nextuse.format(CLEAN, format)));
    assert.match(stderr, /clean\.mir:15:\d+: error: /);
  }
});

test("a budget that the format cannot show gets a warning", () => {
  assert.match(
    runCli(["--format", "dot", "--budget", "vgpr=4", PATH]).stderr,
    /warning: ignored the option 'budget'/,
  );
});

test("a wrong call has status 2 and one line that names the fault", () => {
  const cases = [
    [["--fromat", "json", PATH], /unknown option '--fromat'/],
    [[PATH, "--model"], /--model needs a value/],
    [["--function", "--format=json", PATH], /--function needs a value/],
    [["--format", "xml", PATH], /no format 'xml'.*table/],
    [["--model", "fast", PATH], /no model 'fast'/],
    [["--waves-per-eu", "two", PATH], /--waves-per-eu must be a whole number/],
    [["--max", "spill=0", PATH], /--max must .* also takes spills/],
    [["--budget", "96", PATH], /vgpr=96/],
    [["--max", "vgprs=1", PATH], /vgpr=96/],
    [["--max", "vgpr=1", "--format", "lit", PATH], /does not apply/],
    [["--format", "svg", PATH, PATH], /one input file/],
    [["diff", PATH, PATH, PATH], /two files/],
    [["diff", "-", "-"], /standard input/],
    [["diff", "--format", "svg", LOG], /no format 'svg'/],
    [["serve", "--port", "http"], /--port takes a number/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = runCli(args);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" }, args.join(" "));
    assert.match(stderr, /^nextuse: error: .*\n$/);
    assert.match(stderr, message);
  }
});

test("an error has its place, its line and a caret, whatever ends the lines", () => {
  const line = "    S_BRANCH /* é */ %bb.9";
  for (const ending of ["\n", "\r\n", "\r"]) {
    const { status, stderr } = runCli([], {
      input: CLEAN.replace("    S_BRANCH %bb.2", line).replaceAll("\n", ending),
    });
    assert.equal(status, 1);
    const lines = stderr.split("\n");
    const at = lines.findIndex((text) => text.startsWith("<stdin>:18:23: error: "));
    assert.deepEqual(lines.slice(at + 1, at + 3), [line, `${" ".repeat(line.indexOf("%"))}^`], stderr);
  }
});

test("a huge line is clipped round the caret", () => {
  const filler = ", implicit $exec".repeat(5000);
  const { stderr } = runCli([], {
    input: CLEAN.replace("S_BRANCH %bb.2", `S_NOP 0${filler}, %bb.9${filler}`),
  });
  const [, line, caret] = stderr.split("\n");
  assert.match(line, /^\.\.\..{160}\.\.\.$/);
  assert.equal(line.indexOf("%bb.9"), caret.indexOf("^"));
});

test("control characters of the input, or of its name, do not reach the terminal", (t) => {
  const path = join(temporaryFolder(t), `a${ESCAPE}[2J.mir`);
  writeFileSync(path, CLEAN.replace("%bb.2\n\n", `%bb.9 ; ${ESCAPE}]0;title\x07\u009b\u202e\n\n`));
  const { stderr } = runCli([path]);
  assert.match(stderr, /title/);
  assert.doesNotMatch(stderr.replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
});

test("an empty file, and one that is not MIR, give status 1, and LLVM IR a command to copy", () => {
  for (const input of ["", readFixture("samples/amdgpu.ll")]) {
    const { status, stdout, stderr } = runCli([], { input });
    assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
    assert.match(stderr, /^<stdin>:.* error: /);
    assert.equal(/^ {2}llc .*-stop-/m.test(stderr), input !== "");
  }
});

test("diff takes a log, or two files", () => {
  const log = JSON.parse(runCli(["diff", "--format", "json", "--from", "1", "--to", "2", LOG]).stdout);
  assert.equal(log.functions.length, 1);
  assert.match(runCli(["diff", LOG]).stdout, /2 dumps.*finalize-isel/s);
  const { status, stdout } = runCli(["diff", PATH, "-"], { input: CLEAN.replace("%5, %1, 0", "%5, %5, 0") });
  assert.equal(status, 0);
  assert.match(stdout, /VGPR.* 5 .* 4/);
  assert.equal(runCli(["diff", PATH]).status, 1);
});

test("--help and --version", () => {
  for (const format of FORMATS) assert.ok(runCli(["--help"]).stdout.includes(format), format);
  for (const command of ["diff", "llc", "serve"])
    assert.match(runCli([command, "--help"]).stdout, new RegExp(`^Usage: nextuse ${command} `));
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json")));
  assert.equal(runCli(["--version"]).stdout, `nextuse ${version}\n`);
});

test("a terminal gets colour, unless NO_COLOR is set", () => {
  assert.ok(onTerminal('nextuse "$INPUT"').stdout.includes(`${ESCAPE}[`));
  const plain = onTerminal('nextuse "$INPUT"', { NO_COLOR: "1" }).stdout;
  assert.equal(plain.replaceAll("\r", ""), nextuse.format(CLEAN, "summary"));
});

test("with no input on a terminal, it does not wait", () => {
  const { status, stdout } = onTerminal("nextuse");
  assert.equal(status, 2);
  assert.match(stdout, /no input file/);
});

test("long work shows progress on a terminal, and then erases it", (t) => {
  const INPUT = join(temporaryFolder(t), "long.mir");
  writeFileSync(
    INPUT,
    Array.from({ length: 4 }, (_, i) => wide(100).replace(/name: .*/, `name: f${i}`)).join("\n"),
  );
  // The slow reader makes the work long on any machine.
  const { stdout } = onTerminal('nextuse --format json "$INPUT" | { sleep 2; cat > /dev/null; }', { INPUT });
  assert.match(stdout, /nextuse: \d+%/);
  assert.ok(stdout.endsWith(`\r${ESCAPE}[K`));
});
