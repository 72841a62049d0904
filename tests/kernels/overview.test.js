// The table of many kernels, and two folders side by side.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { worstFirst } from "../../wasm/api/kernels/order.js";
import { overviewText } from "../../wasm/api/kernels/write.js";
import { csvRecords } from "../support/csv.js";
import { fixturePath, nextuse, runCli, temporaryFolder } from "../support/nextuse.js";
import { assembly, overviewOf, record } from "./support.js";

const FOLDER = temporaryFolder({ after });
const [FITS, SPILLS] = [assembly(join(FOLDER, "fits"), 256), assembly(join(FOLDER, "spills"), 1024)];
const text = (kernels, format) =>
  overviewText({ version: 1, diagnostics: [], functions: kernels.map(record) }, format);

test("the worst come first", () => {
  const kernels = [
    { spills: 9 },
    { spills: 1 },
    { outcome: "tight" },
    { outcome: "unknown" },
    { scratch: 4 },
    { waves: 1 },
    { demand: 99 },
    {},
  ].map(record);
  assert.deepEqual(worstFirst(kernels.toReversed()), kernels);
});

test("several files give the table, and JSON, CSV and Markdown give the same kernels", () => {
  const print = (...args) => runCli([...args, FITS, SPILLS]).stdout;
  assert.match(
    print(),
    /^outcome .*\nspills .* smooth +\S+spills\/smooth\.s\n(fits .*\n){3}4 functions on gfx942: 1 spills, 3 fit\./,
  );
  const { functions } = JSON.parse(print("--format", "json"));
  assert.deepEqual(
    csvRecords(print("--format", "csv")).map((row) => [
      row.function,
      row.outcome,
      Number(row.stored),
      Number(row.waves),
    ]),
    functions.map(({ name, outcome, spills, waves }) => [name, outcome, spills.stored, waves]),
  );
  assert.deepEqual(
    print("--format", "markdown").match(/(?<=^\| `)\w+/gm),
    functions.map(({ name }) => name),
  );
  for (const kernel of functions) assert.ok(JSON.stringify(kernel).length < 2000);
});

test("the command line's records are the API's and the report's, with the file", () => {
  const { functions } = nextuse.overview(readFileSync(SPILLS), { wavesPerEu: 4, lds: 1024 });
  const printed = overviewOf(["--waves-per-eu", "4", "--lds", "1024", SPILLS]).functions;
  assert.deepEqual(
    printed.map(({ sourceLines, ...kernel }) => kernel),
    functions.map((kernel) => ({ ...kernel, file: SPILLS })),
  );
  assert.deepEqual(
    [functions[0].lds, overviewOf(["--workgroup", "1024", FITS]).functions[0].cap],
    [1024, 128],
  );
});

test("what is unknown, estimated or assumed is marked", () => {
  const table = text([{ counted: false, spills: 2, assumed: ["A guess."] }, { name: "other" }], "overview");
  assert.match(table, /^spills +9 +256 +~2\+2 +~0\+2 +\? +≤4 +vgpr +k$/m);
  assert.match(table, /~ is an estimate.*\nFor k: A guess\.\n$/);
});

test("a C++ name loses its parameters, unless they tell overloads apart", () => {
  const demangled = ["void a<(char)1>(void (*)(int))", "b(int)", "b(float)"];
  const table = text(
    demangled.map((name, i) => ({ name: `_Z${i}`, demangled: name })),
    "overview",
  );
  assert.deepEqual(table.match(/(?<=vgpr +)\S.*/g), ["a<(char)1>", "b(int)", "b(float)"]);
});

test("a name stays text", () => {
  const kernels = [{ name: "=a|b<c>\x1b[2J\u202e" }, { name: "`x` *y* <b>|" }];
  assert.match(text(kernels, "overview"), /=a\|b<c>\\1B\[2J\\E2\\80\\AE/);
  assert.equal(csvRecords(text(kernels, "overview-csv"))[0].function, `"'=a|b<c>\\1B[2J\\E2\\80\\AE"`);
  const rows = text(kernels, "overview-markdown").match(/^\|.*/gm);
  assert.ok(
    rows[2].startsWith("| `=a\\|b<c>\\1B") && rows[3].startsWith("| \\`x\\` \\*y\\* \\<b\\>\\| |"),
    rows.join("\n"),
  );
});

test("two folders compare kernel by kernel", () => {
  const folders = [FITS, SPILLS].map(dirname);
  const { status, stdout } = runCli(["diff", ...folders]);
  assert.equal(status, 0);
  assert.match(
    stdout,
    /^worse +fits -> spills .* 512 -> 128 .* smooth .*\nsame +fits .* scale .*\n\n1 worse, 1 same\./m,
  );
  assert.ok(stdout.endsWith(runCli(["diff", "--function", "smooth", FITS, SPILLS]).stdout));
  const { functions } = JSON.parse(runCli(["diff", "--format", "json", ...folders.toReversed()]).stdout);
  assert.deepEqual(
    functions.map(({ name, change, after, comparison }) => [
      name,
      change,
      after.file,
      comparison?.after.name,
    ]),
    [
      ["smooth", "better", FITS, "smooth"],
      ["scale", "same", FITS, undefined],
    ],
  );
  assert.match(
    runCli(["diff", folders[0], fixturePath("pasted/clean.mir")]).stdout,
    /^new .* sum_rows.*\ngone .*\ngone /m,
  );
});
