// Variables, inlined calls and private scratch in the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ATTENTION, compileOpenCl } from "../answers/support.js";
import { assertAccessible, cellsOf, LAPTOP, pageTest, unpacked } from "./support.js";

pageTest(
  "Triton's IR names the largest variables and the spilled values",
  async ({ page, pick, tab }) => {
    const largest = page.getByRole("group", { name: "Largest variables" });
    await pick(
      [
        ["attn.amdgcn", ATTENTION.code],
        ["attn.ttir", ATTENTION.ir],
        ["kernels.py", ATTENTION.source],
      ],
      largest,
    );
    assert.match(await largest.innerText(), /^82\sacc, 256x128 f32\s+66\sv, 128x128 f16/);
    await assertAccessible(page, "the source");
    await tab("Spills");
    const [[, , origin]] = await cellsOf(page.getByRole("table", { name: "Spilled values" }));
    assert.match(origin, /^acc · /);
  },
  LAPTOP,
);

pageTest(
  "a line opens into its inlined calls, and a source that is not the one compiled is told",
  async ({ page, pick, click, tab }, t) => {
    const files = {
      "k.cl":
        '#include "lib.h"\nkernel void k(global float4 *p) { f(p + __builtin_amdgcn_workitem_id_x()); }\n',
      "lib.h": "static void f(global float4 *p) {\n  *p = p[1] * p[2];\n}\n",
    };
    const code = readFileSync(compileOpenCl(t, files, "-gline-tables-only"), "utf8");
    const source = page.getByRole("region", { name: "Source" });
    await pick([["k.s", code]], page.getByRole("tab", { name: "Source" }));
    await tab("Source");
    await pick(Object.entries(files), source.getByRole("group", { name: "k.cl" }));
    await click(source.getByRole("button", { name: /kernel void k/ }));
    const [[, , call]] = await cellsOf(page.getByRole("table", { name: "Inlined calls" }));
    assert.match(call, /^lib\.h:2 \*p = p\[1\]/);
    assert.equal(await source.getByRole("alert").count(), 0);
    await pick([["k.cl", files["k.cl"].replace("p +", "p -")]], source.getByText(/checksum differs/));
  },
  LAPTOP,
);

pageTest(
  "scratch that is no spill is listed by line",
  async ({ page, paste, tab }) => {
    await paste(unpacked("faults/private-array.s"));
    await tab("Source");
    const scratch = await page.getByRole("region", { name: /^Scratch/ }).innerText();
    assert.match(
      scratch,
      /private-array\.hip:5\s+1 load, 1 store, in a loop; an index is known only at run time/,
    );
  },
  LAPTOP,
);
