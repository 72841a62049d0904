import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";
import { diamonds } from "../support/shapes.js";
import { settled } from "./browser.js";
import { cellsOf, eventually, example, lineOf, pageTest, ROOMY } from "./support.js";

const LOOP = example("loop.mir");
const instructionsOf = (text, model) =>
  nextuse.report(text, { model }).functions[0].blocks.flatMap((block) => block.instructions);
/** A value that is read only after loops `depth` deep. */
function nested(depth) {
  const blocks = ["bb.0:\n  %0:vgpr_32 = V_MOV_B32_e32 0, implicit $exec"];
  for (let i = 1; i <= depth; i++) blocks.push(`bb.${i}:\n  S_NOP 0`);
  for (let i = 1; i <= depth; i++)
    blocks.push(`bb.${depth + i}:\n  S_CBRANCH_SCC1 %bb.${depth + 1 - i}, implicit undef $scc`);
  blocks.push(`bb.${2 * depth + 1}:\n  S_ENDPGM 0, implicit %0`);
  return `---\nname: nested\ntracksRegLiveness: true\nbody: |\n${blocks.join("\n").replace(/^/gm, "  ")}\n...\n`;
}

const squeeze = (text) => text.replace(/\s+/g, " ").trim();

pageTest("the table has the report's numbers under each model", async ({ grid, button, click, choose }) => {
  await click(button("Raw"));
  await click(button("Maximize the grid"));
  for (const model of ["graphics", "compute", "exact"]) {
    await choose("Model", model);
    const rows = await grid
      .locator("[data-row]")
      .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
    const shown = rows.map(([, , text, vgpr, , ...live]) => [text, Number(vgpr), squeeze(live.join(" "))]);
    const expected = instructionsOf(LOOP, model).map(({ text, need, distances }) => [
      text,
      need.vgpr,
      distances
        .map(({ register, distance, exits }) => `${register} ${distance ?? "–"}${exits ? `↗${exits}` : ""}`)
        .join(" "),
    ]);
    assert.deepEqual(shown, expected, model);
  }
});

