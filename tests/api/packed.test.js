// Gzipped input is read, and other archives are named.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { fixturePath, nextuse, readFixture, runCli, runProgram } from "../support/nextuse.js";

const CLEAN = readFixture("pasted/clean.mir");
const PACKED = gzipSync(CLEAN);

test("a gzipped text gives the result of the plain one", () => {
  const appended = Buffer.concat([gzipSync(CLEAN.slice(0, 200)), gzipSync(CLEAN.slice(200))]);
  for (const bytes of [PACKED, appended, gzipSync(Buffer.from(`\ufeff${CLEAN}`, "utf16le"))])
    assert.deepEqual(nextuse.report(bytes), nextuse.report(CLEAN));
  assert.equal(runCli([], { input: PACKED }).stdout, nextuse.format(CLEAN, "summary"));
});

test("a gzip file that is cut off or has any bit changed gives that result or an error", () => {
  const whole = nextuse.report(CLEAN);
  // The first three bytes say that it is gzip.
  for (let at = 3; at < PACKED.length; at++) {
    const changed = Buffer.from(PACKED);
    changed[at] ^= 1 << (at % 8);
    for (const bytes of [PACKED.subarray(0, at), changed]) {
      const report = nextuse.report(bytes);
      if (report.functions.length > 0) assert.deepEqual(report, whole);
      else assert.match(report.diagnostics[0].message, /cut off or damaged/);
    }
  }
});

test("other archives are named, with the command that unpacks them", () => {
  const tar = runProgram("tar", ["-cf", "-", "clean.mir"], {
    cwd: fixturePath("pasted"),
    encoding: "buffer",
  }).stdout;
  const start = (hex) => Buffer.from(`${hex}00000000`, "hex");
  for (const [bytes, name, program] of [
    [zipSync({ "a.mir": Buffer.from(CLEAN) }, { level: 0 }), "zip", "unzip"],
    [tar, "tar", "tar"],
    [gzipSync(tar), "tar", "tar"],
    [start("fd377a585a00"), "xz", "xz"],
    [start("28b52ffd"), "zstd", "zstd"],
    [start("425a6839314159265359"), "bzip2", "bzip2"],
  ]) {
    const { functions, diagnostics } = nextuse.report(bytes);
    assert.deepEqual([functions, diagnostics.length], [[], 1]);
    assert.match(diagnostics[0].message, new RegExp(`this is .*\\b${name}\\b`));
    assert.throws(() => nextuse.format(bytes, "table"), { kind: "input", diagnostics });
    const { status, stderr } = runCli([], { input: bytes });
    assert.deepEqual([status, stderr.split("\n")[1].trim().split(" ")[0]], [1, program]);
  }
});
