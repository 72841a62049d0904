// The selection stays in sight in every view, and each label belongs to what it stands beside.
import assert from "node:assert/strict";
import { diamonds, wide } from "../support/shapes.js";
import { settled } from "./browser.js";
import { eventually, example, hoistingLog, inSight, PHONE, pageTest } from "./support.js";

pageTest(
  "the matrix keeps the selected register's column as the rows move",
  async ({ grid, inspector, button, choose, click, press }) => {
    await choose("Examples and drafts", "kernel");
    await click(inspector.getByRole("button", { name: "%72", exact: true }));
    await click(button("Matrix"));
    const heading = grid.getByRole("columnheader", { name: "%72" });
    await grid.focus();
    for (const key of ["ArrowDown", "PageDown", "End", "Home"]) {
      await press(key);
      assert.ok(await inSight(heading), key);
    }
    await click(button(/VGPR peak/));
    await click(inspector.getByRole("button", { name: /^line/ }).first());
    assert.ok(await inSight(heading), "after following its def");
  },
);

pageTest("the selected row is back after a syntax error is mended", async (parts) => {
  const { page, grid, editor, selectedRow, paste, press, click } = parts;
  await paste(diamonds(50));
  await grid.focus();
  await press("End");
  await click(editor.locator(".selected-line"));
  await press("End");
  await page.keyboard.type(" (");
  await grid.locator("[data-row]").first().waitFor({ state: "detached" });
  await press("Backspace");
  await eventually(async () => assert.ok(await inSight(selectedRow)));
});

pageTest("every view opens at the peak", async ({ grid, graph, editor, inspector, paste }) => {
  await paste(wide(200));
  const line = /peak, line (\d+)/.exec(await inspector.innerText())[1];
  const current = grid.locator("[aria-current=true]");
  assert.ok(await inSight(current));
  assert.equal(await current.locator(".pressure").innerText(), "200", "the row shows the peak's own figure");
  assert.ok(Number(line) > 200);
  assert.match(await graph.textContent(), /loop depth 0/);
  assert.ok(await editor.isVisible());
});

for (const [where, options] of [
  ["a wide window", {}],
  ["a phone", PHONE],
]) {
  pageTest(
    `in ${where}, the table shows a selected value from behind its count, and Right reaches each`,
    async ({ page, grid, paste, press }) => {
      await paste(wide(30));
      await grid.focus();
      await press("ArrowDown");
      const chosen = grid.locator("[aria-selected=true] .item.chosen");
      const seen = new Set();
      for (let i = 0; i < 30; i++) {
        await page.keyboard.press("ArrowRight");
        await settled(page);
        assert.ok(await inSight(chosen), `value ${i}`);
        seen.add(await chosen.getAttribute("data-register"));
      }
      assert.equal(seen.size, 30);
    },
    options,
  );
}

pageTest(
  "in a low window, the explanation covers no value of the list",
  async ({ inspector, choose, click, press }) => {
    await choose("Examples and drafts", "kernel");
    const names = inspector.getByRole("table", { name: "Live registers" }).locator("button.name");
    await click(names.last());
    assert.ok(await inSight(names.last()));
    assert.ok(await inSight(inspector.getByRole("button", { name: "Deselect the register" })));
    for (let i = 0; i < 12; i++) {
      await press("Shift+Tab");
      assert.ok(await inSight(inspector.locator(":focus")), `${i + 1} back`);
    }
  },
  { viewport: { width: 1366, height: 600 } },
);

pageTest("a peak's words lead to its row", async ({ chart, inspector, choose, click }) => {
  await choose("Examples and drafts", "kernel");
  for (const name of ["SGPR", "VGPR"]) {
    const label = chart.getByRole("button", { name: `${name} peak` });
    const { width } = await label.boundingBox();
    await click(label, { position: { x: width - 4, y: 8 } });
    assert.match(await inspector.innerText(), new RegExp(`^${name} peak, line`));
  }
});

