import assert from "node:assert/strict";
import { test } from "node:test";
import { structuredGraph, tangledGraph, toMir } from "../layout/graphs.js";
import { nextuse, runNative, runProgram, toolPath } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";
import { nests, wide } from "../support/shapes.js";
import { LOOP, withNames } from "./inputs.js";

const FORMATS = ["dot", "svg", "csv", "markdown"];

function run(tool, args, input) {
  const { status, stdout, stderr } = runProgram(toolPath(tool), args, { input });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return stdout;
}

const graphviz = (dot) => JSON.parse(run("graphviz", ["-Tjson"], dot));
const drawnText = (object) => object._ldraw_.filter(({ op }) => op === "T").map(({ text }) => text);
const xpath = (svg, expression) => run("xmllint", ["--xpath", expression, "-"], svg).replace(/\n$/, "");
const svgText = (svg, classes) => xpath(svg, `//*[@class="${classes}"]/text()`).split("\n");
const dereference = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));

function readCsv(csv) {
  const [names, ...records] = csv
    .trimEnd()
    .split("\n")
    .map((line) =>
      [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^",]*)),/gy)].map(
        ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare,
      ),
    );
  for (const record of records) assert.equal(record.length, names.length);
  return records.map((record) => Object.fromEntries(names.map((name, i) => [name, record[i]])));
}

/** The text of Markdown that is one piece of code, with nothing in it that could end the code. */
function readCode(markdown) {
  const [, span, element] = markdown.trim().match(/^(?:`([^`|]+)`|<code>([^<>`|*_[\\]*)<\/code>)$/);
  return span ?? dereference(element);
}

test("DOT nests a cluster for each loop, for several functions at once", () => {
  const { objects, edges } = graphviz(nextuse.format(nests(2) + LOOP, "dot"));
  const clusters = objects.filter(({ nodes }) => nodes).map(({ name, nodes }) => `${name} ${nodes.length}`);
  const loops = [5, 3, 1, 5, 3, 1].map((count, loop) => `cluster_f0_loop${loop} ${count}`);
  assert.deepEqual(clusters.sort(), ["cluster_f0 13", ...loops, "cluster_f1 3", "cluster_f1_loop0 1"]);
  assert.equal(edges.filter(({ style }) => style === "dashed").length, 7);
});

test("Graphviz takes any graph, and any length of block", () => {
  for (let seed = 1; seed <= 8; seed++)
    for (const graph of [tangledGraph(seed), structuredGraph(seed, { jumps: true })])
      assert.equal(
        graphviz(nextuse.format(toMir(graph), "dot")).objects.filter((o) => o.pos).length,
        graph.length,
      );
  const { objects } = graphviz(nextuse.format(wide(300), "dot", { maxLines: 1000 }));
  assert(drawnText(objects.at(-1)).length >= 600);
});

test("SVG shows each block's need, marks the peak, and names the furthest register", () => {
  const svg = nextuse.format(LOOP, "svg", { model: "exact" });
  assert.deepEqual(svgText(svg, "name end"), ["vgpr 4", "▲ vgpr 5", "vgpr 2"]);
  assert.match(svgText(svg, "peak row")[0], /^%5:vgpr_32 = GLOBAL_LOAD_DWORD/);
  assert(svgText(svg, "quiet end").includes("%1 in 3 +1 exit"));
  const tints = xpath(svg, '//*[@class="heat"]/@fill-opacity').match(/\.\d+/g).map(Number);
  assert(tints[1] > tints[0] && tints[0] > tints[2]);
});

test("SVG of several functions is one document, as high as they are together", () => {
  const height = (text) => Number(xpath(nextuse.format(text, "svg"), "string(/*/@height)"));
  assert.equal(height(LOOP + nests(1)), height(LOOP) + height(nests(1)));
});

test("a long block shows its peak, and counts the rows left out", () => {
  const rowCount = nextuse.open(wide(20)).function(0).outline().rowCount;
  for (let maxLines = 3; maxLines <= rowCount + 1; maxLines++) {
    const svg = nextuse.format(wide(20), "svg", { maxLines });
    const shown = svg.match(/class="(peak )?row"/g);
    const hidden = [...svg.matchAll(/… (\d+) more/g)].map(([, count]) => Number(count));
    assert(shown.includes('class="peak row"'));
    assert.equal(shown.length + hidden.length, Math.min(maxLines, rowCount));
    assert.equal(
      hidden.reduce((sum, count) => sum + count, shown.length),
      rowCount,
    );
  }
  assert.throws(() => nextuse.format(LOOP, "svg", { maxLines: 2 }), /maxLines must be at least 3/);
});

