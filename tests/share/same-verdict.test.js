// The receiver sees the sender's verdict. same-verdict.check.js does the same for all the reference kernels.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TRITON } from "../kernels/support.js";
import { fixturePath } from "../support/nextuse.js";
import { checkEveryFunction, checkEveryWay, kernelFiles } from "./same-verdict.js";
import { browserTest } from "./support.js";

for (const folder of [
  "kernels/library-gfx942-clang22",
  "kernels/matmul-near-cap",
  "assembly",
  "pasted",
  "samples",
])
  test(`each function in ${folder} keeps its verdict and its selection, also alone`, async () => {
    let count = 0;
    for (const path of kernelFiles(fixturePath(folder)))
      count += await checkEveryFunction(readFileSync(path), path);
    assert.ok(count > 0);
  });

browserTest("a kernel with a callee has one verdict in every way of sharing", async (visitor) => {
  await checkEveryWay(visitor, fixturePath("kernels/library-gfx942-clang22/final.s.gz"), "calls_heavy");
});

browserTest("so has MIR, whose limit is in its IR section", async (visitor) => {
  const path = fixturePath("kernels/library-gfx942-clang22/scheduled.mir.gz");
  assert.notEqual((await checkEveryWay(visitor, path, "stencil_nobounds")).outcome, "fits");
});

browserTest("so has a kernel of Triton's, whose LDS is in its .json", async (visitor) => {
  const { lds } = await checkEveryWay(visitor, join(TRITON, "matmul.amdgcn.gz"));
  assert.equal(lds, JSON.parse(readFileSync(join(TRITON, "matmul.json"))).shared);
});
