// The panels for budgets, occupancy, passes and source lines.
import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";
import { wide } from "../support/shapes.js";
import { settled } from "./browser.js";
import { cellsOf, eventually, example, HOISTED, hoistingLog, IN_TURN, pageTest, ROOMY } from "./support.js";

const LOOP = example("loop.mir");
const spillsOf = (model, vgpr) => nextuse.report(LOOP, { model, budget: { vgpr } }).functions[0].spills;

pageTest("a budget is dragged, stepped or typed", async ({ page, chart, fill, press }) => {
  const line = chart.getByRole("slider", { name: "VGPR budget" });
  const field = page.getByRole("spinbutton", { name: "VGPR budget" });
  const { x, y, height } = await line.getByText("budget").boundingBox();
  await page.mouse.move(x + 10, y + height / 2);
  await page.mouse.down();
  // The strip goes from 0 at its label to 9 at the line, so a third of the way down is 6.
  const foot = await chart.getByText("VGPR", { exact: true }).boundingBox();
  await page.mouse.move(x + 10, y + height / 2 + (foot.y + foot.height - y - height / 2) / 3, { steps: 3 });
  await page.mouse.up();
  await settled(page);
  assert.equal(await field.inputValue(), "6");
  await press("ArrowUp");
  assert.equal(await field.inputValue(), "7");
  await fill(field, "1");
  assert.equal(await line.getAttribute("aria-valuenow"), "1");
  assert.match(await page.getByRole("region", { name: "Budget" }).getByRole("alert").innerText(), /line \d+/);
  await line.press("Delete");
  await eventually(async () => assert.equal(await field.inputValue(), ""));
});

pageTest(
  "spills and reloads show at their rows, with what each model would cost",
  async ({ page, grid, tab, fill }) => {
    await tab("Budget");
    await fill(page.getByRole("spinbutton", { name: "VGPR budget" }), "6");
    const panel = page.getByRole("region", { name: "Budget" });
    const spills = spillsOf("graphics", 6);
    assert.match(await panel.innerText(), /no prediction of the compiler's allocator[\s\S]*peak 9 → 6/);
    const listed = await cellsOf(panel.getByRole("table", { name: "Spills and reloads" }));
    assert.deepEqual(
      listed.map(([line, kind, register, , depth]) => [Number(line), kind.slice(2), register, Number(depth)]),
      spills.map(({ line, kind, register, loopDepth }) => [
        line,
        kind === "spill" ? "store" : kind,
        register,
        loopDepth,
      ]),
    );
    for (const { row, kind, register } of spills)
      assert.ok(
        (await grid.locator(`[data-row="${row}"] .spills`).textContent()).includes(
          `${kind === "spill" ? "↓" : "↑"}${register}`,
        ),
      );
    const costs = ["graphics", "compute", "exact"].map((model) => [
      model,
      ...["spill", "reload"].map((kind) =>
        String(spillsOf(model, 6).reduce((sum, spill) => sum + (spill.kind === kind ? spill.weight : 0), 0)),
      ),
    ]);
    await eventually(async () =>
      assert.deepEqual(
        (await cellsOf(panel.getByRole("table", { name: "by model" }))).map((cells) => cells.slice(0, 3)),
        costs,
      ),
    );
  },
  ROOMY,
);

pageTest(
  "occupancy follows the target, and names the next step",
  async ({ page, verdict, chart, button, paste, tab, choose, click }) => {
    await paste(wide(70));
    await tab("Budget");
    await click(button("What if…"));
    await choose("Target", "gfx900");
    const panel = page.getByRole("region", { name: "Occupancy" });
    assert.match(await verdict.innerText(), /occupancy 3 waves/);
    assert.match(await panel.innerText(), /6 VGPRs fewer gives 4 waves/);
    assert.equal(await chart.getByText("≤ 64: 4 waves").count(), 1);
    await click(button("Try 64 as a budget"));
    assert.match(
      await page.getByRole("region", { name: "Budget" }).innerText(),
      /6 spill stores, 6 reloads[\s\S]*Rematerializable/,
    );
  },
);

pageTest(
  "a log's jump is marked, and its two passes are compared",
  async ({ page, button, paste, tab, click }) => {
    await paste(hoistingLog({ before: 2, after: 0 }));
    await tab("Passes");
    const changes = page.getByRole("table", { name: "Passes that changed a peak" });
    assert.match((await cellsOf(changes))[1].join(" "), /^3\. .*hoist.* ▲\+7 8$/i);
    assert.match(await page.getByRole("img", { name: "VGPR peak by pass" }).textContent(), /\+7/);
    assert.match(
      await page.getByRole("region", { name: "Comparison" }).innerText(),
      /VGPRs in registers 1 → 8 \(\+7\)/,
    );
    assert.equal((await cellsOf(page.getByRole("table", { name: "Newly live at the peak" }))).length, 7);
    await click(changes.getByRole("button", { name: "hoist" }));
    assert.equal(await button("VGPR peak 8").count(), 1);
  },
);

pageTest("a second text is compared with the first", async ({ page, paste, click, button, fill }) => {
  await paste(HOISTED);
  await click(button("Compare"));
  const comparison = page.getByRole("region", { name: "Comparison" });
  await fill(page.getByRole("textbox", { name: "Second text" }), "hello");
  assert.match(await comparison.getByRole("alert").innerText(), /MIR/);
  await fill(page.getByRole("textbox", { name: "Second text" }), IN_TURN);
  assert.match(await comparison.innerText(), /VGPRs in registers 8 → 1 \(−7\)/);
  assert.deepEqual(await cellsOf(page.getByRole("table", { name: "Change by block" })), [["bb.0", "8 → 1"]]);
});

pageTest(
  "a bank's peak is ranked by source line, with its total",
  async ({ page, button, choose, click, tab }) => {
    await choose("Examples and drafts", "kernel");
    const panel = page.getByRole("region", { name: "By source line" });
    for (const bank of ["SGPR", "VGPR"]) {
      await click(button(new RegExp(`${bank} peak`)));
      await tab("Source");
      const groups = await panel.locator("[aria-expanded]").allInnerTexts();
      const sizes = groups.map((text) => Number(/\d+$/.exec(text)[0]));
      const total = sizes.reduce((a, b) => a + b);
      assert.equal(await button(`${bank} peak ${total}`).count(), 1);
      assert.equal(await panel.getByRole("heading").innerText(), `${total} ${bank}`);
      const located = sizes.filter((_, i) => groups[i].includes("kernel.cl:"));
      assert.ok(located.length > 0);
      assert.deepEqual(
        located,
        located.toSorted((a, b) => b - a),
      );
    }
  },
);
