import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse } from "../support/nextuse.js";

const named = (name) => `---\nname: ${name}\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n`;
const demangled = (name) => nextuse.report(named(name)).functions[0].demangled;
const GEMM = "_Z4gemmILi4ELi4ELi256EEvPKDv4_DF16_S2_PDv16_fii";

test("a C++ symbol is demangled beside its name", () => {
  const [{ name, demangled, verdict }] = nextuse.report(named("_Z5scalePfi")).functions;
  assert.deepEqual([name, demangled, verdict.demangled], ["_Z5scalePfi", "scale(float*, int)", demangled]);
});

test("the 16-bit floats of kernels are understood", () => {
  assert.match(demangled(GEMM), /^void gemm<4, 4, 256>\(_Float16 vector\[4\] const\*, _Float16 vector/);
  assert.match(demangled("_Z1fPDF16bS_"), /^f\((__bf16|std::bfloat16_t)\*, \1\*\)$/);
  assert.equal(demangled("_Z5DF16_v"), "DF16_()");
});

test("other names have none", () => {
  for (const name of ["attn", "i", "_Z", "_Z9short"]) assert.equal(demangled(name), undefined);
});

test("a symbol that is too deep, or too long when spelled out, only goes without", () => {
  // Each parameter is a pair of the one before.
  const doubling = Array.from({ length: 34 }, (_, i) => `S${i.toString(36).toUpperCase()}_`);
  const huge = `_Z1f1pIiiE${doubling.map((last) => `S_I${last}${last}E`).join("")}`;
  for (const name of [huge, `_Z1f${"P".repeat(16_000)}i`]) {
    assert.equal(demangled(name), undefined);
    assert.equal(demangled("_Z1fv"), "f()");
  }
});

test("a function can be chosen by the name that the source gives it", () => {
  const text = named("_Z5scalePfi") + named(GEMM);
  const chosen = (name) => nextuse.report(text, { function: name }).functions.map(({ name }) => name);
  assert.deepEqual(
    [chosen("scale"), chosen("gemm<4, 4, 256>"), chosen("sca")],
    [["_Z5scalePfi"], [GEMM], []],
  );
});