test("CSV has the report's numbers, negative ones as numbers", () => {
  const seen = new Set();
  for (let seed = 1; seed <= 60; seed++)
    for (const model of ["graphics", "exact"]) {
      const { text } = randomFunction(seed, { ssa: true });
      const rows = nextuse.report(text, { model }).functions[0].blocks.flatMap((block) => block.instructions);
      const expected = rows.flatMap(({ line, need, distances }) =>
        (distances.length > 0 ? distances : [{}]).map(({ register, distance, exits, reason }) =>
          [line, need.vgpr, register, distance, exits, reason].join(),
        ),
      );
      const records = readCsv(nextuse.format(text, "csv", { model }));
      const actual = records.map((r) =>
        [r.line, r.vgpr_need, r.register, r.distance, r.exits, r.reason].join(),
      );
      assert.deepEqual(actual, expected);
      for (const { distance, reason } of records) seen.add(reason ? "none" : Math.sign(distance));
    }
  assert(seen.has(-1) && seen.has("none"));
});

test("CSV keeps a spreadsheet from reading a name as a formula", () => {
  for (const name of ["=1+1", "+1", "-1", "@SUM(A1)", "  =1"])
    assert.equal(readCsv(nextuse.format(withNames(name, ""), "csv"))[0].function, `'${name}`);
  assert.equal(readCsv(nextuse.format(withNames("\t=1", ""), "csv"))[0].function, "\\09=1");
});

test("Markdown is a table with the peak marked", () => {
  const lines = nextuse.format(LOOP, "markdown").split("\n");
  assert.deepEqual(lines.slice(0, 6), [
    "### `total`",
    "",
    "Model: graphics; peak: vgpr 5 at line 15.",
    "",
    "| Line | Block | Instruction | vgpr pressure | Next uses, furthest first |",
    "| --: | --- | --- | --: | --- |",
  ]);
  assert.match(lines[9], /^\| 14 \| bb\.1, loop depth 1 \| `%3:vgpr_32 = PHI /);
  assert.match(lines[10], /^\| 15 \|.*\| \*\*▲ 5\*\* \| `%1` 513, `%3` 1, `%0` 0 \|$/);
});

// Each is a name or a string, and how it should read.
const AWKWARD = [
  ["</text><b onclick='x'>&amp;]]>"],
  ["a|b\\|c `d` **e** [f](g)"],
  ["x=1,\\N\\l\\"],
  ["é漢字😀 %s%n"],
  ["a\x1b[31m\x7f\u009bb", "a\\1B[31m\\7F\\C2\\9Bb"],
];
const AWKWARD_NAMES = [...AWKWARD, ['"]; a -> b; "'], ["a\nb\r\uffff", "a\\0Ab\\0D\\EF\\BF\\BF"]];

function readBack(text) {
  const { objects } = graphviz(nextuse.format(text, "dot"));
  const svg = nextuse.format(text, "svg");
  const records = readCsv(nextuse.format(text, "csv"));
  const markdown = nextuse.format(text, "markdown").split("\n");
  const cells = markdown[7].split("|");
  assert.equal(objects.length, 2);
  assert.equal(cells.length, markdown[4].split("|").length);
  return {
    names: [
      drawnText(objects[0])[0],
      xpath(svg, 'string(//*[@class="title"])'),
      records[0].function,
      readCode(markdown[0].slice("### ".length)),
    ],
    instructions: [
      drawnText(objects[1])[2].match(/INLINEASM.*", 1/)[0],
      xpath(svg, 'string((//*[@class="row"])[1])'),
      records[1].instruction,
      readCode(cells[3]),
    ],
  };
}

test("a function's name comes out as text in every format", () => {
  for (const [name, shown = name] of AWKWARD_NAMES)
    assert.deepEqual(readBack(withNames(name, "")).names, Array(4).fill(shown));
});

test("an instruction's string comes out as text in every format", () => {
  for (const [string, shown = string] of [
    ["</text><b>&copy;]]>"],
    ...AWKWARD.slice(1, 4),
    ["a\x01b", "a\\01b"],
  ])
    assert.deepEqual(
      readBack(withNames("f", string)).instructions,
      Array(4).fill(`INLINEASM &"${shown}", 1`),
    );
});

test("a long instruction is cut between characters", () => {
  for (const padding of ["", "a", "aa"]) {
    const svg = nextuse.format(withNames("f", padding + "😀".repeat(40)), "svg");
    assert.match(svgText(svg, "row")[0], /^INLINEASM &amp;"a*(😀)+…$/u);
  }
});

test("input without a function gives an error and no document", () => {
  for (const format of [...FORMATS, "lit"]) {
    const { status, stdout } = runNative(["-", format], { input: "hello\n" });
    assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  }
});

test("the sanitizer build writes the same", () => {
  const input = LOOP + withNames(AWKWARD[0][0], "`|") + nests(2) + wide(30);
  for (const format of [...FORMATS, "lit"])
    assert.equal(runNative(["-", format], { input }).stdout, nextuse.format(input, format));
  const tangled = [1, 2, 3, 4, 5, 6].map((seed) => toMir(tangledGraph(seed))).join("");
  assert.equal(runNative(["-", "svg"], { input: tangled }).stdout, nextuse.format(tangled, "svg"));
});
