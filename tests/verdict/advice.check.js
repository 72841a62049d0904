// Each piece of advice with a value, on the kernels of the reference material, is compiled and must do what it
// says. `npm run conformance` runs this, since it needs those kernels and has to fetch Triton.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needTriton } from "../../scripts/lib/triton.js";
import { launchOf } from "../../wasm/api/kernels/triton.js";
import { fileIn, newUser, succeed } from "../fix/support.js";
import { runCli, toolPath } from "../support/nextuse.js";
import { verdictsOf } from "./compile.js";

const REFERENCE = process.env.NEXTUSE_REFERENCE;
const SOURCES = join(REFERENCE, "kernels/src");
const { python, hipHeaders, deviceLibraries } = needTriton();

const attention = (BM, BN) => ({ BM, BN, D: 128, CAUSAL: true });
/** The constants of each, and the tries that were found to remove all its spills. */
const TRITON = {
  "attention-spills": [attention(256, 128), []],
  "attention-spills-past-512": [attention(256, 128), []],
  "attention-three-waves": [attention(128, 64), ["waves-per-eu"]],
  "attention-gfx90a": [attention(128, 64), ["waves-per-eu"]],
  "attention-gfx1100": [attention(64, 32), ["schedule_hint"]],
  "matmul-allocator-spills": [{ BM: 256, BN: 256, BK: 64 }, ["num_warps"]],
  "matmul-lds": [{ BM: 64, BN: 64, BK: 256 }, []],
  "matmul-near-cap": [{ BM: 256, BN: 128, BK: 64 }, []],
};
const OPTIONS = ["num_warps", "num_stages", "waves_per_eu", "schedule_hint"];

async function verdictOfCache(cache) {
  const path = fileIn(cache, ".amdgcn");
  const { whatIf } = await launchOf(path, (name) => readFileSync(name, "utf8"));
  return verdictsOf(readFileSync(path), whatIf)[0];
}

/** Those that Triton takes as options. */
const optionTries = ({ advice }) =>
  advice.tries
    .map((item) => ({ ...item, option: item.lever.replaceAll("-", "_") }))
    .filter(({ option }) => OPTIONS.includes(option));

function keepsPromise(promised, after, name) {
  assert.notEqual(after.outcome, "cannot-launch", name);
  if (promised.cap === null) return;
  assert.deepEqual([after.outcome, after.cap], ["fits", promised.cap], name);
  assert.equal(after.residentWaves, promised.residentWaves, name);
}

for (const [folder, [constants, cures]] of Object.entries(TRITON))
  test(folder, async (t) => {
    const entry = join(REFERENCE, "kernels", folder);
    const file = readdirSync(entry).find((name) => name.endsWith(".json"));
    const metadata = JSON.parse(readFileSync(join(entry, file), "utf8"));
    function compile(change) {
      const options = { ...Object.fromEntries(OPTIONS.map((name) => [name, metadata[name]])), ...change };
      const settings = [constants, options].map((part) => JSON.stringify(part));
      const user = newUser(t);
      succeed(
        python,
        ["-B", join(SOURCES, "compile.py"), "kernels", metadata.name, metadata.arch, ...settings],
        user,
      );
      return verdictOfCache(user.env.HOME);
    }
    const before = await compile({});
    assert.equal(before.lds, metadata.shared);
    const cured = [];
    for (const item of optionTries(before)) {
      const after = await compile({ [item.option]: item.value });
      t.diagnostic(`${item.text}: ${after.outcome}, ${after.spills.stored} stores, ${after.waves} waves`);
      keepsPromise(item, after, item.text);
      if (before.outcome === "fits") assert.ok(after.lds < before.lds, item.text);
      else if (after.outcome === "fits") cured.push(item.lever);
    }
    for (const lever of cures) assert.ok(cured.includes(lever), lever);
  });

for (const [name, constants, options, spills] of [
  ["too much LDS", { M: 128, N: 128, K: 256, U: 1 }, { num_warps: 4, num_stages: 2 }, false],
  ["loads in flight", { M: 256, N: 128, K: 64, U: 6 }, { num_warps: 8, num_stages: 2 }, true],
])
  test(`fewer stages cure ${name}`, async (t) => {
    function compile(change) {
      const { cwd, env } = newUser(t);
      const settings = [constants, { ...options, ...change }].map((part) => JSON.stringify(part));
      succeed(python, ["-B", join(REFERENCE, "faults/triton_cases.py"), "stages", cwd, ...settings], { env });
      return cwd;
    }
    const cache = compile({});
    const before = await verdictOfCache(cache);
    assert.deepEqual([before.outcome, before.spills.stored > 0], ["cannot-launch", spills]);
    assert.equal(runCli(["--max", "spills=0", cache]).status, 1);
    const { value } = optionTries(before).find(({ option }) => option === "num_stages");
    assert.equal((await verdictOfCache(compile({ num_stages: value }))).outcome, "fits");
  });

for (const cpu of ["gfx906", "gfx90a", "gfx942"])
  test(`the HIP library for ${cpu}`, (t) => {
    const user = newUser(t);
    symlinkSync(hipHeaders, join(user.cwd, "include"));
    symlinkSync(deviceLibraries, join(user.cwd, "amdgcn"));
    function compile(text) {
      writeFileSync(join(user.cwd, "library.hip"), text);
      const flags = ["--rocm-path=.", `--offload-arch=${cpu}`, "--cuda-device-only", "-O3", "-S", "-o-"];
      return verdictsOf(succeed(toolPath("clang22"), [...flags, "library.hip"], user).stdout);
    }
    let text = readFileSync(join(SOURCES, "library.hip"), "utf8");
    const advised = compile(text).filter(({ advice }) => advice?.workgroup || advice?.lds);
    for (const { name, advice } of advised) {
      if (name === "stencil_nobounds")
        text = text.replace(`void ${name}`, `__launch_bounds__(${advice.workgroup}) $&`);
      else if (name === "lds_bound")
        text = text.replace("tile[16]", `tile[${advice.lds / 4096}]`).replaceAll("tile[i]", "tile[i % 8]");
      else
        text = text.replace("bounds__(THREADS)", `bounds__(THREADS < 512 ? THREADS : ${advice.workgroup})`);
    }
    const after = compile(text);
    assert.ok(advised.length > 0);
    for (const { name, advice } of advised)
      keepsPromise(
        advice,
        after.find((verdict) => verdict.name === name),
        name,
      );
  });