pageTest(
  "loop-weighted and overflowed distances are marked, with the raw number at hand",
  async ({ grid, paste }) => {
    assert.match(
      await grid
        .getByTitle(/^1282: loop-weighted/)
        .first()
        .innerText(),
      /1282↻/,
    );
    await paste(nested(10));
    assert.match(
      await grid
        .getByTitle(/^-?\d{15,}: LLVM's/)
        .first()
        .innerText(),
      /overflow|∞/,
    );
  },
);

pageTest(
  "the grid is filtered by bank and by register",
  async ({ page, grid, button, click, fill }) => {
    const listed = async () =>
      [...new Set(await grid.locator(".item > :first-child").allTextContents())].sort();
    await click(button("SGPR"));
    assert.deepEqual(await listed(), ["%count", "%i", "%left"]);
    await click(button("All"));
    await fill(page.getByRole("searchbox", { name: "Filter registers" }), "%x, out");
    assert.deepEqual(await listed(), ["%out", "%x"]);
    await fill(page.getByRole("searchbox", { name: "Filter registers" }), "%nothing");
    assert.deepEqual(await listed(), []);
  },
  ROOMY,
);

pageTest(
  "the matrix marks defs and uses, and unfolds lanes",
  async ({ page, grid, button, paste, click, fill }) => {
    await paste(example("lanes.mir"));
    await click(button("Matrix"));
    await fill(page.getByRole("searchbox", { name: "Filter registers" }), "%quad");
    const stripe = (selector) =>
      grid.locator(`[role=gridcell][data-register="%quad"]${selector}`).allTextContents();
    assert.equal((await stripe("")).join(" ").trim(), "● ○0 1 ○0 2 1 ○0 2 1 ○0");
    await click(grid.getByRole("columnheader", { name: "%quad" }));
    assert.equal((await stripe("[data-subregister=sub2]")).join(" ").trim(), "5 4 3 2 1 ○0");
  },
);

pageTest(
  "the graph jumps, pans, zooms and fits, and holds only what is on screen",
  async ({ page, graph, selectedRow, button, paste, click }) => {
    await paste(diamonds(50));
    const name = (text) => graph.locator(".block b").getByText(text, { exact: true });
    assert.deepEqual([await name("bb.0").count(), await name("bb.200").count()], [1, 0]);
    await graph.getByRole("searchbox", { name: "Go to block" }).fill("200");
    await page.keyboard.press("Enter");
    await name("bb.200").waitFor();
    await settled(page);
    assert.match(await selectedRow.textContent(), /bb\.200/);
    assert.equal(await name("bb.0").count(), 0);
    assert.ok(await graph.locator("[data-row]").count(), "instructions show when zoomed in");

    const before = await name("bb.200").boundingBox();
    await page.mouse.move(before.x, before.y);
    await page.mouse.down();
    await page.mouse.move(before.x + 30, before.y + 40, { steps: 2 });
    await page.mouse.up();
    await eventually(async () =>
      assert.equal(Math.round((await name("bb.200").boundingBox()).y - before.y), 40),
    );
    await click(graph.getByRole("img", { name: "Minimap" }), { position: { x: 20, y: 1 } });
    assert.equal(await name("bb.200").count(), 0);
    await click(button("Zoom out"));
    assert.equal(await graph.locator("[data-row]").count(), 0);
    await click(button("Fit"));
    assert.equal(await graph.getByRole("img", { name: "Minimap" }).count(), 0, "all is on screen");
  },
);

pageTest(
  "zooming trades a block's instructions for the graph's shape, and keeps it in view",
  async ({ graph, button, choose, click }) => {
    await choose("Examples and drafts", "kernel");
    await click(button(/VGPR peak/));
    const blocks = graph.locator(".block");
    assert.equal(await blocks.count(), 8);
    assert.match(await blocks.filter({ hasText: "bb.3" }).textContent(), /31 VGPR/);
    await click(button("Zoom in"));
    assert.match(await graph.locator("[aria-current=true]").textContent(), /GLOBAL_LOAD_DWORDX4/);
    await click(button("Zoom out"));
    assert.equal(await graph.locator("[data-row]").count(), 0);
    assert.equal(await blocks.filter({ hasText: "bb.3" }).count(), 1);
  },
);

pageTest(
  "a very tall graph keeps its width and some names when it is fitted",
  async ({ graph, button, paste, click }) => {
    await paste(diamonds(200));
    await click(button("Fit"));
    const boxes = await graph
      .locator(".block")
      .evaluateAll((all) => all.map((block) => block.getBoundingClientRect().width));
    assert.ok(boxes.length > 5 && boxes.length < 20, `${boxes.length} names`);
    assert.ok(Math.min(...boxes) > 40);
  },
);

pageTest(
  "the chart marks the peak and loops, and a click goes to that row",
  async ({ page, chart, selectedRow }) => {
    const label = chart.getByText("peak 9");
    assert.equal(await chart.getByText("bb.1 ↻").count(), 1);
    const { x, y } = await label.boundingBox();
    await page.mouse.click(x + 6, y + 40);
    await settled(page);
    assert.match(await selectedRow.textContent(), /GLOBAL_LOAD_DWORD %row, 4/);
  },
);

pageTest(
  "editor, grid, graph and chart share one selection",
  async ({ editor, grid, graph, chart, row, selectedRow, button, click }) => {
    const assertSelected = async (fragment, register) => {
      for (const part of [
        selectedRow,
        editor.locator(".selected-line"),
        graph.locator("[aria-current=true]"),
      ])
        assert.ok((await part.textContent()).includes(fragment));
      const position = await chart
        .getByRole("slider", { name: "Selected instruction" })
        .getAttribute("aria-valuetext");
      assert.match(position, new RegExp(`^Line ${lineOf(LOOP, fragment)}:`));
      for (const part of [grid.locator(".chosen"), graph.locator(".chosen"), editor.locator(".mention")])
        assert.ok((await part.first().textContent()).startsWith(register));
    };
    await click(row("V_MUL_LO_U32_e64").locator('.text [data-register="%y"]'));
    await assertSelected("V_MUL_LO_U32_e64", "%y");
    await click(editor.locator(".cm-line", { hasText: "S_BITCMP1_B32" }).getByText("%i"));
    await assertSelected("S_BITCMP1_B32", "%i");
    await click(button("Zoom in"));
    await click(graph.locator('[data-register="%xy"]').first());
    await assertSelected("V_ADD_U32_e32 %x,", "%xy");
  },
  ROOMY,
);

pageTest(
  "two clicks reach the peak, what is live there and why, in parts that add up",
  async ({ inspector, button, click, choose }) => {
    await click(button("VGPR peak 9"));
    const live = await cellsOf(inspector.getByRole("table", { name: "Live registers" }));
    assert.deepEqual(live.map(([, bits]) => bits).slice(0, 3), ["64", "64", "32"]);
    assert.deepEqual(live[2], [
      "%limit",
      "32",
      "1665↻",
      ...["%limit:", "%min:"].map((text) => String(lineOf(LOOP, text))),
      "COPY",
    ]);
    await click(inspector.getByRole("button", { name: "%limit" }));
    for (const [model, distance] of [
      ["graphics", 1665],
      ["compute", 1281],
      ["exact", 7],
    ]) {
      await choose("Model", model);
      const amounts = (await cellsOf(inspector.getByRole("table", { name: "Parts of the distance" }))).map(
        (cells) => Number(cells[1]),
      );
      assert.equal(amounts.pop(), distance);
      assert.equal(
        amounts.reduce((a, b) => a + b),
        distance,
      );
      assert.match(await inspector.innerText(), /Path bb\.2 → bb\.3 → bb\.4/);
    }
  },
);

pageTest(
  "a second click on the peak scrolls back to it",
  async ({ grid, selectedRow, button, paste, click }) => {
    await paste(diamonds(50));
    await click(button(/VGPR peak/));
    await grid.evaluate((element) => element.scrollTo({ top: 5000 }));
    await selectedRow.waitFor({ state: "detached" });
    await click(button(/VGPR peak/));
    assert.equal(await selectedRow.count(), 1);
  },
);

pageTest("a register's path is lit in the graph", async ({ graph, inspector, button, click }) => {
  await click(button("VGPR peak 9"));
  const picture = () =>
    graph
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const unlit = await picture();
  await click(inspector.getByRole("button", { name: "%limit" }));
  assert.notEqual(await picture(), unlit);
  await click(button("Deselect the register"));
  assert.equal(await picture(), unlit);
});

pageTest(
  "the models stand side by side, and a register that LLVM leaves out has its reason",
  async ({ page, inspector, button, choose, click }) => {
    await choose("Examples and drafts", "disagreement");
    assert.match(await inspector.innerText(), /LLVM gives it no distance: \w+/);
    await page.getByRole("grid").press("Home");
    await click(button("Next disagreement"));
    const models = page.getByRole("region", { name: "Models" });
    await models.getByText("differs").waitFor();
    const furthest = (await cellsOf(models.getByRole("table"))).map((cells) => cells[1]);
    assert.equal(furthest.length, 3);
    assert.ok(new Set(furthest).size > 1);
  },
);
