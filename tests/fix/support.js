import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runCli, runProgram, temporaryFolder } from "../support/nextuse.js";

export const programPath = (name) => join(ROOT, "tests/fix/programs", name);

/** A user's home, working folder and temporary folder, all empty and in one. */
export function newUser(t, variables) {
  const top = temporaryFolder(t);
  const [HOME, TMPDIR, cwd] = ["home", "tmp", "work"].map((name) => join(top, name));
  for (const folder of [HOME, TMPDIR, cwd]) mkdirSync(folder);
  const { TRITON_CACHE_DIR: _, ...env } = process.env;
  return { top, cwd, env: { ...env, HOME, TMPDIR, ...variables } };
}

/** Every file and folder of a user's, with its bytes. */
export const contentsOf = ({ top }) =>
  readdirSync(top, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [path, entry.isFile() ? readFileSync(path, "base64") : null];
  });

/** The processes that a user's run has left. Each has the user's folder in its environment. */
export const processesOf = ({ top }) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, "utf8").includes(top);
    } catch {
      return false;
    }
  });

/** Runs `nextuse fix --format json`, which must leave all as it was. */
export function fix(user, args) {
  const before = contentsOf(user);
  const { status, stdout, stderr } = runCli(["fix", "--format=json", ...args], user);
  assert.deepEqual(contentsOf(user), before);
  assert.deepEqual(processesOf(user), []);
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

export function succeed(program, args, options) {
  const result = runProgram(program, args, options);
  assert.equal(result.status, 0, result.stderr);
  return result;
}

/** What the compiler itself says of a kernel's spills in AMDGPU assembly, as [VGPRs, SGPRs]. */
export function spillCounts(assembly, name) {
  const metadata = assembly.slice(assembly.search(new RegExp(`\\.name: +${name}\n`)));
  return ["vgpr", "sgpr"].map((file) =>
    Number(new RegExp(`\\.${file}_spill_count: (\\d+)`).exec(metadata)[1]),
  );
}

/** The path of the file with that ending in a cache of one entry. */
export const fileIn = (cache, ending) =>
  join(
    cache,
    readdirSync(cache, { recursive: true }).find(
      (path) => path.endsWith(ending) && !path.includes("__grp__"),
    ),
  );
