// A program written against the released package. It uses every export, method, option and flag, and gives
// each answer a name. Do not change a call: its answer is on record. docs/development.md has the rules.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { ROOT } from "../../scripts/lib/run.js";
import { asSet, csvRecords, formatFacts, llvmJson, withoutProse } from "./reliance.js";

const FIXTURES = join(ROOT, "tests/fixtures");
const CLEAN_PATH = "pasted/clean.mir";
const LOG_PATH = "samples/amdgpu-dump-two-passes.txt";

const read = (path) => readFileSync(join(FIXTURES, path), "utf8");
const CLEAN = read(CLEAN_PATH);
const SHORTER = CLEAN.replace("%5, %1, 0", "%5, %5, 0");
const BROKEN = CLEAN.replace("S_BRANCH %bb.2", "S_BRANCH %bb.9");
const TWO = CLEAN + CLEAN.replace("sum_rows", "second");
const LINK_STATE = {
  ...{ mir: CLEAN, function: "sum_rows", pass: "p", occurrence: 1, model: "compute", line: 15, offset: 1 },
  ...{ register: "%1", subregister: "sub0", view: "graph", panel: "budget", maximized: "chart" },
  ...{ bank: "vgpr", filter: "%1", unfolded: ["bb.1"], raw: true, budget: { vgpr: 4, reg: 2 } },
  ...{ cpu: "gfx1100", wave: 64, before: 0, after: 1, other: SHORTER },
};
const LLC_SWITCHES = [
  ...["config=compute", "count-phis=0", "forward-only=1", "precise-use-modeling=false"],
  ...["use-preheader-model", "distance-cache=0", "dump-distance-verbose", "dump-distance-def-to-use"],
].map((name) => `-amdgpu-next-use-analysis-${name}`);

function failure(call) {
  try {
    return { returned: typeof call() };
  } catch (error) {
    const { name, kind, diagnostics } = error;
    return { isError: error instanceof Error, name, kind, diagnostics };
  }
}

function wholeTexts({ FORMATS, NextUseError }, nextuse) {
  const brief = ({ functions }) => functions.map(({ blocks, ...rest }) => rest);
  const released = ["summary", "table", "json", "csv", "markdown", "dot", "svg", "llvm-json", "lit"];
  return {
    FORMATS: asSet(FORMATS),
    NextUseError: failure(() => {
      throw new NextUseError("request", "why");
    }),
    report: nextuse.report(CLEAN),
    "report, exact with a budget": nextuse.report(CLEAN, { model: "exact", budget: { vgpr: 4, sgpr: 8 } }),
    "report, compute": nextuse.report(Buffer.from(`\ufeff${TWO}`, "utf16le"), {
      ...{ model: "compute", function: "second", cpu: "gfx1100", wave: 64 },
    }),
    "report, one pass": brief(nextuse.report(read(LOG_PATH), { pass: "finalize-isel" })),
    "report, by index": brief(nextuse.report(new TextEncoder().encode(TWO).buffer, { index: 1 })),
    "report, with source lines": nextuse
      .report(read("samples/amdgpu-dump-ssa-debug-info.txt"))
      .functions[0].blocks.flatMap(({ instructions }) => instructions)
      .find(({ source }) => source?.line),
    "report, x86-64": brief(nextuse.report(read("samples/x86_64-ssa.mir"), { budget: { reg: 8 } })),
    "report, over a maximum": nextuse.report(CLEAN, { max: { vgpr: 4 } }).diagnostics,
    "report, a broken text": nextuse.report(BROKEN),
    "report, not MIR": nextuse.report(read("samples/kernel.cl")),
    "report, an unknown option": brief(nextuse.report(CLEAN, { modle: "exact" })),
    "report, options that are no object": brief(nextuse.report(CLEAN, "exact")),
    "report, a wrong model": failure(() => nextuse.report(CLEAN, { model: "fast" })),
    ...Object.fromEntries(
      released.map((format) => [`format ${format}`, formatFacts(format, nextuse.format(CLEAN, format))]),
    ),
    "format, in colour": nextuse.format(CLEAN, "summary", { color: true }).includes("\x1b["),
    "format, fewer lines": nextuse.format(CLEAN, "svg", { maxLines: 3 }).includes("S_CBRANCH"),
    "format, a broken text": failure(() => nextuse.format(BROKEN, "table")),
    llc: llvmJson(nextuse.llc(CLEAN)),
    "llc, with switches": llvmJson(nextuse.llc(CLEAN, ["-mtriple=amdgcn", ...LLC_SWITCHES])),
  };
}

