// What a failed limit and a diff give to a reviewer.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import markdownIt from "markdown-it";
import { reviewAnnotations } from "../../wasm/api/kernels/review-annotations.js";
import { reviewMarkdown } from "../../wasm/api/kernels/review-markdown.js";
import { save } from "../kernels/support.js";
import { fixturePath, nextuse, ROOT, runCli, temporaryFolder } from "../support/nextuse.js";
import { EDITED, EDITED_LARGE, EDITED_SOURCE, SMALL } from "./rows.js";

const METADATA = JSON.stringify({
  ...{ name: "rows", shared: 0, num_warps: 1, waves_per_eu: 0, triton_version: "3.6.0" },
  target: { backend: "hip", arch: "gfx942", warp_size: 64 },
});
const HASH = /[A-C]{52}/;
const SUM = "s += x * tl.sum(x * y) + y";

/** A repository with the edited source, Triton's caches of three builds, and the baseline of the first. */
function repository(t) {
  const cwd = temporaryFolder(t);
  save(join(cwd, "k.py"), EDITED_SOURCE);
  for (const [cache, letter, code] of [
    ["old", "A", SMALL],
    ["edited", "B", EDITED],
    ["new", "C", EDITED_LARGE],
  ]) {
    save(join(cwd, cache, letter.repeat(52), "rows.amdgcn"), code.replaceAll("/project", cwd));
    save(join(cwd, cache, letter.repeat(52), "rows.json"), METADATA);
  }
  const env = { ...process.env, GITHUB_WORKSPACE: cwd, GITHUB_STEP_SUMMARY: join(cwd, "summary.md") };
  const run = (words) => runCli(words.split(" "), { cwd, env });
  save(join(cwd, "baseline.json"), run("--format overview-json old").stdout);
  return { cwd, run };
}

/** Each table's rows, as the text that a reader sees in each cell. */
const tablesOf = (markdown) =>
  [
    ...markdownIt()
      .render(markdown)
      .matchAll(/<table>.*?<\/table>/gs),
  ].map(([table]) =>
    [...table.matchAll(/<tr>.*?<\/tr>/gs)].map(([row]) =>
      [...row.matchAll(/<t[dh].*?>(.*)<\/t[dh]>/g)].map(([, cell]) =>
        markdownIt().utils.unescapeAll(cell.replace(/<\/?code>/g, "")),
      ),
    ),
  );

const annotationsOf = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => {
      const [, level, properties, message] = /^::(\w+) (.*?)::(.*)$/.exec(line);
      const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/, 2).map(decodeURIComponent));
      return { level, ...Object.fromEntries(pairs), message: decodeURIComponent(message) };
    });

/** The figures of both builds, and the line that grew most, which the edit moved. */
function assertReviewsRows(markdown) {
  const [[headings, ...sides], [, worst]] = tablesOf(markdown);
  assert.deepEqual(
    sides.map((cells) => [cells[0], cells[headings.indexOf("scratch")]]),
    [
      ["Before", "0"],
      ["After", "1628"],
    ],
  );
  assert.deepEqual([worst[0], worst[1], worst[3]], ["k.py:31 (was 30)", "36 -> 364", SUM]);
  assert.match(markdown, /num\\?_warps/);
  assert.doesNotMatch(markdown.slice(0, markdown.indexOf("k.py:31")), HASH);
}

test("a failed gate in Markdown: the figures, the lines that grew and what to try", (t) => {
  const { cwd, run } = repository(t);
  const failed = run("--baseline baseline.json --format markdown new");
  assert.equal(failed.status, 1);
  assertReviewsRows(failed.stdout);
  assertReviewsRows(
    run(`--baseline baseline.json --format markdown new/${"C".repeat(52)}/rows.amdgcn`).stdout,
  );
  const passed = run("--baseline baseline.json --format markdown edited");
  assert.deepEqual([passed.status, passed.stderr, tablesOf(passed.stdout).length], [0, "", 1]);
  assert.doesNotMatch(readFileSync(join(cwd, "baseline.json"), "utf8"), /tl\.sum/);
});

test("the docs' step for GitHub marks the lines in the repository, and adds the review to the job's summary", (t) => {
  const { cwd, run } = repository(t);
  const [, recipe] = /run: npx nextuse (.*)/.exec(readFileSync(join(ROOT, "docs/ci.md"), "utf8"));
  const { status, stdout } = run(recipe.replace("build/", "new"));
  const annotations = annotationsOf(stdout);
  assert.deepEqual(
    [
      status,
      ...annotations
        .slice(0, 3)
        .map(({ level, file, line }) => `${level} ${file}:${line}`)
        .sort(),
    ],
    [1, "error k.py:31", "warning k.py:27", "warning k.py:29"],
  );
  assert.match(annotations[0].message, /1296.*num_warps/s);
  assertReviewsRows(readFileSync(join(cwd, "summary.md"), "utf8"));
  assert.deepEqual(annotationsOf(run("diff --format github old new").stdout)[0].level, "warning");
});

test("a file that was compiled in another checkout is found by the end of its path", (t) => {
  const { cwd, run } = repository(t);
  save(join(cwd, "moved/rows.amdgcn"), EDITED_LARGE.replaceAll("/project", "/elsewhere/kernels"));
  const fileOf = () => annotationsOf(run("--max spills=0 --format github moved").stdout)[0].file;
  save(join(cwd, "kernels/k.py"), EDITED_SOURCE);
  assert.equal(fileOf(), "kernels/k.py");
  for (const name of ["k.py", "kernels/k.py"]) rmSync(join(cwd, name));
  assert.equal(fileOf(), undefined);
});

