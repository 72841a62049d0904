import assert from "node:assert/strict";
import { assertAccessible, PHONE, pageTest } from "./support.js";

for (const colorScheme of ["light", "dark"]) {
  pageTest(
    `axe finds no violation in the ${colorScheme} theme`,
    async ({ page, inspector, button, click, choose, tab, fill, paste }) => {
      await click(button("VGPR peak 9"));
      await click(inspector.getByRole("button", { name: "%limit" }));
      await assertAccessible(page, "inspector");
      await click(button("Matrix"));
      await tab("Budget");
      await fill(page.getByRole("spinbutton", { name: "VGPR budget" }), "6");
      await assertAccessible(page, "matrix and budget");
      await choose("Examples and drafts", "passes");
      await assertAccessible(page, "passes");
      await choose("Examples and drafts", "stencil");
      await click(page.getByRole("button", { name: "v[i] += w" }));
      await assertAccessible(page, "verdict, bands and source");
      await click(button("See the spills"));
      await click(button("Try it"));
      await assertAccessible(page, "a what-if and a spilled value's life");
      await tab("Inspector");
      await assertAccessible(page, "groups");
      await tab("Budget");
      await assertAccessible(page, "occupancy");
      await paste("int main() { return 0; }");
      await assertAccessible(page, "advice");
      await click(button("Keyboard shortcuts"));
      await assertAccessible(page, "help");
    },
    { colorScheme },
  );
}

pageTest("the keyboard alone reaches the answer", async ({ page, graph, inspector, selectedRow, press }) => {
  await press("p");
  assert.match(await inspector.innerText(), /VGPR peak, line 28/);
  for (const key of ["t", "ArrowDown", "ArrowRight"]) await press(key);
  assert.match(await selectedRow.textContent(), /V_MUL_LO_U32_e64/);
  assert.match(await inspector.getByRole("region", { name: "Why this distance" }).innerText(), /^%out/);
  await press("Enter");
  assert.equal(await inspector.getByRole("button", { name: "sub1" }).count(), 1);
  for (const key of ["g", "ArrowDown"]) await press(key);
  assert.match(await graph.textContent(), /bb\.3, loop depth 1, leads to bb\.1, bb\.4/);
  for (const key of ["c", "End"]) await press(key);
  assert.match(await selectedRow.textContent(), /S_ENDPGM/);
  for (const key of ["e", "Tab", "?"]) await press(key);
  assert.match(await page.getByRole("dialog", { name: "Keyboard shortcuts" }).innerText(), /Go to the peak/);
});

pageTest("the theme can be chosen, and is remembered", async ({ page, grid, button, click }) => {
  const colour = () => grid.evaluate((element) => getComputedStyle(element).color);
  const light = await colour();
  await click(button("Theme: system"));
  const dark = await colour();
  assert.notEqual(dark, light);
  await page.reload();
  assert.equal(await colour(), dark);
});

pageTest(
  "on a phone, every view fits the width and answers to touch",
  async ({ page, verdict, grid, graph, chart, inspector, button }) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    for (const view of [verdict, grid, graph, chart, inspector]) {
      const { width, height } = await view.boundingBox();
      assert.ok(width > 340 && width <= 375 && height > 150);
    }
    const furthest = await grid.getByRole("columnheader", { name: "Furthest" }).boundingBox();
    assert.ok(furthest.x + furthest.width <= 375, "the furthest register needs no sideways scroll");
    await button("SGPR peak 1").tap();
    await inspector.getByText("SGPR peak").waitFor();
    await assertAccessible(page, "phone");
  },
  PHONE,
);