function rowByRow({ Analysis, FunctionView }, nextuse) {
  const [analysis, shorter] = [nextuse.open(TWO), nextuse.open(SHORTER)];
  const log = nextuse.open(gunzipSync(readFileSync(join(FIXTURES, "compare/horner.log.gz"))));
  const located = nextuse.open(read("samples/amdgpu-dump-ssa-debug-info.txt"));
  const matrix = nextuse.open(read("samples/amdgpu-matrix-vgpr.mir"));
  const view = analysis.function("second", { model: "exact" });
  const { cpus, ...occupancy } = view.occupancy({ cpu: "gfx1100", wave: 64 });
  const { next, ...crowded } = matrix.function(0).occupancy({ cpu: "gfx906" });
  const { passes, ...history } = log.passes("horner");
  const pieces = [];
  const answers = {
    classes: [analysis instanceof Analysis, view instanceof FunctionView, view.index],
    functions: analysis.functions,
    diagnostics: nextuse.open("").diagnostics,
    size: analysis.size(1),
    "format by index": csvRecords(analysis.format("csv", { index: 1 }))[0],
    write: [
      analysis.write("csv", {}, (bytes) => pieces.push(bytes)),
      csvRecords(`${Buffer.concat(pieces)}`)[20],
    ],
    passes: { ...history, count: passes.length, first: passes.slice(0, 3) },
    diff: analysis.diff(0, 0, shorter),
    outline: view.outline(),
    profile: view.profile(),
    rows: analysis.function(0).rows(7, 2),
    "rows, filtered": [view.rows(4, 1, { bank: "vgpr", limit: 1 }), view.rows(4, 1, { registers: [3] })],
    texts: located.function(0).texts(30, 2),
    explain: [analysis.function(0).explain(4, view.rows(4, 1)[0].distances[0].id), view.explain(0, 3)],
    "explain a part": analysis.function(0).explain(7, 0, "sub1"),
    disagreement: [view.disagreement(), located.function(0).disagreement(40, { backwards: true })],
    layout: view.layout({ blockWidth: 100, headerHeight: 20, lineHeight: 10, maxLines: 4 }),
    spills: view.spills({ vgpr: 4 }),
    "spills, too small a budget": view.spills({ vgpr: 1 }).budget,
    occupancy: { ...occupancy, cpus: Object.fromEntries(cpus.map((cpu) => [cpu.name, cpu.waveSizes])) },
    "occupancy, crowded": {
      ...{ ...crowded, cpus: undefined },
      next: { ...next, cuts: next.cuts.map((cut) => ({ ...cut, stretches: undefined })) },
      stretch: { ...next.cuts[0].stretches[0], idle: next.cuts[0].stretches[0].idle[0] },
    },
    sources: located.function(0).sources(30),
    "no such function": failure(() => analysis.function("nothing")),
  };
  for (const each of [analysis, shorter, log, located, matrix]) each.close();
  return { ...answers, closed: failure(() => view.outline()) };
}

async function loading({ load, NextUse }, wasmPath) {
  const bytes = readFileSync(wasmPath);
  const parts = [];
  const answers = [];
  for (const wasm of [wasmPath, pathToFileURL(wasmPath), bytes, new WebAssembly.Module(bytes)]) {
    const nextuse = await load({ wasm, onProgress: (done) => parts.push(done) });
    answers.push([nextuse instanceof NextUse, nextuse.report(TWO).functions.length]);
  }
  return { load: answers, onProgress: parts.includes(0.5) };
}

function links(permalink) {
  const { encodeFragment, decodeFragment, knownKeys, pack, unpack, describeLength, LinkError } = permalink;
  return {
    "permalink constants": {
      ...{ VIEWS: asSet(permalink.VIEWS), MODELS: asSet(permalink.MODELS) },
      ...{ MOST_LINK_BYTES: permalink.MOST_LINK_BYTES, LONGEST_ADDRESS: permalink.LONGEST_ADDRESS },
    },
    "a link, there and back": decodeFragment(encodeFragment(LINK_STATE)),
    "other fragments": [decodeFragment("#src=a%20b.mir"), decodeFragment("#top")],
    "bad links": [
      failure(() => decodeFragment(encodeFragment(LINK_STATE).slice(0, 60))),
      failure(() => encodeFragment(LINK_STATE, 10)),
      new LinkError("damaged", "why").kind,
    ],
    knownKeys: Object.keys(knownKeys({ mir: "", model: "auto", line: 3, nothing: 1 })),
    pack: [pack(Uint8Array.of(1, 2, 3)), [...unpack("Y2RiBgA")]],
    describeLength: [describeLength("x").fits, describeLength("x".repeat(70_000)).fits],
  };
}

async function served(cli) {
  const child = spawn(process.execPath, [cli, "serve", "--port", "0", CLEAN_PATH], { cwd: FIXTURES });
  const closed = once(child, "close");
  try {
    for await (const line of createInterface(child.stdout)) {
      const page = new URL(line);
      const file = new URL(new URLSearchParams(page.hash.slice(1)).get("src"), page);
      return { host: page.hostname, servesFile: (await (await fetch(file)).text()) === CLEAN };
    }
    return { failed: String(child.stderr.read()) };
  } finally {
    child.kill();
    await closed;
  }
}

