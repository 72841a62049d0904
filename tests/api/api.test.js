import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { FORMATS, load, NextUseError } from "../../wasm/api/index.js";
import { fixturePath, nextuse, ROOT, readFixture, runCli, withoutTimings } from "../support/nextuse.js";

const CLEAN = readFixture("pasted/clean.mir");
const BROKEN = CLEAN.replace("S_BRANCH %bb.2", "S_BRANCH %bb.9");
const TWO = CLEAN + CLEAN.replace("sum_rows", "second");
const WASM = join(ROOT, "wasm/api/nextuse.wasm");

function open(t, text) {
  const analysis = nextuse.open(text);
  t.after(() => analysis.close());
  return analysis;
}

test("load takes a path, a URL, bytes or a module", async () => {
  const bytes = readFileSync(WASM);
  for (const wasm of [
    WASM,
    pathToFileURL(WASM),
    pathToFileURL(WASM).href,
    bytes,
    new WebAssembly.Module(bytes),
  ])
    assert.deepEqual((await load({ wasm })).report(CLEAN), nextuse.report(CLEAN));
  await assert.rejects(load({ wasm: join(ROOT, "missing.wasm") }), /missing\.wasm/);
});

test("progress is told", async () => {
  const parts = [];
  (await load({ onProgress: (done) => parts.push(done) })).report(TWO);
  assert.ok(parts.includes(0.5) && parts.every((done) => done >= 0 && done <= 1), String(parts));
});

test("options choose the function, the model and the budget", () => {
  const { functions } = nextuse.report(TWO, {
    function: "second",
    model: "exact",
    budget: { vgpr: 4 },
    cpu: undefined,
  });
  assert.deepEqual(
    functions.map(({ name, model }) => [name, model]),
    [["second", "exact"]],
  );
  assert.ok(functions[0].spills.some(({ kind, register }) => kind === "spill" && register === "%1"));
  assert.deepEqual(nextuse.report(CLEAN, { budget: {} }), nextuse.report(CLEAN));
});

test("bytes in each marked encoding give the result of the string", () => {
  const text = CLEAN.replace("sum_rows", "größe_😀");
  const littleEndian = Buffer.from(`\ufeff${text}`, "utf16le");
  const forms = [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    littleEndian,
    Buffer.from(littleEndian).swap16(),
  ];
  assert.equal(nextuse.report(text).functions[0].name, "größe_😀");
  for (const bytes of [...forms, new TextEncoder().encode(text).buffer])
    assert.deepEqual(nextuse.report(bytes), nextuse.report(text));
});

test("report and open return errors in the text, and other calls throw them", (t) => {
  const isTheError = ({ severity, line }) => severity === "error" && line === 18;
  assert.ok(nextuse.report(BROKEN).diagnostics.some(isTheError));
  assert.equal(open(t, "").diagnostics[0].severity, "error");
  assert.throws(() => open(t, "").function(0), { kind: "input" });
  const calls = [
    () => nextuse.format(BROKEN, "table"),
    () => nextuse.llc(BROKEN),
    () => open(t, BROKEN).size(0),
  ];
  for (const call of calls)
    assert.throws(
      call,
      (error) =>
        error instanceof NextUseError && error.kind === "input" && error.diagnostics.some(isTheError),
    );
});

test("a wrong call throws, and says what is wrong", async (t) => {
  const analysis = open(t, CLEAN);
  const elsewhere = (await load()).open(CLEAN);
  const cases = [
    [() => nextuse.report(undefined), /string, or bytes/],
    [() => nextuse.report(CLEAN, { model: "fast" }), /no model 'fast'/],
    [() => nextuse.report(CLEAN, { budget: { vgpr: -1 } }), /vgpr=96/],
    [() => nextuse.report(CLEAN, { function: "sum_rows\0" }), /zero byte/],
    [() => nextuse.format(CLEAN, "rows"), /no format 'rows'/],
    [() => nextuse.llc(CLEAN, "-O2"), /array/],
    [() => analysis.function("nothing"), /no function 'nothing'/],
    [() => analysis.function(1), /no function '1'/],
    [() => analysis.function(0).rows(1.5, 1), /whole number/],
    [() => analysis.diff(0, 0, elsewhere), /one load/],
  ];
  for (const [call, message] of cases)
    assert.throws(call, { name: "NextUseError", kind: "request", message });
});

