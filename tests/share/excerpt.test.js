// Nothing leaves in a link or a one-file HTML but what is analysed, and the command line says what does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hip, KERNELS, save, TRITON, tritonEntry } from "../kernels/support.js";
import { textOf } from "../nvidia/support.js";
import { unpacked } from "../page/support.js";
import { nextuse, readFixture, runCli, temporaryFolder } from "../support/nextuse.js";
import { checkEveryFunction } from "./same-verdict.js";
import { LOOP, stateOf } from "./support.js";

const LIBRARY = "kernels/library-gfx942-clang22";
const CODE = {
  remarks: readFixture(`${LIBRARY}/remarks.txt`),
  assembly: readFixture("assembly/calls.s"),
  "a block without a label": readFixture("assembly/calls.s").replace("; %bb.3:\n", ""),
  disassembly: readFixture("assembly/calls.objdump.txt"),
  "a .mir file": readFixture("samples/amdgpu-ssa-with-ir.mir"),
  "a log of passes": readFixture("samples/amdgpu-dump-two-passes.txt"),
};
const NOISE = `##[group]Run export TOKEN=hunter2
export TOKEN=hunter2
# the password is hunter2
Authorization: hunter2
./deploy.sh hunter2
.env: TOKEN=hunter2
.git-credentials https://me:hunter2@git.example
hunter2:
Downloading 10%\rDownloading hunter2\r
KEY=hunter2 hipcc --offload-arch=gfx942 -DKEY=hunter2 /home/hunter2/k.hip
`;
const stamped = (text) => text.replace(/^(?=.|\n)/gm, "2026-01-02T03:04:05.678Z ");

function excerptOf(text) {
  const analysis = nextuse.open(text);
  const excerpt = analysis.excerpt();
  analysis.close();
  return excerpt;
}

