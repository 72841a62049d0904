// A binary that is cut off or damaged gets an error, and loses no more than what is damaged.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import fc from "fast-check";
import { fixturePath, nextuse, runCli, runProgram, temporaryFolder } from "../support/nextuse.js";
import { compressedBundle, hip, KERNELS, save } from "./support.js";

const cwd = temporaryFolder({ after });
const TWO = ["--offload-arch=gfx906", "--offload-arch=gfx942", "-c"];
const built = (name, ...flags) => readFileSync(hip(cwd, name, KERNELS.clean, ...TWO, ...flags));
const OBJECT = built("plain.o");
const PACKED = built("packed.o", "--offload-compress");
const BUNDLE = built("bundle.hipfb", "--cuda-device-only");
runProgram("ar", ["rc", "both.a", "plain.o", "packed.o"], { cwd });
const ARCHIVE = readFileSync(join(cwd, "both.a"));
const FAT = ["lz4", "zstd"].map((name) => readFileSync(fixturePath(`binaries/${name}.fatbin`)));
const SAMPLES = [OBJECT, PACKED, BUNDLE, ARCHIVE, compressedBundle(BUNDLE, 2), ...FAT];

function read(bytes) {
  const { functions, diagnostics } = nextuse.binary(bytes).overview();
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return {
    cpus: functions.map(({ cpu }) => cpu).sort(),
    errors,
    isUnread: diagnostics.some((item) => item.unread),
  };
}

/** A copy, with these bytes at that offset. */
const patched = (bytes, at, ...values) =>
  Buffer.from(bytes).fill(Buffer.from(values), at, at + values.length);
const FIRST_ELF = BUNDLE.indexOf("\x7fELF");

test("the sound code object beside a damaged one is listed", () => {
  const damaged = {
    signature: patched(BUNDLE, FIRST_ELF, 0),
    "table of sections": patched(BUNDLE, FIRST_ELF + 40, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff),
    "count of sections": patched(BUNDLE, FIRST_ELF + 60, 0xff, 0xfe),
    "count of kernels": patched(BUNDLE, BUNDLE.indexOf("amdhsa.kernels") + 14, 0xdd, 0xff, 0xff, 0xff, 0xff),
    "size in the bundle": patched(BUNDLE, BUNDLE.indexOf("hipv4") - 16, 0xff, 0xff, 0xff, 0xff, 0xff),
  };
  for (const [what, bytes] of Object.entries(damaged)) {
    const { cpus, errors } = read(bytes);
    assert.ok(cpus.includes("gfx942") && errors.length > 0, what);
  }
  const { status, stdout, stderr } = runCli([save(join(cwd, "damaged.hipfb"), damaged.signature)]);
  assert.deepEqual([status, /fits .*clean/.test(stdout), /error: .*gfx906/.test(stderr)], [1, true, true]);
});

test("a bundle whose signature is damaged is missed aloud", () => {
  const { cpus, errors } = read(patched(ARCHIVE, ARCHIVE.indexOf("CCOB"), 0x58));
  assert.deepEqual([cpus, errors.length], [["gfx906", "gfx942"], 1]);
});

test("a bundle that unpacks beyond the limit, or beyond what it states, is refused", () => {
  const beyond = compressedBundle(BUNDLE, 3);
  beyond.writeBigUInt64LE(2n ** 40n, 16);
  assert.match(read(beyond).errors[0].message, /limit of 500 MB/);
  const understated = compressedBundle(Buffer.concat([BUNDLE, Buffer.alloc(2e7)]), 2);
  understated.writeUInt32LE(BUNDLE.length, 12);
  const zstd = Buffer.from(PACKED);
  zstd.writeUInt32LE(99, PACKED.indexOf("CCOB") + 16);
  for (const bytes of [understated, zstd])
    assert.deepEqual([read(bytes).cpus, read(bytes).errors.length], [[], 1]);
});

test("a program that only mentions the signatures is not damaged", () => {
  const source =
    'const char *names[] = {"__CLANG_OFFLOAD_BUNDLE__", "CCOB", "\\177ELF\\2\\1\\1", ".hip_fatbin"};';
  const bytes = readFileSync(hip(cwd, "host.o", source, "--cuda-host-only", "-c"));
  assert.deepEqual([...nextuse.binary(bytes).codeObjects()], []);
});

const WHOLE = new Map(SAMPLES.map((bytes) => [bytes, read(bytes)]));
const sample = fc.constantFrom(...SAMPLES);
const share = fc.integer({ min: 0, max: 99_999 }).map((number) => number / 1e5);
const RUNS = { seed: 25, numRuns: Number(process.env.MUTATIONS ?? 1500) };

test("no cut loses a kernel without an error", () => {
  for (const { cpus, errors } of WHOLE.values()) assert.ok(cpus.length >= 2 && errors.length === 0);
  fc.assert(
    fc.property(sample, share, (bytes, kept) => {
      const length = Math.floor(bytes.length * kept);
      // An archive that ends with a member is whole, for all that it shows.
      fc.pre(bytes !== ARCHIVE || !ARCHIVE.toString("latin1", length, length + 9).includes("packed.o"));
      const { cpus, errors } = read(bytes.subarray(0, length));
      return errors.length > 0 || cpus.length === WHOLE.get(bytes).cpus.length;
    }),
    RUNS,
  );
});

test("changed bytes get an answer or an error", () => {
  // Headers are a small part of a file, and follow its zeros.
  const places = new Map(
    SAMPLES.map((bytes) => [bytes, [...bytes.keys()].filter((at) => bytes[at] || bytes[at - 3])]),
  );
  const change = fc.tuple(share, fc.oneof(fc.constantFrom(0, 0x7f, 0xff), fc.nat(255)));
  fc.assert(
    fc.property(sample, fc.array(change, { minLength: 1, maxLength: 4 }), (bytes, changes) => {
      const copy = Buffer.from(bytes);
      for (const [where, value] of changes)
        copy[places.get(bytes)[Math.floor(where * places.get(bytes).length)]] = value;
      const { cpus, errors } = read(copy);
      return cpus.length > 0 || errors.length > 0;
    }),
    RUNS,
  );
});
