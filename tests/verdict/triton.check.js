// The advice that is given in Triton's words is followed, and Triton's own figures must move as promised.
// `npm run conformance` runs it, since it has to fetch Triton.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needTriton } from "../../scripts/lib/triton.js";
import { ROOT, runCli, runProgram, temporaryFolder } from "../support/nextuse.js";
import { compilerFigures } from "./compile.js";

const { python } = needTriton();

function compile(t, options) {
  const cache = temporaryFolder(t);
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const { status, stderr } = runProgram(python, ["-B", join(ROOT, "docs/tutorial/attention.py"), ...flags], {
    env: { ...process.env, TRITON_CACHE_DIR: cache },
  });
  assert.equal(status, 0, stderr);
  const file = (ending) =>
    join(
      cache,
      readdirSync(cache, { recursive: true }).find((path) => path.endsWith(`/attention.${ending}`)),
    );
  return {
    said: runCli([file("amdgcn")]).stdout.replace(/\s+/g, " "),
    lds: JSON.parse(readFileSync(file("json"), "utf8")).shared,
    ...compilerFigures(readFileSync(file("amdgcn"), "utf8"))[0],
  };
}

function numbersIn(text, pattern) {
  assert.match(text, pattern);
  return pattern.exec(text).slice(1).map(Number);
}

test("more warps, or smaller blocks, stop the spills", (t) => {
  const kernel = { rows: 128, keys: 128, warps: 2 };
  const { said, scratch } = compile(t, kernel);
  assert.ok(scratch > 0);
  const [warps] = numbersIn(said, /use smaller block sizes, or try num_warps=(\d+)/);
  assert.equal(compile(t, { ...kernel, warps }).scratch, 0);
  assert.equal(compile(t, { ...kernel, keys: 64 }).scratch, 0);
});

test("a lower waves_per_eu stops the spills", (t) => {
  const kernel = { rows: 64, keys: 32, warps: 4, "waves-per-eu": 5 };
  const { said, scratch } = compile(t, kernel);
  assert.ok(scratch > 0);
  const [asked, waves] = numbersIn(said, /set waves_per_eu=(\d+): the cap becomes \d+, at (\d+) wave/);
  const after = compile(t, { ...kernel, "waves-per-eu": asked });
  assert.deepEqual([after.scratch, after.waves], [0, waves]);
});

test("fewer stages leave LDS for another wave", (t) => {
  const kernel = { rows: 64, keys: 32, warps: 4, stages: 3 };
  const { said, lds } = compile(t, kernel);
  const [waves, bytes] = numbersIn(
    said,
    /For (\d+) waves, cut its LDS to (\d+) bytes, with a lower num_stages/,
  );
  const after = compile(t, { ...kernel, stages: 2 });
  assert.ok(lds > bytes && after.lds <= bytes, `${lds} and ${after.lds} bytes`);
  assert.equal(after.waves, waves);
});
