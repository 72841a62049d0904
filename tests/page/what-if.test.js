// A what-if is a forecast beside what was compiled, and never takes its place.
import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";
import { example, hasFocus, LAPTOP, pageTest, unpacked } from "./support.js";

const LIBRARY = unpacked("kernels/library-gfx942-clang22/final.s.gz");
const TABS = ["Inspector", "Source", "Spills", "Budget", "Compare"];

pageTest(
  "under a what-if every pane still shows what was compiled",
  async ({ page, verdict, chart, grid, graph, button, list, pick, paste, choose, click, fill, tab }) => {
    const compiled = nextuse.open(LIBRARY).function("stencil_nobounds");
    await paste(LIBRARY);
    await choose("Function", String(compiled.index));
    await click(button("Instructions"));
    await click(button("Compare"));
    await pick([["same.s", LIBRARY]], page.getByRole("group", { name: "Verdicts" }), "Second file");
    await tab("Budget");
    await fill(page.getByRole("spinbutton", { name: "SGPR budget" }), "100");
    const kernels = page.getByRole("table", { name: "Kernels" });
    const readPanes = async () => {
      const panes = {
        headline: await verdict.locator(".head").innerText(),
        claims: await verdict.locator(".claims").innerText(),
        tone: await verdict.getAttribute("class"),
        limit: await chart.locator(".limit-label").textContent(),
        ticks: await chart
          .locator(".moves")
          .first()
          .getAttribute("d")
          .then((path) => path.split("M").length),
        row: await grid.locator("[aria-current=true] .pressure").allInnerTexts(),
        blocks: await graph.locator(".spilling").evaluateAll((all) => all.map(({ title }) => title)),
        function: await list("Function").locator(":checked").innerText(),
      };
      for (const name of TABS) {
        await tab(name);
        panes[name] = await page.getByRole("tabpanel").ariaSnapshot();
      }
      await click(button(/^10 kernels/));
      panes.kernels = await kernels.innerText();
      await click(button(/^10 kernels/));
      return panes;
    };
    const before = await readPanes();
    assert.ok(before.blocks.length > 0 && before.tone.includes("spills"));

    for (const name of TABS) assert.match(before[name], /\d/, name);

    await click(button("What if…"));
    await fill(verdict.getByRole("spinbutton", { name: "Workgroup" }), "256");
    const { cap, outcome, headline } = compiled.verdict({ workgroup: 256 });
    assert.equal(outcome, "fits");
    assert.match(
      await verdict.getByRole("status", { name: "Forecast" }).innerText(),
      new RegExp(`^Forecast, not compiled: ${headline}.*limit ${cap}`, "s"),
    );
    assert.match(await chart.locator(".forecast-label").textContent(), new RegExp(`what if ${cap}$`));
    assert.deepEqual(await readPanes(), before);
  },
  LAPTOP,
);

pageTest("a setting that is refused says why, and can be taken back", async (parts) => {
  const { page, verdict, chart, button, paste, click, press, choose } = parts;
  const field = verdict.getByRole("spinbutton", { name: "Workgroup" });
  await paste(example("stencil.s"));
  await button("Try it").first().focus();
  await press("Enter");
  assert.ok(await hasFocus(field), "the focus goes to what was changed");
  assert.equal(await chart.locator(".forecast").count(), 1);

  await field.selectText();
  await page.keyboard.type("-200");
  await verdict.getByRole("alert").waitFor();
  assert.equal(await field.inputValue(), "-200");
  await click(verdict.getByRole("button", { name: "Clear" }));
  assert.deepEqual([await field.inputValue(), await verdict.getByRole("alert").count()], ["", 0]);

  await choose("Target", "gfx90a");
  await click(button("Reset"));
  assert.equal(await verdict.getByRole("status").count(), 0);
  await click(button("What if…"));
  await field.fill("2048");
  await verdict.getByRole("alert").waitFor();
  assert.match(await verdict.getByRole("heading").innerText(), /^Spills/);
  await paste(LIBRARY);
  assert.equal(await verdict.getByRole("alert").count(), 0, "the error stays with its file");
});

pageTest(
  "an NVIDIA kernel has its own words and settings",
  async ({ page, verdict, chart, button, choose, click, fill, tab }) => {
    await choose("Examples and drafts", "ring");
    await click(button("What if…"));
    await fill(verdict.getByRole("spinbutton").nth(1), "32");
    assert.equal(await chart.locator(".forecast-label").textContent(), "what if 32");
    assert.match(await verdict.innerText(), /limit 64.*warps\/SM/s);
    await tab("Spills");
    assert.equal(await page.getByRole("table", { name: "Spills to local memory" }).count(), 1);
    for (const name of ["Source", "Spills", "Budget", "Inspector"]) {
      await tab(name);
      const amds = page
        .getByText(/\b(waves?|SIMD|LDS|workgroup|scratch|[VSA]GPRs?)\b/i)
        .filter({ visible: true });
      assert.deepEqual(await amds.allInnerTexts(), [], name);
    }
  },
);
