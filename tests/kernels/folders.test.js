// A folder loses nothing in silence.
import assert from "node:assert/strict";
import { copyFileSync, cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { fixturePath, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import { hip, KERNELS, NO_PROGRAMS, overviewOf, save, TRITON } from "./support.js";

const BUILT = temporaryFolder({ after });
const ASSEMBLY = ["--cuda-device-only", "-S"];
const asK = (source) => source.replace(/ (clean|spilling)\(/, " k(");
const [FITS_S, SPILLS_S, FITS_O, SPILLS_O] = [
  hip(BUILT, "fits.s", asK(KERNELS.clean), ...ASSEMBLY),
  hip(BUILT, "spills.s", asK(KERNELS.spilling), ...ASSEMBLY),
  hip(BUILT, "fits.o", asK(KERNELS.clean), "-c"),
  hip(BUILT, "spills.o", asK(KERNELS.spilling), "-fPIC", "-c"),
];

/** A folder with copies of these files, by their new names. */
function folderOf(t, files) {
  const folder = temporaryFolder(t);
  for (const [name, path] of Object.entries(files)) copyFileSync(path, join(folder, name));
  return folder;
}

/** The status under a limit on spills, each row's file and outcome, and the files that are named as not read. */
function gated(folder, ...flags) {
  const { status, functions, diagnostics } = overviewOf(["--max", "spills=0", ...flags, folder]);
  return {
    status,
    rows: functions.map(({ file, outcome }) => `${basename(file)} ${outcome}`),
    unread: diagnostics.filter(({ unread }) => unread).map(({ file }) => basename(file)),
  };
}
const failing = (...rows) => ({ status: 1, rows, unread: [] });

test("a file is read although a better form has its stem or its kernel's name", (t) => {
  const others = {
    newer: SPILLS_O,
    "for another target": hip(BUILT, "other.o", asK(KERNELS.spilling), "--offload-arch=gfx906", "-c"),
    "with another kernel": hip(BUILT, "more.o", KERNELS.spilling, "-c"),
  };
  for (const [what, path] of Object.entries(others))
    assert.deepEqual(
      gated(folderOf(t, { "k.s": FITS_S, "k.o": path })),
      failing("k.o spills", "k.s fits"),
      what,
    );
  assert.deepEqual(
    gated(folderOf(t, { "k.amdgcn": FITS_S, "k.s": SPILLS_S })),
    failing("k.s spills", "k.amdgcn fits"),
  );
  const zipped = save(join(BUILT, "spills.s.gz"), gzipSync(readFileSync(SPILLS_S)));
  assert.deepEqual(
    gated(folderOf(t, { "k.s": FITS_S, "k.s.gz": zipped })),
    failing("k.s.gz spills", "k.s fits"),
  );
});

test("one build in several forms is listed once, whatever the names, and needs no disassembler", (t) => {
  const folder = folderOf(t, { "a.s": SPILLS_S, "b.o": SPILLS_O, "c.s": FITS_S, "d.o": FITS_O });
  for (const jobs of ["1", "2"])
    assert.deepEqual(gated(folder, "--jobs", jobs), failing("a.s spills", "c.s fits"));
  assert.equal(overviewOf([folder], NO_PROGRAMS).stderr, "");
});

test("a kernel with AGPRs is one build in its assembly and its binary", (t) => {
  const folder = temporaryFolder(t);
  const source = 'KERNEL(256) k() { asm volatile("" ::: "v8", "a3"); }';
  hip(folder, "k.s", source, ...ASSEMBLY);
  hip(folder, "k.o", source, "-c");
  assert.deepEqual(gated(folder).rows, ["k.s fits"]);
});

test("what a repeated kernel calls is a repeat too, and a build with other features or occupancy is none", (t) => {
  const folder = temporaryFolder(t);
  hip(folder, "k.s", KERNELS.calling, ...ASSEMBLY);
  hip(folder, "k.o", KERNELS.calling, "-c");
  assert.deepEqual(gated(folder), failing("k.s spills", "k.s spills"));

  const builds = temporaryFolder(t);
  hip(builds, "k.s", KERNELS.clean, "--offload-arch=gfx942:xnack+", ...ASSEMBLY);
  hip(builds, "off.o", KERNELS.clean, "--offload-arch=gfx942:xnack-", "-c");
  const fewWaves = KERNELS.clean.replace(" clean", " __attribute__((amdgpu_waves_per_eu(1, 2))) clean");
  hip(builds, "few.o", fewWaves, "--offload-arch=gfx942:xnack+", "-c");
  assert.deepEqual(gated(builds).rows.sort(), ["few.o fits", "k.s fits", "off.o fits"]);
});

test("a limit that a repeat fails is told once, and another kernel's is not lost with it", (t) => {
  const folder = folderOf(t, { "k.amdgcn": FITS_S });
  hip(folder, "k.s", asK(KERNELS.clean) + KERNELS.spilling, ...ASSEMBLY);
  const errors = overviewOf(["--max", "vgpr=1", folder]).diagnostics.filter(
    ({ severity }) => severity === "error",
  );
  assert.deepEqual(errors.map((item) => `${basename(item.file)} ${item.function}`).sort(), [
    "k.amdgcn k",
    "k.s spilling",
  ]);
});

test("a binary is known by its contents", (t) => {
  const library = join(BUILT, "lib.so");
  runProgram(toolPath("lld22"), ["-shared", SPILLS_O, "-o", library]);
  for (const [name, path] of Object.entries({
    "copy-host-to-device.o": SPILLS_O,
    program: library,
    "m.pyd": library,
    "unsigned.o": save(join(BUILT, "unsigned.o"), readFileSync(SPILLS_O).fill(0, 0, 4)),
  }))
    assert.deepEqual(
      gated(folderOf(t, { "k.s": FITS_S, [name]: path })),
      failing(`${name} spills`, "k.s fits"),
    );
  const bystanders = folderOf(t, {
    "k.s": FITS_S,
    tool: "/bin/true",
    Makefile: fixturePath("binaries/README.md"),
  });
  assert.deepEqual(gated(bystanders), { status: 0, rows: ["k.s fits"], unread: [] });
});

test("a library is read once under its several names", (t) => {
  const folder = folderOf(t, { "libk.so.1": FITS_O });
  symlinkSync("libk.so.1", join(folder, "libk.so"));
  assert.deepEqual(gated(folder).rows, ["libk.so fits"]);
});

test("a thin archive's members are read, or named", (t) => {
  const [folder, elsewhere] = [folderOf(t, { "k.s": FITS_S }), folderOf(t, { "member.o": SPILLS_O })];
  runProgram("ar", ["rcT", "thin.a", join(elsewhere, "member.o")], { cwd: folder });
  assert.deepEqual(gated(folder), failing("thin.a spills", "k.s fits"));
  rmSync(join(elsewhere, "member.o"));
  assert.deepEqual(gated(folder), { ...failing("k.s fits"), unread: ["thin.a"] });
});

test("GPU code that is not compiled yet is named, and then no limit passes", (t) => {
  const rdc = (name, ...flags) => hip(BUILT, name, KERNELS.clean, "-fgpu-rdc", "-c", ...flags);
  const files = {
    "rdc.o": rdc("rdc.o", "--no-offload-new-driver"),
    "new-driver.o": rdc("new-driver.o", "--offload-new-driver"),
    "device.o": rdc("device.o", "--cuda-device-only", "--no-gpu-bundle-output"),
    "bundle.o": rdc("bundle.o", "--cuda-device-only"),
    "ptx.fatbin": fixturePath("binaries/ptx.fatbin"),
    "k.ptx": save(join(BUILT, "k.ptx"), ".version 8.0\n.target sm_90\n.visible .entry other()\n{\nret;\n}\n"),
  };
  const folder = folderOf(t, { "k.s": FITS_S, ...files });
  const { unread, ...rest } = gated(folder);
  assert.deepEqual([rest, unread.sort()], [{ status: 1, rows: ["k.s fits"] }, Object.keys(files).sort()]);
  assert.equal(overviewOf(["--max", "vgpr=256", folder]).status, 1);
  const { status, stderr } = overviewOf([folder]);
  assert.deepEqual([status, stderr.match(/warning: not read/g).length], [0, unread.length]);
  assert.equal(overviewOf([join(folder, "rdc.o")]).status, 1);
  assert.equal(overviewOf([folderOf(t, { "rdc.o": files["rdc.o"] })]).status, 1);
});

test("what Triton is still writing is passed over", (t) => {
  const cache = temporaryFolder(t);
  cpSync(TRITON, join(cache, "A"), { recursive: true });
  save(join(cache, "B/tmp.pid_41_0f3c/matmul.amdgcn"), readFileSync(SPILLS_S).subarray(0, 3000));
  copyFileSync(SPILLS_O, join(cache, "A/next.hsaco.tmp.pid_41_7"));
  const { status, stderr, functions } = overviewOf([cache]);
  assert.deepEqual([status, stderr, functions.length], [0, "", 1]);
});

test("two builds that differ only in how much they spill are both listed", (t) => {
  const counted = /(?<=vgpr_spill_count: )\d+/;
  const fewer = readFileSync(SPILLS_S, "utf8").replace(counted, (count) => count - 1);
  const folder = folderOf(t, { "k.s": SPILLS_S, "k.o": SPILLS_O });
  assert.deepEqual(gated(folder).rows, ["k.s spills"]);
  save(join(folder, "k.s"), fewer);
  assert.deepEqual(gated(folder).rows.sort(), ["k.o spills", "k.s spills"]);
});

test("a listing is read whatever it is called, and packed code is named", (t) => {
  const object = hip(BUILT, "k.co", KERNELS.spilling, "--cuda-device-only", "--no-gpu-bundle-output");
  const disassembly = save(join(BUILT, "k.dis"), runProgram(toolPath("objdump22"), ["-d", object]).stdout);
  for (const [name, path] of Object.entries({ "k.gcn": SPILLS_S, listing: SPILLS_S, "k.dis": disassembly }))
    assert.deepEqual(
      gated(folderOf(t, { "a.s": FITS_S, [name]: path })),
      failing(`${name} spills`, "a.s fits"),
    );
  const folder = folderOf(t, { "a.s": FITS_S });
  save(join(folder, "notes.md"), "The file starts with .amdgcn_target.\n");
  assert.equal(gated(folder).status, 0);
  save(join(folder, "k.hsaco.zst"), Buffer.from("28b52ffd0000", "hex"));
  assert.match(overviewOf([folder]).stderr, /k\.hsaco\.zst.*zstd/);
});