/** The state in what a command printed, and its notes. */
function shared(args, options) {
  const { status, stdout, stderr } = runCli(args, options);
  assert.equal(status, 0, stderr);
  return { state: stateOf(/#v1=[\w-]{40,}/.exec(stdout)[0]), stderr };
}

for (const [kind, code] of Object.entries(CODE))
  test(`of a log with ${kind}, no other line is shared, and the verdicts stay`, async () => {
    const log = NOISE + code + NOISE + code + NOISE;
    for (const text of [log, stamped(log), `\x1b[1m${log.replaceAll("\n", "\x1b[0m\n\x1b[1m")}`]) {
      assert.doesNotMatch(excerptOf(text).text, /hunter2|__global__/);
      await checkEveryFunction(text, kind);
    }
  });

test("another program's line amid the code is not shared", async () => {
  for (const [code, before] of [
    [CODE.assembly, /^\s*s_swappc/m],
    [CODE["a log of passes"], /^bb\.1/m],
  ]) {
    const text = code.replace(before, "Uploading with key hunter2 (50%)\n$&");
    assert.notEqual(text, code);
    assert.doesNotMatch(excerptOf(text).text, /hunter2/);
    await checkEveryFunction(text, "mixed");
  }
});

test("a file that is no log keeps its comments", () => {
  const text = `# RUN: llc -mtriple=amdgcn -o /dev/null %s\n# Look at %1.\n\n${LOOP}# CHECK: bb.1\n`;
  assert.deepEqual(excerptOf(text), {
    text,
    runs: [[1, text.split("\n").length - 1]],
    functionCount: 1,
    linesLeftOut: 0,
    isRedacted: false,
  });
});

test("a path is cut to its file's name, and files of one name stay apart", () => {
  const files = [
    ['"/home/ann.lee" "k.hip"', '"." "k.hip"'],
    ['"/srv/ann/my work/a.h"', '"a.h"'],
    ['"/srv/ann/other/a.h"', '"2/a.h"'],
    [String.raw`"C:\\Users\\ann\\b.h"`, '"b.h"'],
    ['"../../home/ann/c.h"', '"../../c.h"'],
    [String.raw`"d.h" md5 0x12 source "int \"ann\";\n"`, '"d.h" md5 0x12'],
  ];
  const listed = (side) => files.map((pair, i) => `\t.file\t${i} ${pair[side]}\n`).join("");
  assert.ok(excerptOf(listed(0) + CODE.assembly).text.startsWith(listed(1)));
});

test("embedded source and the build's folder stay at home, and source goes when asked for", (t) => {
  const folder = temporaryFolder(t);
  const code = '// hunter2\nextern "C" __attribute__((global)) void k(int *p) { p[0] += p[1]; }\n';
  const source = save(join(folder, "k.hip"), code);
  const debug = ["-g", "-gembed-source", "-grecord-command-line", "-DKEY=hunter2", "--cuda-device-only"];
  for (const [name, ...flags] of [
    ["k.s", "-S"],
    ["k.mir", "-S", "-mllvm", "-stop-after=machine-scheduler"],
    ["k.o", "-c"],
  ]) {
    hip(folder, name, code, ...debug, ...flags);
    const path = join(folder, name);
    for (const command of [["link"], ["--format", "html"]]) {
      const { state, stderr } = shared([...command, path]);
      assert.doesNotMatch(JSON.stringify(state), new RegExp(`hunter2|${folder}`), name);
      assert.match(stderr, new RegExp(`holds .* ${name}, \\d+ lines.*leaves out .*your source`, "s"));
    }
  }
  for (const command of [["link"], ["--format", "html"]]) {
    const { state, stderr } = shared([...command, "--source", source, join(folder, "k.s")]);
    assert.deepEqual(state.sources, { "k.hip": code });
    assert.match(stderr, /holds your source k\.hip/);
  }
});

test("of Triton's cache go the code and the settings, and no whole .json or .ttir", (t) => {
  const folder = join(temporaryFolder(t), "cache");
  const ir = `#loc = loc("/home/hunter2/k.py":1:0)
  %hunter2 = tt.dot %a, %b, %c : tensor<64x32xf16> * tensor<32x128xf16> -> tensor<64x128xf32> loc(#loc)\n`;
  for (const [i, name] of ["A", "B"].entries()) {
    tritonEntry(join(folder, name), { num_stages: i + 1, extern_libs: [["ocml", "/home/hunter2/ocml.bc"]] });
    save(join(folder, name, "matmul.ttir"), ir);
  }
  const { state, stderr } = shared(["--format", "html", folder]);
  assert.doesNotMatch(JSON.stringify(state), /hunter2/);
  assert.match(stderr, /holds .* 6 files \(cache\//);
  assert.equal(state.mir, state.files[state.file]);

  const copy = temporaryFolder(t);
  for (const [path, text] of Object.entries(state.files)) save(join(copy, path.replace(/\.gz$/, "")), text);
  const table = (path) =>
    JSON.parse(runCli(["--format", "overview-json", path]).stdout).functions.map(
      ({ configuration, waves, lds }) => ({ configuration, waves, lds }),
    );
  assert.deepEqual(table(copy), table(folder));
  assert.equal(table(copy)[0].configuration.tile, "64x128x32");
});

test("a file's own settings go apart from the user's what-if", () => {
  const { shared: bytes } = JSON.parse(readFileSync(join(TRITON, "matmul.json")));
  const { state } = shared(["link", "--lds", "1024", join(TRITON, "matmul.amdgcn.gz")]);
  assert.deepEqual([state.launch.lds, state.lds, state.language], [bytes, 1024, undefined]);
});

test("--function takes a name as the source spells it", () => {
  const input = unpacked(`${LIBRARY}/final.s.gz`);
  for (const command of [
    ["link", "--function"],
    ["--format", "html", "--function"],
  ])
    assert.match(
      shared([...command, "gemm<4, 4, 512>"], { input }).state.function,
      /^_Z4gemmILi4ELi4ELi512E/,
    );
  assert.match(
    shared(["link", "--only", "gemm<4, 4, 512>"], { input }).state.mir,
    /^_Z4gemmILi4ELi4ELi512E/m,
  );
});

test("one function goes without the names and figures of the others", () => {
  for (const [text, name] of [
    [textOf("library-sm_90/ptxas.txt"), "stencil_huge"],
    [unpacked(`${LIBRARY}/final.s.gz`), "calls_heavy"],
  ]) {
    const { mir } = shared(["link", "--only", name, "-"], { input: text }).state;
    const { functions, diagnostics } = nextuse.overview(mir);
    assert.deepEqual(
      functions.flatMap((kernel) => (kernel.callable ? [] : kernel.name)),
      [name],
    );
    assert.deepEqual(
      diagnostics.filter(({ message }) => /colour/.test(message)),
      [],
    );
    assert.doesNotMatch(mir, /gemm/);
  }
});

test("a folder's name with spaces does not leave", () => {
  const remarks = readFixture(`${LIBRARY}/remarks.txt`).replace(
    /^\S*library\.hip/gm,
    "/Users/a hunter2/my hunter2 work/k.hip",
  );
  assert.match(remarks, /hunter2/);
  assert.match(excerptOf(remarks).text, /^k\.hip:/);
  assert.doesNotMatch(excerptOf(remarks).text, /hunter2/);
});

test("a record of JSON that holds a whole log is not shared as if it were the code", () => {
  const record = JSON.stringify({ key: "hunter2", log: textOf("attention-spills/ptxas.txt") });
  assert.equal(nextuse.overview(record).functions.length, 1);
  assert.equal(excerptOf(record), null);
});

test("one kernel of a binary goes alone, though the others have only their figures", (t) => {
  const sources = ["first", "second", "third"].map((name) => KERNELS.clean.replace("clean", name));
  const object = hip(temporaryFolder(t), "three.o", sources.join(""), "-c");
  for (const name of ["first", "second", "third"]) {
    const { functions } = nextuse.overview(shared(["link", "--only", name, object]).state.mir);
    assert.deepEqual(
      functions.map(({ name, outcome, stage }) => [name, outcome, stage]),
      [[name, "fits", "assembly"]],
    );
  }
});
