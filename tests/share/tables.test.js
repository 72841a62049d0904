// Sharing what has many files: a folder, or a binary for several targets.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { decodeFragment } from "../../wasm/api/permalink.js";
import { hip, KERNELS, TRITON, tritonEntry } from "../kernels/support.js";
import { cellsOf, eventually } from "../page/support.js";
import { runCli, temporaryFolder } from "../support/nextuse.js";
import { serve } from "../support/serve.js";
import { browserTest, copied, open, pageState, share, stateOf } from "./support.js";

const TARGETS = ["gfx1100", "gfx942"];
const rowsOf = async (scope, count) => {
  const table = scope.getByRole("table", { name: "Kernels" });
  await eventually(async () => assert.equal((await cellsOf(table)).length, count));
  return cellsOf(table);
};
const twoTargets = (t) =>
  hip(temporaryFolder(t), "k.o", KERNELS.clean, "-c", ...TARGETS.map((target) => `--offload-arch=${target}`));

browserTest("an element and an iframe show a folder's whole table", async ({ t, page, site, host }) => {
  const folder = join(temporaryFolder(t), "cache");
  for (const [i, name] of ["A", "B", "C"].entries())
    tritonEntry(join(folder, name), { num_stages: i + 1, shared: 16384 * (i + 1) });
  await open(page, site);
  await page.locator("input[webkitdirectory]").first().setInputFiles(folder);
  const rows = await rowsOf(page, 3);
  await share(page);
  await page.goto(
    host("/docs.html", `<!doctype html>${await copied(page, "Element")}${await copied(page, "Iframe")}`),
  );
  for (const scope of [page, page.frameLocator("iframe")]) assert.deepEqual(await rowsOf(scope, 3), rows);

  await page.getByRole("table", { name: "Kernels" }).locator("tbody tr").last().click();
  await page.getByRole("region", { name: "Verdict" }).getByRole("heading").first().waitFor();
  const state = await page.locator("next-use").evaluate(({ session }) => session.state);
  assert.deepEqual(
    [state.lds, state.launch.lds],
    [null, JSON.parse(state.files[state.file.replace(/\..*/, ".json")]).shared],
  );
});

browserTest(
  "the HTML of a binary for several targets opens at the table of them all",
  async ({ t, page }) => {
    const path = join(temporaryFolder(t), "k.html");
    writeFileSync(path, runCli(["--format", "html", twoTargets(t)]).stdout);
    await page.goto(pathToFileURL(path).href);
    const cells = (await rowsOf(page, 2)).flat();
    for (const target of TARGETS) assert.ok(cells.includes(target), target);
  },
);

browserTest("such a binary is served, whole or for one target", async ({ t, page }) => {
  const path = twoTargets(t);
  for (const [args, targets] of [
    [[], /^gfx(1100|942)$/],
    ...TARGETS.map((cpu) => [["--cpu", cpu], new RegExp(cpu)]),
  ]) {
    await page.goto((await serve(t, [...args, path])).href);
    await eventually(async () =>
      assert.match(
        await page.locator("nextuse-workbench").evaluate(({ session }) => session.judging.value.cpu),
        targets,
      ),
    );
    assert.equal((await pageState(page)).cpu, null);
  }
});

test("--cpu chooses the target that goes into a link, and is no what-if", (t) => {
  const { mir, cpu, files } = stateOf(runCli(["link", "--cpu", "gfx942", twoTargets(t)]).stdout);
  assert.deepEqual(
    [mir.includes("gfx942"), mir.includes("gfx1100"), cpu, files],
    [true, false, undefined, undefined],
  );
});

test("a served kernel of Triton's has its own settings", async (t) => {
  const { choices } = decodeFragment((await serve(t, [join(TRITON, "matmul.amdgcn.gz")])).hash);
  assert.equal(choices.launch.language, "triton");
});
