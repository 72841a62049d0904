// The command line among pipes, files and devices that misbehave.
import assert from "node:assert/strict";
import { constants } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLI, fixturePath, nextuse, runCli, runProgram, temporaryFolder } from "../support/nextuse.js";
import { wide } from "../support/shapes.js";

const CLEAN = fixturePath("pasted/clean.mir");
const LARGE = fixturePath("samples/amdgpu-matrix-agpr.mir");

function shell(script, ...args) {
  const setUp = 'nextuse() { "$NODE" "$CLI" "$@"; }; set -o pipefail;';
  return runProgram("bash", ["-c", `${setUp} ${script}`, "bash", ...args], {
    env: { ...process.env, NODE: process.execPath, CLI },
  });
}

function assertFails({ status, stdout, stderr }, message) {
  assert.deepEqual(
    { status, stdout, stderr },
    { status: 1, stdout: "", stderr: `nextuse: error: ${message}\n` },
  );
}

test("a closed pipe ends it quietly, and not with status 0", () => {
  const { status, stdout, stderr } = shell('nextuse --format json "$1" | head -c 5', LARGE);
  assert.deepEqual({ status, stdout, stderr }, { status: 141, stdout: '{"ver', stderr: "" });
});

test("a slow reader gets everything, and a slow writer is waited for", () => {
  const script =
    '{ head -c 100 "$1"; sleep 0.4; tail -c +101 "$1"; } | nextuse --format json | { sleep 0.8; cat; }';
  assert.equal(shell(script, LARGE).stdout, runCli(["--format", "json", LARGE]).stdout);
});

test("pipes that are non-blocking are waited for too", () => {
  // Node makes its pipes non-blocking when these properties are first read.
  const script = `{ sleep 0.4; cat "$1"; } | "$NODE" -e 'process.stdin; process.stdout; require(process.argv[1])' "$CLI" --format json | { sleep 1; cat; }`;
  assert.equal(shell(script, LARGE).stdout, runCli(["--format", "json", LARGE]).stdout);
});

test("a full disk is an error", () => {
  const message = "cannot write the result: no space left on device";
  for (const call of [
    "",
    "--format json",
    "--help",
    "llc -amdgpu-next-use-analysis-dump-distance-as-json=/dev/full",
  ])
    assertFails(shell(`nextuse ${call} "$1" > /dev/full`, CLEAN), message);
});

test("the result gets through when diagnostics cannot", () => {
  const path = fixturePath("pasted/elided.txt");
  const { status, stdout } = shell('nextuse "$1" 2> /dev/full', path);
  assert.deepEqual({ status, stdout }, { status: 0, stdout: runCli([path]).stdout });
});

test("a file that cannot be read is named, with the reason", (t) => {
  const cwd = temporaryFolder(t);
  symlinkSync("circle", join(cwd, "circle"));
  for (const command of [[], ["llc"], ["diff", CLEAN], ["serve"]]) {
    assertFails(
      runCli([...command, "gone.mir"], { cwd }),
      "cannot read 'gone.mir': no such file or directory",
    );
  }
  for (const command of ["llc", "serve"])
    assertFails(runCli([command, "."], { cwd }), "cannot read '.': it is a folder");
  assertFails(runCli(["circle"], { cwd }), "cannot read 'circle': too many symbolic links encountered");
  assertFails(shell("nextuse < /"), "cannot read '<stdin>': it is a folder");
});

test("a file that is too large is refused by its size", (t) => {
  const path = join(temporaryFolder(t), "huge.mir");
  writeFileSync(path, "");
  for (const size of [2 ** 29, 2 ** 32]) {
    truncateSync(path, size);
    assertFails(runCli([path]), `cannot read '${path}': it is over the limit of 500 MB`);
  }
});

test("output longer than the longest string is streamed whole, and the API says what to do", async () => {
  const text = wide(4200);
  const child = spawn(process.execPath, [CLI, "--format", "json", "--model", "exact"], { stdio: "pipe" });
  const closed = once(child, "close");
  child.stdin.end(text);
  let length = 0;
  let ending = Buffer.alloc(0);
  for await (const piece of child.stdout) {
    length += piece.length;
    ending = Buffer.concat([ending.subarray(-20), piece.subarray(-20)]);
  }
  assert.deepEqual(await closed, [0, null]);
  assert.ok(length > constants.MAX_STRING_LENGTH, `only ${length} bytes`);
  assert.match(ending.toString(), /"diagnostics":\[\]\}\n$/);

  assert.throws(() => nextuse.report(text, { model: "exact" }), {
    kind: "memory",
    message: /use write\(\) or rows/,
  });
});
