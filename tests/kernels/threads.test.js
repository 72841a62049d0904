import assert from "node:assert/strict";
import { cpSync, truncateSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { threadsFor } from "../../wasm/cli/survey-threads.js";
import { fixturePath, readFixture, runCli, temporaryFolder } from "../support/nextuse.js";
import { runOnTerminal } from "../support/terminal.js";
import { save, tritonEntry } from "./support.js";

const SMALL = readFixture("assembly/divergent.s");

/** A slow file comes first, so that later ones overtake it. Some repeat a kernel, and some go wrong. */
function mixedFolder(t) {
  const folder = temporaryFolder(t);
  cpSync(fixturePath("kernels/attention-spills"), join(folder, "a"), { recursive: true });
  for (let i = 0; i < 30; i++) save(join(folder, `b${i}/kernel.s`), SMALL);
  tritonEntry(join(folder, "c"), { num_warps: 2 });
  tritonEntry(join(folder, "damaged"), { shared: "much" });
  save(join(folder, "empty.s"), "");
  save(join(folder, "odd.s"), SMALL.replace("s_endpgm", "v_zorble v1, v2\n\ts_endpgm"));
  return folder;
}

const outcome = (args, options) => {
  const { status, stdout, stderr } = runCli(args, options);
  return { status, stdout, stderr };
};

test("any number of threads gives the same table, diagnostics and status", (t) => {
  const folder = mixedFolder(t);
  for (const format of ["overview", "json"]) {
    const run = (jobs) => outcome(["--jobs", jobs, "--format", format, folder, "-"], { input: SMALL });
    const alone = run("1");
    assert.equal(alone.status, 1);
    assert.match(alone.stdout, /<stdin>/);
    assert.match(alone.stderr, /is damaged.*empty\.s: error.*odd\.s:\d+[^\n]*\n +v_zorble v1, v2\n +\^/s);
    for (const jobs of ["2", "5"]) assert.deepEqual(run(jobs), alone);
  }
});

test("a wrong call that a thread finds is told once", (t) => {
  const run = (jobs) => outcome(["--jobs", jobs, "--cpu", "gfx1", mixedFolder(t)]);
  const threaded = run("3");
  assert.equal(threaded.status, 2);
  assert.match(threaded.stderr, /^nextuse: error: the target 'gfx1' is not known.*\n$/);
  assert.deepEqual(threaded, run("1"));
});

test("--jobs takes only a count", () => {
  for (const jobs of ["0", "1.5", "all", "1000"]) {
    const { status, stderr } = runCli(["--jobs", jobs, fixturePath("assembly")]);
    assert.equal(status, 2);
    assert.match(stderr, /--jobs takes a number from 1 to 99/);
  }
});

test("threads are started only for several files with much text", (t) => {
  const folder = temporaryFolder(t);
  const files = ["a.s", "b.s"].map((name) => ({ path: save(join(folder, name), SMALL) }));
  assert.equal(threadsFor(files), 1);
  assert.equal(threadsFor(files, 6), 2);
  truncateSync(files[1].path, 1e7);
  assert.equal(threadsFor(files), Math.min(2, availableParallelism()));
  assert.equal(threadsFor(files.slice(1)), 1);
});

test("a terminal is shown how many of the files are done, until the table comes", (t) => {
  const folder = temporaryFolder(t);
  const [B, C, D] = ["b.s", "c.s", "d.s"].map((name) => save(join(folder, name), SMALL));
  // More than a pipe holds is written before the wait, so the work is long on any machine.
  const BLANKS = save(join(folder, "blanks"), "\n".repeat(2 ** 21));
  for (const jobs of [1, 2]) {
    const command = `{ cat "$BLANKS" "$B"; sleep 1; } | nextuse --format overview --jobs ${jobs} - "$B" "$C" "$D"`;
    const { stdout } = runOnTerminal(command, { BLANKS, B, C, D, NO_COLOR: "1" });
    const lines = stdout.split("\r\x1b[K");
    assert.match(lines.at(-2), /^nextuse: \d+% of 4 files$/);
    assert.match(lines.at(-1), /^outcome /);
  }
});
