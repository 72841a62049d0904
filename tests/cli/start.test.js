// What the build saves to start the command line sooner must never be needed, nor be run when it does not fit.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fixturePath, ROOT, runCli, runProgram, temporaryFolder } from "../support/nextuse.js";

const INPUT = fixturePath("assembly/calls.s");
const EXPECTED = runCli([INPUT]).stdout;
/** A custom section of WebAssembly, named "x" and empty. */
const EMPTY_SECTION = Buffer.from("\0\x02\x01x");

function flipMiddleByte(path) {
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(path, bytes);
}

const CASES = {
  "as built": { isUsed: true },
  "without bytecode": { isUsed: true, change: (wasm) => rmSync(join(wasm, "cli/nextuse.bytecode")) },
  "without machine code": { change: (wasm) => rmSync(join(wasm, "cli/nextuse.code")) },
  "with machine code cut off": { change: (wasm) => truncateSync(join(wasm, "cli/nextuse.code"), 100_000) },
  "with damaged machine code": { change: (wasm) => flipMiddleByte(join(wasm, "cli/nextuse.code")) },
  "with a newer module": { change: (wasm) => appendFileSync(join(wasm, "api/nextuse.wasm"), EMPTY_SECTION) },
  "under other flags of V8": { flags: ["--no-wasm-stack-checks"] },
};

for (const [name, { isUsed = false, change, flags = [] }] of Object.entries(CASES))
  test(`${name}, the answer is the same, and saved machine code is ${isUsed ? "" : "not "}used`, (t) => {
    const wasm = join(temporaryFolder(t), "wasm");
    cpSync(join(ROOT, "wasm"), wasm, { recursive: true });
    writeFileSync(join(wasm, "package.json"), '{ "type": "module" }');
    change?.(wasm);
    const node = (...args) => runProgram(process.execPath, [...flags, ...args]);

    const { status, stdout } = node(join(wasm, "cli/nextuse.cjs"), INPUT);
    assert.equal(status, 0);
    assert.equal(stdout, EXPECTED);
    const address = pathToFileURL(join(wasm, "cli/machine-code.js"));
    const asked = node("-e", `import("${address}").then((it) => console.log(String(!!it.savedModule())))`);
    assert.equal(asked.stdout, `${isUsed}\n`);
  });
