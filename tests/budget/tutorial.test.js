import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLI, ROOT, runProgram, temporaryFolder } from "../support/nextuse.js";

const read = (name) => readFileSync(join(ROOT, "docs", name), "utf8");
const tutorial = read("tutorial/hip-cuda.md");

test("the tutorial quotes its kernels as they are", () => {
  const [first, second] = [...tutorial.matchAll(/```c\n(.*?)```/gs)].map((match) => match[1]);
  assert.ok(read("tutorial/blend.cl").includes(first));
  assert.ok(read("tutorial/blend-late.cl").includes(second));
});

test("the tutorial's commands print what it shows", (t) => {
  const cwd = temporaryFolder(t);
  cpSync(join(ROOT, "docs/tutorial"), cwd, { recursive: true });
  // The rest need HIP's headers, and scripts/doc-commands.js runs them.
  const steps = [...tutorial.matchAll(/^\$ (.*blend.*)\n((?:[^$`].*\n)*)/gm)];
  assert.ok(steps.length > 0);
  for (const [, command, shown] of steps) {
    const script = `nextuse() { "$NODE" "$CLI" "$@"; }; ${command}`;
    const { status, stdout } = runProgram("sh", ["-c", script], {
      cwd,
      env: { ...process.env, NODE: process.execPath, CLI },
    });
    assert.equal(status, 0, command);
    for (const part of shown.split(/ *…\n/))
      assert.ok(stdout.includes(part), `${command}\n${stdout}\nlacks\n${part}`);
  }
});
