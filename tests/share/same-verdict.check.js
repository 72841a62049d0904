// The receiver sees the sender's verdict, for every reference kernel. `npm run conformance` runs it, with the
// folder of reference material in NEXTUSE_REFERENCE.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { nextuse } from "../support/nextuse.js";
import { checkEveryFunction, checkEveryWay, kernelFiles } from "./same-verdict.js";
import { browserTest } from "./support.js";

const REFERENCE = process.env.NEXTUSE_REFERENCE;

for (const path of ["kernels", "nvidia"].flatMap((folder) => kernelFiles(join(REFERENCE, folder)))) {
  const name = relative(REFERENCE, path);
  const analysis = nextuse.open(readFileSync(path));
  const { length } = analysis.functions;
  analysis.close();
  if (length === 0 && name.startsWith("nvidia")) continue;
  test(`every function of ${name}`, async () =>
    assert.ok(await checkEveryFunction(readFileSync(path), name)));
  browserTest(`every way of sharing ${name}`, (visitor) => checkEveryWay(visitor, path));
}
