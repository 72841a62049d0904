// What must hold of a recorded command under every version of Triton.
import assert from "node:assert/strict";
import { fix, newUser, programPath } from "./support.js";

export function checkTunedProgram(t, python) {
  const { status, stderr, kernels } = fix(newUser(t), ["--", python, programPath("tuned.py"), "gfx942"]);
  assert.equal(status, 0, stderr);
  // It ran once, and its own listener heard its own two compiles.
  assert.equal(stderr, "compiled smooth smooth\n");
  const [spilling, fitting] = kernels;
  assert.deepEqual([kernels.length, fitting.needsCure, spilling.reproduced], [2, false, true]);
  const [{ change, paste, verdict }] = spilling.candidates;
  assert.deepEqual([change, verdict.outcome], [{ BLOCK: 32768 }, "fits"]);
  assert.match(
    paste,
    /^triton\.Config\(\{"BLOCK": 32768, "UNROLL": 1.*\}, num_warps=16, num_stages=1, pre_hook=clear\)$/,
  );
  const changed = spilling.tried.flatMap((attempt) => Object.keys(attempt.change));
  assert.deepEqual(
    changed.filter((name) => /^[A-Z]/.test(name) && name !== "BLOCK"),
    [],
  );
  // 32 warps of 64 threads are more than a workgroup holds.
  assert.ok(spilling.candidates.every((candidate) => !candidate.change.num_warps));
}
