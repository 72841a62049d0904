// nextuse fix with the real Triton, which `npm test` fetches from conda-forge.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { findCuda } from "../../scripts/lib/cuda.js";
import { findTriton } from "../../scripts/lib/triton.js";
import { CLI, temporaryFolder } from "../support/nextuse.js";
import { checkTunedProgram } from "./recorded.js";
import {
  contentsOf,
  fileIn,
  fix,
  newUser,
  processesOf,
  programPath,
  spillCounts,
  succeed,
} from "./support.js";

const python = findTriton()?.python;
const needs = { skip: !python && "Triton could not be fetched from conda-forge" };
const TUNED = ["--", python, programPath("tuned.py"), "gfx942"];

const caches = mkdtempSync(join(tmpdir(), "nextuse-"));
after(() => rmSync(caches, { recursive: true }));

/** A cache with the one kernel, compiled once for these options. */
function cacheWith(options) {
  const cache = join(caches, `with-${Object.entries(options)}`);
  const args = [programPath("limited.py"), "gfx942", JSON.stringify(options)];
  if (!existsSync(cache)) succeed(python, args, { env: { ...process.env, TRITON_CACHE_DIR: cache } });
  return cache;
}

/** A user whose folder `cache` has a kernel that spills, with more in its metadata. */
function userWithCache(t, metadata = () => ({}), options = { waves_per_eu: 8 }) {
  const user = newUser(t);
  cpSync(cacheWith(options), join(user.cwd, "cache"), { recursive: true });
  const path = fileIn(join(user.cwd, "cache"), ".json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...metadata(user.cwd) }));
  return user;
}

test("an entry of a cache is cured, and is only data", needs, (t) => {
  const user = userWithCache(t, (folder) => ({
    TRITON_DUMP_MIR: folder,
    MLIR_ENABLE_DUMP: "1",
    MLIR_DUMP_PATH: join(folder, "dump"),
    LLVM_PASS_PLUGIN_PATH: join(folder, "no-such-plugin.so"),
    TRITON_CACHE_DIR: folder,
    ir_override: join(folder, "no-such.llir"),
  }));
  const { status, kernels } = fix(user, ["--python", python, "cache"]);
  const [{ name, reproduced, before, candidates }] = kernels;
  assert.deepEqual([status, name, reproduced, before.outcome], [0, "limited", true, "spills"]);
  const byHand = fileIn(cacheWith({ waves_per_eu: 8, ...candidates[0].change }), ".amdgcn");
  assert.deepEqual(spillCounts(readFileSync(byHand, "utf8"), "limited"), [0, 0]);
  assert.deepEqual(
    candidates.map(({ verdict }) => verdict.outcome),
    candidates.map(() => "fits"),
  );
});

const cuda = findCuda();
const needsPtxas = { skip: needs.skip || (!cuda && "ptxas could not be fetched from conda-forge") };

test("an entry for NVIDIA is cured, whatever the date of its source", needsPtxas, (t) => {
  const user = newUser(t, { PATH: `${cuda}:${process.env.PATH}`, TRITON_DUMP_PTXAS_LOG: "1" });
  cpSync(programPath("limited.py"), join(user.cwd, "limited.py"));
  const compile = (change) =>
    succeed(python, ["limited.py", "sm_90", JSON.stringify({ maxnreg: 64, ...change })], user);
  compile({});
  utimesSync(join(user.cwd, "limited.py"), 1, 1);
  const { status, kernels } = fix(user, ["--python", python, user.env.HOME]);
  assert.deepEqual([status, kernels[0].reproduced, kernels[0].before.outcome], [0, true, "spills"]);
  assert.match(compile(kernels[0].candidates[0].change).stdout, / 0 bytes spill stores/);
});

test("a kernel that cannot launch is cured", needs, (t) => {
  const { status, kernels } = fix(userWithCache(t, undefined, { num_warps: 32 }), [
    "--python",
    python,
    "cache",
  ]);
  const [{ before, candidates }] = kernels;
  assert.deepEqual([status, kernels.length, before.outcome], [0, 1, "cannot-launch"]);
  assert.deepEqual([candidates[0].change, candidates[0].verdict.outcome], [{ num_warps: 16 }, "fits"]);
});

test("a build that does not come out the same is said to", needs, (t) => {
  const { status, kernels } = fix(
    userWithCache(t, () => ({ waves_per_eu: 1 })),
    ["--python", python, "cache"],
  );
  const [{ reproduced, before, unchanged, candidates }] = kernels;
  assert.deepEqual(
    [status, reproduced, before.outcome, unchanged.outcome, candidates],
    [1, false, "spills", "fits", []],
  );
});

test("a kernel that fits needs no Python, unless more waves are wanted", needs, (t) => {
  const user = userWithCache(t, undefined, {});
  const fitting = fix(user, ["--python=no-such-python", "cache"]);
  assert.deepEqual([fitting.status, fitting.kernels[0].needsCure], [0, false]);
  const { status, kernels } = fix(user, ["--python", python, "--min-waves=8", "cache"]);
  const { outcome, waves } = kernels[0].candidates[0].verdict;
  assert.deepEqual([status, kernels[0].before.waves < 8, outcome, waves], [0, true, "fits", 8]);
});

test("no Triton, or another version, is named", needs, (t) => {
  const withFake = (code) => {
    const user = userWithCache(t);
    mkdirSync(join(user.cwd, "fake"));
    writeFileSync(join(user.cwd, "fake/triton.py"), code);
    return { ...user, env: { ...user.env, PYTHONPATH: "fake" } };
  };
  for (const [code, message] of [
    ["import no_such_module", /has no Triton.*--python/],
    ["__version__ = '3.3.1'", /Triton 3\.3\.1.*3\.4 to 3\.6/],
    ["__version__ = '3.5.0'", /Triton 3\.6\.0 compiled it.*has 3\.5\.0/],
  ]) {
    const { status, diagnostics, kernels } = fix(withFake(code), ["--python", python, "cache"]);
    assert.equal(status, 1);
    assert.match(diagnostics[0]?.message ?? kernels[0].failure, message);
  }
  const { diagnostics } = fix(withFake("__version__ = '3.2.0'"), ["--", python, "-c", "import triton"]);
  assert.match(diagnostics[0].message, /Triton 3\.2\.0/);
});

test("a command's kernels are cured by the constants that its autotuner varies", needs, (t) =>
  checkTunedProgram(t, python),
);

test(
  "a command that fails still counts, --vary adds a constant, and a crash costs one candidate",
  needs,
  (t) => {
    const { diagnostics, kernels } = fix(newUser(t, { STATUS: "3", CRASH_AT: "32768" }), [
      "--vary=WIDTH",
      "--timeout=200",
      ...TUNED,
    ]);
    assert.match(diagnostics[0].message, /status 3/);
    const attempt = (change) =>
      kernels[0].tried.find((other) => JSON.stringify(other.change) === JSON.stringify(change));
    assert.match(attempt({ BLOCK: 32768 }).failure, /crashed/);
    assert.equal(attempt({ WIDTH: 64 }).verdict.outcome, "spills");
  },
);

test("Ctrl-C leaves no process and no file", needs, async (t) => {
  const HANG_MARK = join(temporaryFolder(t), "hangs");
  const user = newUser(t, { HANG_AT: "32768", HANG_MARK });
  const before = contentsOf(user);
  const child = spawn(process.execPath, [CLI, "fix", ...TUNED], { ...user, stdio: "ignore" });
  const ended = once(child, "exit");
  while (!existsSync(HANG_MARK) && child.exitCode === null) await sleep(50);
  assert.ok(processesOf(user).length > 2);
  child.kill("SIGINT");
  assert.deepEqual(await ended, [null, "SIGINT"]);
  assert.deepEqual([processesOf(user), contentsOf(user)], [[], before]);
});
