// What each kind of user sees first, and that no pane contradicts another or the compiler.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { nextuse } from "../support/nextuse.js";
import { wide } from "../support/shapes.js";
import { cellsOf, example, hasFocus, LAPTOP, pageTest, unpacked } from "./support.js";

const ATTENTION = unpacked("kernels/attention-spills/attn.amdgcn.gz");
const SOURCE = unpacked("kernels/src/kernels.py");
const FILES = [
  ["attn.amdgcn", ATTENTION],
  ["kernels.py", SOURCE],
];
const attention = nextuse.open(ATTENTION).function(0);
const listingOf = (page) => page.getByRole("group", { name: "kernels.py" });
const litLine = async (page) =>
  Number(await listingOf(page).locator("[aria-current=true] .muted").first().innerText());

const boxOf = (path) =>
  path.evaluate((element) => {
    const { y, height } = element.getBBox();
    return { top: y, bottom: y + height };
  });

pageTest(
  "a kernel opens on its verdict, source and chart, and MIR on its distances and graph",
  async ({ page, verdict, chart, grid, graph, editor, button, pick, paste, click }) => {
    const seen = async () =>
      Promise.all([listingOf(page), chart, grid, graph, editor].map((pane) => pane.isVisible()));
    await pick(FILES, listingOf(page));
    assert.deepEqual(await seen(), [true, true, false, false, false]);
    assert.equal(await verdict.getByRole("spinbutton").count(), 0);
    assert.equal(await page.getByRole("group", { name: "On show" }).innerText(), "attn.amdgcn");
    assert.equal(await page.title(), "attn · attn.amdgcn · nextuse");

    await button("Share").click();
    const [summary] = await Promise.all([page.waitForEvent("download"), button("Summary").click()]);
    const largest = SOURCE.split("\n")[attention.fill().lines[0].line - 1].trim();
    assert.ok(readFileSync(await summary.path(), "utf8").includes(largest), "the Summary quotes the source");
    await page.keyboard.press("Escape");

    await page.setViewportSize({ width: 1024, height: 640 });
    await click(button("Instructions"));
    assert.deepEqual(await seen(), [true, true, true, true, true]);
    const curve = await boxOf(chart.locator(".area").first());
    assert.ok(curve.bottom - curve.top > 60, "the chart can be read");
    assert.ok((await verdict.boundingBox()).height < 640 / 4);
    const overhangs = await graph
      .locator(".block .spilling")
      .evaluateAll((all) =>
        all.map(
          (mark) => mark.getBoundingClientRect().right - mark.closest(".block").getBoundingClientRect().right,
        ),
      );
    assert.ok(overhangs.length > 0 && overhangs.every((pixels) => pixels <= 0));

    // The page takes a paste with no editor in view.
    await click(button("Source"));
    await paste(wide(5));
    assert.deepEqual(await seen(), [false, true, true, true, true]);
  },
  LAPTOP,
);

pageTest(
  "every pane gives one figure for pressure, and a budget starts from it",
  async ({ page, verdict, chart, grid, graph, inspector, button, pick, click, tab, fill }) => {
    const { demand, cap, estimate } = attention.verdict();
    await pick(FILES, listingOf(page));
    assert.match(await verdict.innerText(), new RegExp(`pressure ${demand}, limit ${cap}`));
    assert.match(
      await page.getByRole("region", { name: "Source", exact: true }).innerText(),
      new RegExp(`the ${demand} registers`),
    );
    await click(button("Instructions"));
    await tab("Inspector");
    for (const file of ["All", "VGPR"]) {
      await click(page.getByRole("group", { name: "Register file" }).getByRole("button", { name: file }));
      assert.equal(await button(`VGPR peak ${demand}`).count(), 1);
      assert.equal(await grid.locator("[aria-current=true] .pressure").first().innerText(), String(demand));
      assert.equal(await inspector.getByText(`${demand} VGPR`).count(), 2);
      assert.equal(await graph.getByText(new RegExp(`^${demand}\\b`)).count(), 1);
      const [curve, bands] = await Promise.all(
        [chart.locator(".area").first(), chart.locator(".band").last()].map(boxOf),
      );
      assert.equal(Math.round(bands.top), Math.round(curve.top), "the bands add up to the curve");
    }

    await tab("Budget");
    assert.equal(
      await chart.getByRole("slider", { name: "VGPR budget" }).getAttribute("aria-valuenow"),
      String(demand),
    );
    await fill(page.getByRole("spinbutton", { name: "VGPR budget" }), String(cap));
    assert.match(
      await page.getByRole("region", { name: "Budget" }).innerText(),
      new RegExp(`${estimate.stored} spill stores, ${estimate.reloaded} reloads\\s+peak ${demand} → ${cap}`),
    );
  },
  LAPTOP,
);

pageTest(
  "each place that is named leads to that line of the source",
  async ({ page, verdict, editor, button, pick, click, tab }) => {
    const { values } = attention.realSpills();
    await pick(FILES, listingOf(page));
    await click(verdict.getByRole("button", { name: "See the spills" }));
    const table = page.getByRole("table", { name: "Spilled values" });
    assert.equal(await table.getByRole("button", { expanded: true }).innerText(), values[0].register);
    const rows = (await cellsOf(table)).filter((cells) => cells.length > 1).map(String);
    assert.equal(new Set(rows).size, rows.length, "rows can be told apart");
    await tab("Source");
    assert.equal(await litLine(page), values[0].source.line);

    const other = values.find(({ source }) => source && source.line !== values[0].source.line);
    await tab("Spills");
    await click(table.getByRole("button", { name: `kernels.py:${other.source.line}` }).first());
    assert.equal(await litLine(page), other.source.line);
    await click(button(/^VGPR peak/));
    assert.equal(await litLine(page), attention.fill().lines[0].line);

    await tab("Spills");
    const link = table.getByRole("button", { name: /^line \d+/ }).first();
    const line = Number((await link.innerText()).slice(5));
    await click(link);
    assert.equal(await editor.locator(".selected-line").textContent(), ATTENTION.split("\n")[line - 1]);
    const [lit, pane] = await Promise.all(
      [editor.locator(".selected-line"), page.locator("#editor")].map((part) => part.boundingBox()),
    );
    assert.ok(pane.y < lit.y && lit.y < pane.y + pane.height);

    await tab("Spills");
    await page
      .getByRole("button", { name: /^Show more/ })
      .last()
      .press("Enter");
    await page.getByRole("button", { name: /^Show more/ }).waitFor({ state: "detached" });
    assert.ok(await hasFocus(table), "the last Show more leaves the focus in its list");
  },
  LAPTOP,
);

pageTest("a source that was not the one compiled is warned of", async ({ page, pick }) => {
  const warning = page.getByRole("alert").getByText("not the version that was compiled");
  await pick(FILES, listingOf(page));
  assert.equal(await warning.count(), 0);
  await pick([["kernels.py", `# Three\n# more\n# lines\n${SOURCE}`]], warning);

  // Here only the checksum shows it.
  const stencil = [
    ["stencil.s", example("stencil.s")],
    ["stencil.hip", example("stencil.hip")],
  ];
  await pick(stencil, page.getByRole("group", { name: "stencil.hip" }));
  assert.equal(await warning.count(), 0);
  await pick([["stencil.hip", example("stencil.hip").replace("N = 36", "N = 12")]], warning);
});
