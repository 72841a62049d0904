// The bytecode that the build saves to start the command line sooner must never be needed.
import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixturePath, ROOT, runCli, runProgram, temporaryFolder } from "../support/nextuse.js";

const INPUT = fixturePath("assembly/calls.s");

test("without the bytecode, or under flags of V8 that it does not fit, the answer is the same", (t) => {
  const wasm = join(temporaryFolder(t), "wasm");
  cpSync(join(ROOT, "wasm"), wasm, { recursive: true });
  const answer = (...flags) => runProgram(process.execPath, [...flags, join(wasm, "cli/nextuse.cjs"), INPUT]);
  const expected = runCli([INPUT]);
  assert.equal(expected.status, 0);
  assert.equal(answer("--no-wasm-stack-checks").stdout, expected.stdout);
  rmSync(join(wasm, "cli/nextuse.bytecode"));
  assert.equal(answer().stdout, expected.stdout);
});
