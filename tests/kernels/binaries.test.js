// Compiled code: what is read without a disassembler, what is disassembled, and the containers that it lies in.
import assert from "node:assert/strict";
import { closeSync, ftruncateSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { commandForCode } from "../../wasm/api/index.js";
import { fixturePath, nextuse, runCli, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import { compressedBundle, hip, KERNELS, NO_PROGRAMS, openCl, overviewOf, save } from "./support.js";

const cwd = temporaryFolder({ after });
const MIXED = hip(cwd, "mixed.o", KERNELS.clean + KERNELS.spilling + KERNELS.calling, "-c");
const byName = ({ functions }) => Object.fromEntries(functions.map((kernel) => [kernel.name, kernel]));
const objectsOf = (bytes, options) => [...nextuse.binary(bytes).codeObjects(options)];

test("only kernels with scratch or spills are disassembled, with what they may call", () => {
  const asked = [];
  const disassemble = (_, functions) => {
    asked.push(functions.map(({ name }) => name).sort());
    return { missing: "" };
  };
  nextuse.binary(readFileSync(MIXED), { disassemble }).overview();
  assert.deepEqual(asked, [["calling", "heavy", "spilling"]]);

  const { clean, spilling, calling, heavy } = byName(overviewOf([MIXED]));
  assert.deepEqual([clean.outcome, clean.demand, clean.peaks], ["fits", null, null]);
  assert.deepEqual([spilling.outcome, calling.outcome, heavy.outcome], ["spills", "spills", "spills"]);
  assert.ok(spilling.spills.reloadedInLoops > 0);
  assert.equal(runCli(["--function", "calling", "--max", "spills=0", MIXED]).status, 1);
});

test("a disassembler at work in the background gives the same rows, and its failure keeps the figures", async () => {
  const bytes = readFileSync(
    hip(
      cwd,
      "three.o",
      KERNELS.spilling,
      "-c",
      ...["gfx906", "gfx90a", "gfx942"].map((cpu) => `--offload-arch=${cpu}`),
    ),
  );
  const codeOf = ({ bytes: input, target }) => {
    if (target === "gfx90a") throw new Error("too new");
    return runProgram(toolPath("objdump22"), ["-d", "-"], { input, encoding: null }).stdout;
  };
  const now = nextuse.binary(bytes, { disassemble: codeOf }).overview();
  const later = await nextuse
    .binary(bytes, { disassemble: async (object) => codeOf(object) })
    .overviewAsync();
  assert.deepEqual(later, now);
  const stages = Object.fromEntries(now.functions.map(({ cpu, stage }) => [cpu, stage]));
  assert.deepEqual(stages, { gfx906: "assembly", gfx90a: "counts", gfx942: "assembly" });
  assert.equal(now.diagnostics.filter(({ severity }) => severity === "error").length, 1);
});

test("--all, --function and a forecast ask for a clean kernel's code, and its figures stay", () => {
  const figures = ({ outcome, used, scratch, lds, waves, cap }) => ({
    outcome,
    used,
    scratch,
    lds,
    waves,
    cap,
  });
  const first = byName(overviewOf([MIXED])).clean;
  for (const flags of [["--all"], ["--function", "clean"], ["--min-waves", "1"]]) {
    const { clean } = byName(overviewOf([...flags, MIXED]));
    assert.ok(clean.demand > 0, flags[0]);
    assert.deepEqual(figures(clean), figures(first));
  }
  assert.ok(byName(overviewOf(["--workgroup", "64", MIXED])).clean.demand > 0);
});

test("without LLVM there is a table, a command for the code, and no pass on a callee's spills", () => {
  const { status, diagnostics, ...overview } = overviewOf([MIXED], NO_PROGRAMS);
  const { clean, spilling, calling } = byName(overview);
  assert.deepEqual([status, clean.outcome, spilling.outcome], [0, "fits", "spills"]);
  assert.notEqual(calling.outcome, "fits");
  const { command, message } = diagnostics.find((item) => item.command);
  assert.match(message, /llvm-objdump/);
  const summary = runCli(command.split(" ").slice(1));
  assert.deepEqual([summary.status, summary.stderr, /spill/.test(summary.stdout)], [0, "", true]);

  const caller = hip(cwd, "caller.o", KERNELS.calling, "-c");
  assert.equal(overviewOf(["--max", "spills=0", caller], NO_PROGRAMS).status, 1);
  assert.equal(runCli([caller], NO_PROGRAMS).status, 0);
  assert.equal(runCli([caller, MIXED], NO_PROGRAMS).stderr.match(/llvm-objdump/g).length, 1);
});

test("the command for a kernel's code keeps names as text", () => {
  const command = commandForCode("-a b.so", { name: "k$(x)'", cpu: "gfx90a", targetId: "gfx90a:xnack+" });
  const words = runProgram("sh", ["-c", `printf '%s\\n' ${command}`])
    .stdout.trimEnd()
    .split("\n");
  assert.deepEqual(words, ["nextuse", "--cpu", "gfx90a:xnack+", "--function=k$(x)'", "./-a b.so"]);
});

test("the descriptor has the most waves, and the mode of a version 4 code object", () => {
  const source = "KERNEL(256) __attribute__((amdgpu_waves_per_eu(1, 2))) k(float *p) { p[THREAD] += 1; }";
  assert.equal(overviewOf([hip(cwd, "most.o", source, "-c")]).functions[0].waves, 2);
  const cap = (...flags) => {
    const kernel =
      "__attribute__((amdgpu_flat_work_group_size(1, 1024))) kernel void k(global float *p) { *p = 1; }";
    return overviewOf([
      openCl(cwd, "v4.co", kernel, "-mcpu=gfx1100", "-mcode-object-version=4", "-c", ...flags),
    ]).functions[0].cap;
  };
  assert.deepEqual([cap("-mcumode"), cap()], [96, 192]);
});

test("each kind of processor's descriptor says what its assembly does", () => {
  const kernel = 'kernel void k(global float *p) { __asm volatile("" ::: "v47"); *p = 1; }';
  const KEYS =
    /\.amdhsa_(next_free_vgpr|accum_offset|wavefront_size32|workgroup_processor_mode|uses_dynamic_stack) \d+/g;
  const kinds = ["gfx906", "gfx90a", "gfx950", "gfx1030 -mwavefrontsize64 -mcumode", "gfx1201", "gfx1250"];
  for (const kind of kinds) {
    const flags = `-mcpu=${kind}`.split(" ");
    const [{ figures }] = objectsOf(readFileSync(openCl(cwd, "k.o", kernel, ...flags, "-c")));
    const assembly = readFileSync(openCl(cwd, "k.s", kernel, ...flags, "-S"), "utf8");
    assert.deepEqual(figures.match(KEYS).sort(), assembly.match(KEYS).sort(), kind);
  }
});

test("without metadata, the target is the one that llvm-readelf finds in the header", () => {
  const object = readFileSync(openCl(cwd, "f.o", "int f(void) { return 1; }", "-mcpu=gfx90a:xnack-", "-c"));
  object.write("-", object.indexOf("AMDGPU\0"));
  assert.equal(objectsOf(object)[0].target, "gfx90a:xnack-");
  const numbers = Array.from({ length: 64 }, (_, i) => 0x20 + i);
  const paths = numbers.map((number) => save(join(cwd, `f${number}.o`), object.fill(number, 48, 49)));
  const flags = runProgram(toolPath("readelf22"), ["-h", ...paths]).stdout.match(/Flags:.*/g);
  const named = paths.flatMap((path, i) =>
    /gfx/.test(flags[i]) ? [[path, /gfx[\w-]+/.exec(flags[i])[0]]] : [],
  );
  assert.ok(named.length > 50);
  for (const [path, name] of named) assert.equal(objectsOf(readFileSync(path))[0].target.split(":")[0], name);
});

test("builds for xnack on and off are told apart, and chosen by the suffix", () => {
  const targets = ["gfx90a:xnack+", "gfx90a:xnack-"];
  const both = hip(
    cwd,
    "xnack.o",
    KERNELS.clean,
    "-c",
    ...targets.map((target) => `--offload-arch=${target}`),
  );
  const found = (...flags) => overviewOf([...flags, both]).functions.map(({ targetId }) => targetId);
  assert.deepEqual(found("--cpu", "gfx90a"), targets);
  for (const target of targets) assert.deepEqual(found("--cpu", target), [target]);
  assert.match(runCli([both]).stdout, /gfx90a:xnack\+.*\n.*gfx90a:xnack-/);
  assert.equal(runCli(["--format", "dot", "--cpu", "gfx90a", both]).status, 2);
  assert.equal(runCli(["--format", "dot", "--cpu", targets[0], both]).status, 0);
});

test("a target that the file lacks is a what-if only for one other processor of that vendor", () => {
  const two = hip(cwd, "both.o", KERNELS.clean, "-c", "--offload-arch=gfx942", "--offload-arch=gfx906");
  assert.deepEqual(
    new Set(overviewOf(["--cpu", "gfx90a", MIXED]).functions.map(({ cpu }) => cpu)),
    new Set(["gfx90a"]),
  );
  for (const [cpu, path] of [
    ["gfx90a", two],
    ["sm_90", MIXED],
  ]) {
    const { status, functions, stderr } = overviewOf(["--cpu", cpu, path]);
    assert.deepEqual([status, functions, /code for .*gfx942/.test(stderr)], [1, [], true], cpu);
  }
});

test("each version of a compressed bundle is read, and so is the one after it", () => {
  const bundle = readFileSync(hip(cwd, "b.hipfb", KERNELS.clean, "--cuda-device-only", "-c"));
  for (const version of [1, 2, 3]) {
    const packed = compressedBundle(bundle, version);
    const found = objectsOf(Buffer.concat([packed, Buffer.alloc(99), packed]));
    assert.deepEqual(
      found.map(({ functions }) => functions?.[0].name),
      ["clean", "clean"],
      `version ${version}`,
    );
  }
});

test("a fat binary's cubins are unpacked, and one with only PTX is named", () => {
  for (const name of ["lz4", "zstd"]) {
    const bytes = readFileSync(fixturePath(`binaries/${name}.fatbin`));
    const targets = (options) => objectsOf(bytes, options).map(({ target }) => target);
    assert.deepEqual([targets(), targets({ cpu: "sm_90" })], [["sm_80", "sm_90a"], ["sm_90a"]], name);
  }
  const old = readFileSync(fixturePath("binaries/zstd.fatbin")).fill(61, 44, 45);
  assert.deepEqual(
    objectsOf(old).map(({ unread, target }) => unread ?? target),
    [true, "sm_90a"],
  );
  const found = objectsOf(readFileSync(fixturePath("binaries/ptx.fatbin")));
  assert.deepEqual(
    found.map(({ unread }) => unread),
    [true],
  );
});

test("a file's size is no limit", () => {
  const path = join(cwd, "huge.so");
  const library = join(cwd, "small.so");
  runProgram(toolPath("lld22"), ["-shared", MIXED, "-o", library]);
  const file = openSync(path, "w");
  writeSync(file, readFileSync(library));
  ftruncateSync(file, 5e9);
  closeSync(file);
  assert.deepEqual(Object.keys(byName(overviewOf([path]))).sort(), ["calling", "clean", "heavy", "spilling"]);
});

test("a binary comes through a pipe", () => {
  const input = readFileSync(
    hip(cwd, "two.o", KERNELS.clean, "-c", "--offload-arch=gfx942", "--offload-arch=gfx906"),
  );
  assert.match(runCli([], { input }).stdout, /clean.*\n.*clean/);
});

test("of namesakes in several code objects, the answer is for the one that was ranked worst", () => {
  const withLds = (floats) =>
    `KERNEL(64) k(float *p) { static __attribute__((shared)) float t[${floats}]; t[THREAD] = *p; *p = t[(int)p[1]]; }`;
  const objects = [8192, 64].map((floats) => hip(cwd, `lds-${floats}.o`, withLds(floats), "-c"));
  for (const [i, order] of [objects, objects.toReversed()].entries()) {
    assert.equal(runProgram("ar", ["rc", `namesakes-${i}.a`, ...order], { cwd }).status, 0);
    assert.match(runCli([`namesakes-${i}.a`], { cwd }).stdout.replaceAll(/\s+/g, " "), /32768 bytes of LDS/);
  }
});
