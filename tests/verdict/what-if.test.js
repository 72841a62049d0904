// A what-if on compiled code changes what it names, and claims no more than can be known without compiling.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixturePath, nextuse } from "../support/nextuse.js";

const LIBRARY = readFileSync(fixturePath("kernels/library-gfx942-clang22/final.s.gz"));
const ATTENTION = readFileSync(fixturePath("kernels/attention-spills/attn.amdgcn.gz"));
const judged = (text, options) => nextuse.overview(text, options).functions[0];

test("less LDS gives the waves that the advice promised", () => {
  assert.match(judged(LIBRARY, { function: "lds_bound" }).message, /For 2 waves .* 32768 bytes/);
  const { waves, limitedBy } = judged(LIBRARY, { function: "lds_bound", lds: 32768 });
  assert.deepEqual({ waves, limitedBy }, { waves: 2, limitedBy: ["lds"] });
});

test("a kernel with too much LDS to launch has no waves, and passes no limit on them", () => {
  const { functions, diagnostics } = nextuse.overview(LIBRARY, {
    function: "lds_bound",
    lds: 200_000,
    minWaves: 1,
  });
  assert.equal(functions[0].waves, null);
  assert.match(diagnostics.find(({ severity }) => severity === "error").message, /cannot be launched/);
});

test("another workgroup for Triton gives the cap and no outcome, since the demand would change", () => {
  const { outcome, cap, message } = judged(ATTENTION, { workgroup: 256 });
  assert.deepEqual({ outcome, cap }, { outcome: "unknown", cap: 512 });
  assert.match(message, /num_warps/);
  assert.equal(judged(ATTENTION, { workgroup: 512 }).outcome, "spills");
});