test("on a terminal no failure is led by a hash", (t) => {
  const { status, stderr } = repository(t).run("--baseline baseline.json new");
  assert.equal(status, 1);
  assert.match(stderr, /^rows: error: .*1296.*k\.py:31 \(was 30\): 36 -> 364/s);
  assert.doesNotMatch(stderr, /^\S*[A-C]{52}/m);
});

test("a limit alone, or a baseline without lines, shows what the lines hold and claims no growth", (t) => {
  const { cwd, run } = repository(t);
  const stored = JSON.parse(readFileSync(new URL("../release/baseline.json", import.meta.url)));
  save(
    join(cwd, "stored.json"),
    JSON.stringify({ ...stored, functions: [{ ...stored.functions[0], name: "rows" }] }),
  );
  for (const limit of ["--max spills=0", "--max vgpr=200", "--baseline stored.json", "diff stored.json"]) {
    const [, [headings, worst]] = tablesOf(run(`${limit} --format markdown new`).stdout);
    assert.deepEqual([headings[0], worst[0], worst[1]], ["source line", "k.py:31", "364"], limit);
  }
});

test("diff reviews two files, two folders, a baseline and a log", (t) => {
  const { run } = repository(t);
  const files = `old/${"A".repeat(52)}/rows.amdgcn new/${"C".repeat(52)}/rows.amdgcn`;
  for (const sides of [files, "old new", "baseline.json new"]) {
    const { status, stdout } = run(`diff --format markdown ${sides}`);
    assert.equal(status, 0);
    assertReviewsRows(stdout);
  }
  assert.deepEqual(
    tablesOf(run("diff --format markdown baseline.json edited").stdout).map((rows) => rows[1][0]),
    ["same"],
  );
  assert.match(
    runCli(["diff", "--format", "markdown", fixturePath("compare/horner.log.gz")]).stdout,
    /machine-scheduler.*22.*41/,
  );
});

test("a baseline is diff's first side in every format, and never its second", (t) => {
  const { cwd, run } = repository(t);
  const [{ change, lines }] = JSON.parse(run("diff --format json baseline.json new").stdout).functions;
  assert.deepEqual([change, lines[0].lineBefore, lines[0].lineAfter, lines[0].text], ["worse", 30, 31, SUM]);
  assert.match(run("diff baseline.json new").stdout, /^worse.*k\.py:31 \(was 30\)/ms);
  assert.equal(run("diff new baseline.json").status, 2);
  save(join(cwd, "cut.json"), readFileSync(join(cwd, "baseline.json")).subarray(0, 300));
  assert.match(run("diff cut.json new").stderr, /cut\.json.*baseline/);
});

const [RECORD] = nextuse.overview(SMALL).functions;

/** A review of so many kernels, in which all that comes from the user is `text`. */
function reviewOf(count, text) {
  const sizes = { before: 1, after: 2, change: 1 };
  const kernels = Array.from({ length: count }, (_, i) => ({
    ...{
      kernel: { ...RECORD, file: text },
      before: RECORD,
      title: text,
      findings: [text],
      tries: [text],
      hasLinesBefore: true,
    },
    lines: [1, 2].map((k) => ({
      ...sizes,
      spills: sizes,
      line: 2 * i + k,
      lineAfter: 2 * i + k,
      label: text,
      path: text,
      text,
    })),
  }));
  const table = {
    headings: [{ title: "kernel", kind: "name" }],
    rows: kernels.map(() => [text]),
    notes: [text],
  };
  const review = {
    headline: "h",
    isGate: true,
    kernels,
    errors: kernels.map(() => ({ file: text, message: text })),
  };
  return {
    markdown: reviewMarkdown(review, table),
    annotations: annotationsOf(reviewAnnotations(review, (path) => path)),
  };
}

test("a review of thousands of kernels stays within GitHub's limits, and counts what it leaves out", () => {
  for (const name of ["k", "é<_>".repeat(200)]) {
    const { markdown, annotations } = reviewOf(3000, name);
    assert.ok(Buffer.byteLength(markdown) <= 65_536);
    const [, left] = /And (\d+) more functions/.exec(markdown);
    assert.equal(tablesOf(markdown).at(-1).length - 1 + Number(left), 3000);
    assert.deepEqual(
      annotations.map(({ level }) => level),
      ["error", "warning"].flatMap((level) => Array(10).fill(level)),
    );
    assert.match(annotations[9].title, /5991 more/);
    for (const { title, message } of annotations) assert.ok(title.length <= 255 && message.length <= 4096);
  }
});

test("the user's text stays text", () => {
  for (const text of [
    "<img src=x> [a](b) `c` | *d* @e",
    "a,b::c%0A\n::error::x",
    "1. # `",
    "- x",
    "https://x.example",
  ]) {
    const { markdown, annotations } = reviewOf(1, text);
    const html = markdownIt({ html: true, linkify: true }).render(markdown);
    assert.doesNotMatch(html, /<(img|a|em|ol|h1)\b|<li>\s*<ul>/, text);
    assert.deepEqual(tablesOf(markdown)[1][1].at(-1), text.replace("\n", "\\0A"));
    assert.deepEqual([annotations.length, annotations[0].file], [3, text]);
  }
});