test("every format is what the command line prints, whole or streamed", (t) => {
  const analysis = open(t, CLEAN);
  for (const format of FORMATS) {
    const pieces = [];
    const diagnostics = analysis.write(format, {}, (bytes) => pieces.push(bytes));
    assert.deepEqual(
      diagnostics.map(({ severity }) => severity),
      format === "lit" ? ["note"] : [],
    );
    const printed = runCli(["--format", format, fixturePath("pasted/clean.mir")]).stdout;
    assert.notEqual(printed, "");
    for (const text of [
      nextuse.format(CLEAN, format),
      analysis.format(format),
      Buffer.concat(pieces).toString(),
    ])
      assert.equal(withoutTimings(text), withoutTimings(printed), format);
  }
});

test("no character is split between two pieces", (t) => {
  const name = "é€😀".repeat(30_000);
  assert.equal(nextuse.report(CLEAN.replace("sum_rows", name)).functions[0].name, name);
  // The CSV writer copies a cell a byte at a time, so its pieces fill up at any byte.
  const analysis = open(t, CLEAN.replace("sum_rows", name));
  const strict = new TextDecoder("utf-8", { fatal: true });
  const pieces = [];
  analysis.write("csv", {}, (bytes) => pieces.push(strict.decode(bytes)));
  assert.ok(pieces.length > 3 && pieces.join("").includes(name));
});

test("a view answers row by row what the report says", (t) => {
  const view = open(t, TWO).function("second", { model: "exact" });
  const rows = nextuse
    .report(TWO, { model: "exact" })
    .functions[1].blocks.flatMap((block) => block.instructions);
  const brief = ({ line, distances }) => [
    line,
    distances.map(({ register, distance }) => [register, distance]),
  ];
  assert.deepEqual(view.rows(0, 1000).map(brief), rows.map(brief));
  assert.deepEqual(
    view.profile().lines,
    rows.map(({ line }) => line),
  );
  assert.deepEqual(
    view.texts(4, 2).map(({ text }) => text),
    [rows[4].text, rows[5].text],
  );

  const [furthest, ...others] = view.rows(4, 1, { limit: 1, bank: "vgpr" })[0].distances;
  assert.deepEqual([furthest.register, others], ["%1", []]);
  assert.equal(view.rows(4, 1, { registers: [furthest.id] })[0].liveCount, 1);
  assert.equal(view.rows(4, 1, { registers: [] })[0].liveCount, 0);
  assert.equal(view.explain(4, furthest.id).distance, furthest.distance);
  assert.equal(view.explain(0, furthest.id), null);
  assert.equal(view.outline().peaks.vgpr.need, 5);
  assert.equal(view.layout({ blockWidth: 100 }).blocks[0].width, 100);
  assert.deepEqual(view.spills({ vgpr: 5 }).spills, []);
  assert.equal(view.occupancy({ cpu: "gfx90a" }).cpu, "gfx90a");
});

test("passes and diff compare within a text, and between two", (t) => {
  const log = open(t, readFixture("samples/amdgpu-dump-two-passes.txt"));
  assert.equal(log.passes().passes.length, 2);
  assert.deepEqual([log.diff(0, 1).before.index, log.diff(0, 1).after.index], [0, 1]);
  assert.equal(log.diff(1, 0, open(t, CLEAN)).after.name, "sum_rows");
});

test("a callback may throw, or use another analysis, but not its own", (t) => {
  const analysis = open(t, CLEAN);
  const expected = analysis.format("table");
  const ownError = new Error("enough");
  const stop = () => {
    throw ownError;
  };
  assert.throws(
    () => analysis.write("table", {}, stop),
    (error) => error === ownError,
  );
  assert.throws(() => analysis.write("table", {}, () => analysis.close()), /its own callback/);
  let inner;
  analysis.write("table", {}, () => {
    inner = nextuse.format(CLEAN, "table");
  });
  assert.deepEqual([inner, analysis.format("table")], [expected, expected]);
});

test("a closed analysis says so, and may be closed again", (t) => {
  const analysis = open(t, CLEAN);
  const view = analysis.function(0);
  analysis.close();
  assert.throws(() => view.outline(), /closed/);
});
