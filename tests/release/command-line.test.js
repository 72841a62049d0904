// What the release's docs show of the command line.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { fixturePath, readFixture, temporaryFolder } from "../support/nextuse.js";
import {
  assertHas,
  BROKEN_TEXT,
  CLI,
  COMPARISON_FIELDS,
  FITS,
  HISTORY_FIELDS,
  LOG,
  MIR,
  RECORD_FIELDS,
  run,
  SPILLS,
  words,
} from "./support.js";

const WHAT_IF = "--cpu gfx1100 --wave 64 --workgroup 256 --waves-per-eu 2 --lds 0";
const LLC_FLAGS = [
  "-mtriple=amdgcn -mcpu gfx90a -mattr=+xnack -O2 -x mir -filetype=null -verify-machineinstrs -verify-each -simplify-mir",
  ...words(`config=compute count-phis=0 forward-only precise-use-modeling=false use-preheader-model distance-cache=0
    dump-distance-verbose dump-distance-def-to-use dump-distance-as-json=-`).map(
    (name) => `-amdgpu-next-use-analysis-${name}`,
  ),
].join(" ");

const STATUSES = [
  [0, `${WHAT_IF} --model exact --function sum_rows --budget vgpr=4 --budget sgpr=8 --source . ${MIR}`],
  [0, `--pass greedy --format table ${LOG}`],
  [0, `--format html ${MIR}`],
  [0, `--max vgpr=5,sgpr=9 ${MIR}`],
  [1, `--max vgpr=4 ${MIR}`],
  [0, `--max spills=0,loop-spills=0,scratch=0 --min-waves 2 --lds 0 ${FITS}`],
  [1, `--max loop-spills=0 ${SPILLS}`],
  [1, `--min-waves 8 --lds 0 ${FITS}`],
  [1, "missing.mir"],
  [2, `--fromat json ${MIR}`],
  [0, `diff ${WHAT_IF} --source . --function horner --pass machine-scheduler --format summary ${LOG}`],
  [0, `llc -run-pass=amdgpu-next-use-printer ${LLC_FLAGS} ${MIR}`],
  [0, `llc -passes=print<amdgpu-next-use-analysis> ${MIR}`],
  [0, `link --base https://docs.example/n/ --function sum_rows --model exact --line 15 --view graph ${MIR}`],
  [0, "--help"],
  [0, "--version"],
];

for (const [expected, call] of STATUSES)
  test(`status ${expected}: nextuse ${call.slice(0, 80)}`, () => {
    const { status, stderr } = run(call);
    assert.equal(status, expected, stderr);
  });

const jsonOf = (call) => JSON.parse(run(`${call} --format json`).stdout);

test("a diagnostic goes to standard error with its place", () => {
  const { status, stderr } = run("-", BROKEN_TEXT);
  assert.equal(status, 1);
  assert.match(stderr, /^\S+:18:\d+: error: /m);
});

test("the columns of the CSV", () => {
  const columns =
    words(`function pass model block loop_depth line instruction sgpr_pressure sgpr_need vgpr_pressure
    vgpr_need agpr_pressure agpr_need reg_pressure reg_need register bank rank distance exits reason`);
  assert.deepEqual(run(`--format csv ${MIR}`).stdout.split(/[,\r\n]/, columns.length), columns);
});

test("the JSON of several files, the worst first", () => {
  const { version, functions } = jsonOf(`--jobs 1 ${FITS} ${SPILLS}`);
  assert.deepEqual([version, ...functions.map(({ file }) => file)], [1, SPILLS, FITS]);
  assertHas(functions[0], RECORD_FIELDS);
});

test("the JSON of diff, for a log and for two folders", () => {
  const whole = jsonOf(`diff ${LOG}`);
  assertHas(whole, "version diagnostics functions.0.name");
  assertHas(whole.functions[0].history, HISTORY_FIELDS);
  assertHas(jsonOf(`diff --from amdgpu-isel --to 41 ${LOG}`).functions[0].comparison, COMPARISON_FIELDS);
  const [pair] = jsonOf("diff kernels/attention-half-tile kernels/attention-spills").functions;
  assert.deepEqual([pair.name, pair.change, pair.after.outcome], ["attn", "worse", "spills"]);
  assertHas(pair.before, RECORD_FIELDS);
  assertHas(pair.comparison, COMPARISON_FIELDS);
});

// baseline.json is the release's `--format overview-json` of FITS, with `--lds 0`.
test("a stored baseline passes its own kernel, and fails one that got worse", (t) => {
  const baseline = fileURLToPath(new URL("baseline.json", import.meta.url));
  const path = join(temporaryFolder(t), "attn.amdgcn");
  const statusOf = (name) => {
    writeFileSync(path, gunzipSync(readFileSync(fixturePath(name))));
    return run(`--baseline ${baseline} --lds 0 --format overview-markdown ${path}`).status;
  };
  assert.deepEqual([FITS, SPILLS].map(statusOf), [0, 1]);
});

test("serve prints an address that loads the file", async (t) => {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", fixturePath(MIR)]);
  t.after(() => child.kill());
  const page = new URL((await once(createInterface(child.stdout), "line"))[0]);
  const file = new URL(new URLSearchParams(page.hash.slice(1)).get("src"), page);
  assert.deepEqual([page.hostname, await (await fetch(file)).text()], ["127.0.0.1", readFixture(MIR)]);
});