pageTest("a jump's mark and label lead to its pass", async ({ page, list, paste, tab, click }) => {
  const log = hoistingLog({ before: 60, after: 60 });
  for (const part of ["circle", "text"]) {
    await paste(`${log}\n; ${part}\n`);
    await tab("Passes");
    await click(page.getByRole("img", { name: "VGPR peak by pass" }).locator(part).first());
    assert.match(await list("Pass").locator(":checked").innerText(), /^61\. .*hoist/);
    await list("Pass").selectOption({ index: 0 });
  }
});

pageTest(
  "on a phone, a tap on a peak brings its values on screen",
  async ({ page, inspector, button }) => {
    await button(/VGPR peak/).tap();
    await settled(page);
    assert.ok(await inSight(inspector.locator("button.name").first()));
  },
  PHONE,
);

pageTest("the chart labels each line level with it, beside the curve", async ({ chart, paste }) => {
  await paste(`# RUN: llc -mtriple=amdgcn -mcpu=gfx90a\n${wide(520)}`);
  await chart
    .getByText("≤ 512: 1 wave", { exact: true })
    .or(chart.getByText("≤ 256: 2 waves"))
    .first()
    .waitFor();
  const boxes = (selector) =>
    chart.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const [labels, lines, [curve]] = await Promise.all([".threshold-label", ".threshold", ".area"].map(boxes));
  assert.equal(labels.length, lines.length);
  labels.forEach(({ top, bottom, right }, i) => {
    assert.ok(top < lines[i].top && lines[i].bottom < bottom && right <= curve.left);
  });
  assert.doesNotMatch(await chart.textContent(), /\b1 waves/);
});

pageTest("the chart names a loop by its header", async ({ chart, choose }) => {
  await choose("Examples and drafts", "kernel");
  const loop = await chart.getByText("↻").boundingBox();
  assert.equal(await chart.getByText("↻").textContent(), "bb.3 ↻");
  for (const name of ["bb.0", "bb.1", "bb.2"])
    for (const label of await chart.getByText(name, { exact: true }).all()) {
      const { x, width } = await label.boundingBox();
      assert.ok(x + width < loop.x, name);
    }
});

pageTest("the filter and Go to take names as the text spells them", async (parts) => {
  const { page, grid, graph, selectedRow, paste, fill, press } = parts;
  await paste(example("loop.mir").replaceAll("vreg_64", "vreg_64_align2"));
  const listed = async (filter) => {
    await fill(page.getByRole("searchbox", { name: "Filter registers" }), filter);
    return [...new Set(await grid.locator(".item > :first-child").allTextContents())].sort();
  };
  const wideOnes = await listed("vreg_64_align2");
  assert.ok(wideOnes.includes("%out"));
  assert.deepEqual(await listed("vreg_64"), wideOnes);
  assert.deepEqual(await listed("vreg_6"), []);
  for (const spelling of ["%out.sub0", "%out:vreg_64_align2"])
    assert.deepEqual(await listed(spelling), ["%out"]);
  for (const [spelling, name] of [
    ["bb.3:", "bb.3"],
    ["%bb.1,", "bb.1"],
    ["bb.4 (%ir-block.7):", "bb.4"],
  ]) {
    await fill(graph.getByRole("searchbox", { name: "Go to block" }), spelling);
    await press("Enter");
    assert.ok((await selectedRow.textContent()).trim().startsWith(name), spelling);
  }
});

pageTest("what is no budget takes the old plan away, and says why", async ({ page, grid, tab, fill }) => {
  await tab("Budget");
  const field = page.getByRole("spinbutton", { name: "VGPR budget" });
  const panel = page.getByRole("region", { name: "Budget" });
  for (const text of ["0", "-3", "2.5"]) {
    await fill(field, "6");
    assert.ok(await grid.locator(".spills").count());
    await fill(field, text);
    assert.equal(await grid.locator(".spills").count(), 0);
    assert.match(await panel.getByRole("alert").innerText(), /whole number from 1/);
    assert.equal(await field.inputValue(), text);
  }
});
