// What the release's docs show of the JavaScript API.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fixturePath, readFixture } from "../support/nextuse.js";
import {
  assertHas,
  BROKEN_TEXT,
  COMPARISON_FIELDS,
  HISTORY_FIELDS,
  LOG,
  MIR,
  PACKAGE,
  RECORD_FIELDS,
  resolve,
  SPILLS,
  words,
} from "./support.js";

const api = await import(pathToFileURL(resolve("nextuse")));
const nextuse = await api.load();
const TEXT = readFixture(MIR);
const [SPILLING, PASSES] = [SPILLS, LOG].map((name) => readFileSync(fixturePath(name)));
const WHAT_IF = { cpu: "gfx1100", wave: 64, workgroup: 256, wavesPerEu: 2, lds: 0, language: "hip" };

test("the package's files and exports", async () => {
  assertHas(api, "load FORMATS OVERVIEW_FORMATS NextUseError Analysis FunctionView");
  assertHas(await import(pathToFileURL(resolve("nextuse/permalink"))), "encodeFragment decodeFragment");
  const path = resolve("nextuse/nextuse.wasm");
  const bytes = readFileSync(path);
  for (const wasm of [path, pathToFileURL(path), bytes, new WebAssembly.Module(bytes)])
    assert.ok(await api.load({ wasm, onProgress() {} }));
  const site = words("index.html embed.html embed.js nextuse.js nextuse.wasm report.schema.json");
  assert.deepEqual(
    site.filter((file) => !existsSync(join(PACKAGE, "dist", file))),
    [],
  );
  assertHas(JSON.parse(readFileSync(resolve("nextuse/report.schema.json"))), "properties.functions");
});

test("every format", () => {
  const formats = words(`summary table json csv markdown dot svg llvm-json lit
    overview overview-json overview-csv overview-markdown`);
  for (const format of formats) {
    assert.ok([...api.FORMATS, ...api.OVERVIEW_FORMATS].includes(format), format);
    assert.match(nextuse.format(TEXT, format), format === "llvm-json" ? /next-use-analysis/ : /sum\\?_rows/);
  }
});

test("the report, with every option", () => {
  const options = { ...WHAT_IF, model: "exact", function: "sum_rows", budget: new Map([["vgpr", 4]]) };
  const report = nextuse.report(TEXT, { ...options, max: { vgpr: 5 } });
  assert.deepEqual(
    [report.version, report.diagnostics.filter(({ severity }) => severity !== "note")],
    [1, []],
  );
  const [found] = report.functions;
  assert.deepEqual(found.peaks.vgpr, { need: 5, row: 4, line: 15, block: "bb.1" });
  assertHas(found, "name pass ssa model verdict.outcome occupancy.waves budget.vgpr.byDepth");
  assertHas(found.spills[0], "kind register line loopDepth row id bank weight cheap edge.from edge.to");
  assertHas(found.blocks[1], "name successors loopDepth");
  assertHas(
    found.blocks[1].instructions[2],
    "line text pressure.vgpr need.vgpr distances.0.register distances.0.exits",
  );
});

test("the overview", () => {
  const { version, functions, diagnostics } = nextuse.overview(SPILLING, { minWaves: 8 });
  assertHas(functions[0], `index ${RECORD_FIELDS}`);
  assert.deepEqual([version, functions[0].outcome], [1, "spills"]);
  assertHas(
    diagnostics.find(({ severity }) => severity === "error"),
    "line column message",
  );
});

test("the furthest registers at the peak, with LLVM's distances", () => {
  const view = nextuse.open(TEXT).function("sum_rows", { model: "compute" });
  const [row] = view.rows(view.outline().peaks.vgpr.row, 1, { bank: "vgpr", limit: 5 });
  const distances = Object.fromEntries(row.distances.map(({ register, distance }) => [register, distance]));
  assert.deepEqual(distances, { "%1": 513, "%3": 1, "%0": 0 });
  assertHas(view.explain(row.row, row.distances[0].id), "distance parts.0.amount path");
  assert.match(
    nextuse.llc(TEXT, ["-amdgpu-next-use-analysis-config=compute"]),
    /"register": "%1",\s+"distance": 513/,
  );
});

test("the methods of an Analysis", () => {
  const log = nextuse.open(PASSES);
  assertHas(
    log,
    "functions.0.name functions.0.pass diagnostics report overview format write writeDiff writeLlc bytes",
  );
  assertHas(log.size(0), "blockCount rowCount peaks");
  assertHas(log.passes("horner"), HISTORY_FIELDS);
  assertHas(log.diff(0, 1), COMPARISON_FIELDS);
  assertHas(log.compare(0, { before: 0, after: 1 }).comparison, COMPARISON_FIELDS);
  log.close();
});

test("the methods of a FunctionView", () => {
  const view = nextuse.open(SPILLING).function(0);
  assertHas(
    view.verdict(),
    `${RECORD_FIELDS} headline claims advice peakRow held estimate limits thresholds`,
  );
  assertHas(view.outline(), "blocks loops registers peaks diagnostics");
  assertHas(view.profile(), "pressure.vgpr need.vgpr");
  assertHas(view.texts(0, 1), "0.line 0.text");
  assertHas(view.layout(), "width height blocks loops edges");
  assertHas(view.spills({ vgpr: 250 }), "budget.vgpr spills");
  assertHas(view.realSpills({ bank: "vgpr" }), "totals moves values demand");
  assertHas(view.demandAt(9), "demand values");
  assertHas(view.occupancy(), "waves next");
  assertHas(view.sources(9), "groups");
  assertHas(view.fill(), "total kinds lines");
  assertHas(view.bands({ by: "line", columns: 9 }), "rows bands");
  assertHas(view.sourceCosts(), "lines");
  assertHas(view, "disagreement");
});

test("errors in the text are returned or thrown, and an unknown option is a warning", () => {
  assert.equal(nextuse.report(BROKEN_TEXT).diagnostics.find(({ severity }) => severity === "error").line, 18);
  assert.throws(() => nextuse.format(BROKEN_TEXT, "table"), { name: "NextUseError", kind: "input" });
  assert.throws(() => nextuse.report(TEXT, { model: "fast" }), { name: "NextUseError", kind: "request" });
  const { diagnostics } = nextuse.report(TEXT, { modle: "exact" });
  assert.match(diagnostics.find(({ severity }) => severity === "warning").message, /modle/);
});
