// sources/ has what fixtures/kernels/attention-spills was compiled from.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { save } from "../kernels/support.js";
import { fixturePath, nextuse, ROOT, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";

const sourcePath = (name) => join(ROOT, "tests/answers/sources", name);
const unzipped = (path) => gunzipSync(readFileSync(path)).toString();

export const ATTENTION = {
  code: unzipped(fixturePath("kernels/attention-spills/attn.amdgcn.gz")),
  source: unzipped(sourcePath("kernels.py.gz")),
  ir: unzipped(sourcePath("attn.ttir.gz")),
};

/** Saves the files, and compiles the first as OpenCL. Gives the path of the output. */
export function compileOpenCl(t, files, ...flags) {
  const cwd = temporaryFolder(t);
  for (const [name, text] of Object.entries(files)) save(join(cwd, name), text);
  const usual = ["-x", "cl", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-nogpulib", "-O3", "-S"];
  const args = [...usual, ...flags, "-o", "out.s", Object.keys(files)[0]];
  const { status, stderr } = runProgram(toolPath("clang22"), args, { cwd });
  assert.equal(status, 0, stderr);
  return join(cwd, "out.s");
}

export function opened(t, code, attachments) {
  const analysis = nextuse.open(code);
  t.after(() => analysis.close());
  analysis.attach(attachments);
  return analysis;
}
