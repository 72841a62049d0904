import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NATIVE_BUILD, runProgram, temporaryFolder } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";
import { diamonds, nests } from "../support/shapes.js";

test("the search for the closest use gives what it would without its shortcuts", (t) => {
  const folder = temporaryFolder(t);
  const random = Array.from({ length: 150 }, (_, seed) => randomFunction(seed + 1, { ssa: true }).text);
  const paths = [diamonds(12), nests(12), ...random].map((text, i) => {
    writeFileSync(join(folder, `${i}.mir`), text);
    return join(folder, `${i}.mir`);
  });
  const { status, stdout, stderr } = runProgram(join(NATIVE_BUILD, "nextuse-plain-closest"), paths);
  assert.equal(status, 0, stderr);
  const [compared, withTail] = stdout.split(" ").map(Number);
  assert.ok(compared > 100_000 && withTail > 10_000, `the shortcuts were hardly tried: ${stdout}`);
});