async function commandLine(cli, { decodeFragment }) {
  async function run(words, facts = (printed) => printed !== "", input = "") {
    const child = spawn(process.execPath, [cli, ...words.split(" ")], { cwd: FIXTURES });
    child.stdin.end(input);
    const all = async (stream) => Buffer.concat(await stream.toArray()).toString();
    const [stdout, stderr, [status]] = await Promise.all([
      ...[all(child.stdout), all(child.stderr), once(child, "close")],
    ]);
    return { status, output: facts(stdout, stderr), errorsAt: stderr.match(/^.*?(?=: error: )/gm) ?? [] };
  }
  const brief = (printed) => JSON.parse(printed).functions.map(({ blocks, ...rest }) => rest);
  const link = (printed) => {
    const { origin, pathname, hash } = new URL(printed);
    return { page: origin + pathname, ...decodeFragment(hash) };
  };
  const folder = mkdtempSync(join(tmpdir(), "nextuse-"));
  const [json, empty] = [join(folder, "out.json"), join(folder, "out.mir")];
  const llc = "llc -march amdgcn -mcpu=gfx90a -mattr=+xnack -O2 -x mir -filetype=null -verify-machineinstrs";
  const calls = {
    "FILE as a summary": [CLEAN_PATH, (printed) => formatFacts("summary", printed)],
    "with every option": [
      "--format json --model exact --function second --cpu gfx1030 --wave 64 --budget vgpr=4 --budget sgpr=8 -",
      brief,
      TWO,
    ],
    "--pass": [`--format=json --pass finalize-isel -- ${LOG_PATH}`, brief],
    "--format csv": [`--format csv ${CLEAN_PATH}`, (printed) => csvRecords(printed)[2]],
    "--format html": [`--format html ${CLEAN_PATH}`, (printed) => printed.startsWith("<!doctype html>")],
    "--max, met": [`--max vgpr=5,sgpr=9 ${CLEAN_PATH}`],
    "--max, exceeded": [`--max vgpr=4 ${CLEAN_PATH}`],
    "--max reg, met": ["--max reg=99 samples/x86_64-ssa.mir"],
    "--max reg, exceeded": ["--max reg=1 samples/x86_64-ssa.mir"],
    "a broken text": ["--format json", JSON.parse, BROKEN],
    "a missing file": ["missing.mir"],
    "a wrong call": [`--fromat json ${CLEAN_PATH}`],
    "--help": ["-h"],
    "--version": ["--version", (printed) => /^nextuse \d+\.\d+\.\d+\n$/.test(printed)],
    "diff of two files": [`diff --format json ${CLEAN_PATH} -`, JSON.parse, SHORTER],
    "diff of a log": [`diff --format json --function fold_pairs --from 1 --to 2 ${LOG_PATH}`, JSON.parse],
    "diff as a summary": [`diff --format summary ${LOG_PATH}`],
    "llc to standard error": [
      `${llc} -run-pass=amdgpu-next-use-printer -verify-each -simplify-mir ${CLEAN_PATH}`,
      (_, stderr) => llvmJson(stderr),
    ],
    "llc to a file": [
      `llc -passes=print<amdgpu-next-use-analysis> -amdgpu-next-use-analysis-dump-distance-as-json=${json} -o ${empty} -`,
      () => [llvmJson(readFileSync(json, "utf8")), readFileSync(empty, "utf8")],
      CLEAN,
    ],
    link: [
      "link --base https://docs.example/n/ --function second --model exact --line 38 --register %1 --view graph --budget vgpr=4 --cpu gfx1100 --wave 64",
      link,
      TWO,
    ],
    "link --pass": [`link --pass finalize-isel ${LOG_PATH}`, (printed) => link(printed).state.pass],
    "link --only": ["link --only second", (printed) => link(printed).state.mir.match(/name: \w+/g), TWO],
  };
  const answers = { "nextuse serve": await served(cli) };
  for (const [name, call] of Object.entries(calls)) answers[`nextuse ${name}`] = await run(...call);
  rmSync(folder, { recursive: true });
  return answers;
}

/** What a program can rely on in the answers of the package in that folder, which must be built. */
export async function answersOf(folder) {
  const { resolve } = createRequire(join(folder, "package.json"));
  const [api, permalink] = await Promise.all(
    ["nextuse", "nextuse/permalink"].map((name) => import(pathToFileURL(resolve(name)))),
  );
  const { bin } = JSON.parse(readFileSync(resolve("nextuse/package.json")));
  const site = [
    ...["index.html", "embed.html", "embed.js", "nextuse.js", "nextuse.wasm", "report.schema.json"],
  ];
  const nextuse = await api.load();
  return withoutProse({
    exports: { main: asSet(Object.keys(api)), permalink: asSet(Object.keys(permalink)) },
    schema: asSet(Object.keys(JSON.parse(readFileSync(resolve("nextuse/report.schema.json"))).properties)),
    site: asSet(site.filter((file) => existsSync(join(folder, "dist", file)))),
    ...(await loading(api, resolve("nextuse/nextuse.wasm"))),
    ...wholeTexts(api, nextuse),
    ...rowByRow(api, nextuse),
    ...links(permalink),
    ...(await commandLine(join(folder, bin.nextuse), permalink)),
  });
}
