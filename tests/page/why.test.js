// Why a kernel spills, as the chart, the graph, the inspector and the user's own source show it.
import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";
import { settled } from "./browser.js";
import { cellsOf, example, inSight, LAPTOP, lineOf, pageTest, unpacked } from "./support.js";

const STENCIL = example("stencil.s");
const SOURCE = example("stencil.hip");
const ATTENTION = unpacked("kernels/attention-spills/attn.amdgcn.gz");
const [stencil, attention] = [STENCIL, ATTENTION].map((text) => nextuse.open(text).function(0));

const choice = (page, group, name) => page.getByRole("group", { name: group }).getByRole("button", { name });

pageTest("the chart has the limit, the pressure over it, and each store and reload", async (parts) => {
  const { chart, graph, button, paste, click } = parts;
  const { moves, blocks, demand, peak } = stencil.realSpills();
  await paste(STENCIL);
  const box = (selector) =>
    chart
      .locator(selector)
      .first()
      .evaluate((path) => {
        const { x, y, width, height } = path.getBBox();
        return { x, y, width, height };
      });
  const [curve, cap, over] = await Promise.all([".area", ".limit", ".over"].map(box));
  assert.equal(Math.round((peak.demand * (curve.y + curve.height - cap.y)) / curve.height), 128);
  assert.deepEqual([over.y, over.y + over.height].map(Math.round), [curve.y, cap.y].map(Math.round));
  const ticks = [
    ...(await chart.locator(".moves.real").first().getAttribute("d")).matchAll(/M(\d+) \S+?v(-?)/g),
  ];
  const isAt = ([, x, up], { row, kind }) =>
    Math.abs(x - curve.x - ((row + 0.5) / demand.length) * curve.width) < 1 &&
    Boolean(up) === (kind === "reload");
  assert.ok(moves.length > 20 && moves.every((move) => ticks.some((tick) => isAt(tick, move))));
  assert.ok(ticks.every((tick) => moves.some((move) => isAt(tick, move))));

  await click(button("Instructions"));
  const marked = await graph
    .locator(".block:has(.spilling)")
    .evaluateAll((all) =>
      all.map(
        (block) => `${block.querySelector("b").textContent}: ${block.querySelector(".spilling").title}`,
      ),
    );
  const names = stencil.outline().blocks.map(({ name }) => name);
  assert.deepEqual(
    marked.map((text) => text.split(";")[0].replace(/ spill stores?| reloads?/g, "")).sort(),
    blocks.map(({ block, stored, reloaded }) => `${names[block]}: ${stored}, ${reloaded}`).sort(),
  );
});

pageTest("a band of the chart can be pointed at, and lists its values", async (parts) => {
  const { page, chart, inspector, paste, click, press } = parts;
  const legend = chart.getByRole("list", { name: "Legend" }).getByRole("button");
  await paste(ATTENTION);
  for (const [by, name] of Object.entries({ line: "Line", kind: "Kind" })) {
    await click(choice(page, "Stack by", name));
    const labels = attention.bands({ by, columns: 240 }).bands.map(({ label }) => label);
    assert.deepEqual(
      (await legend.allInnerTexts()).map((text) => text.trim()),
      labels,
    );
    assert.deepEqual(await chart.locator(".band title").allTextContents(), labels);
  }
  const carried = attention.fill().kinds.find(({ kind }) => kind === "carried");
  await legend.filter({ hasText: carried.label }).focus();
  await press("Enter");
  assert.deepEqual(await chart.locator(".band:not(.dim) title").allTextContents(), [carried.label]);
  assert.match(
    await inspector.getByRole("button", { expanded: true }).innerText(),
    new RegExp(`${carried.size}$`),
  );
  await inspector.getByRole("button", { name: /^Show more/ }).click();
  const sizes = (await cellsOf(inspector.getByRole("table", { name: "Values" }))).map((cells) =>
    Number(cells[1]),
  );
  assert.deepEqual(
    sizes,
    carried.values.map(({ weight }) => weight),
  );
  await click(choice(page, "Stack by", "Total"));
  assert.equal(await chart.locator(".band").count(), 0);
});

pageTest("the inspector leads with what takes most room, and sorts its values", async (parts) => {
  const { page, inspector, paste, click, choose, tab } = parts;
  await paste(ATTENTION);
  await tab("Inspector");
  const { lines, total, spilled } = attention.fill();
  const groups = inspector.getByRole("region", { name: "By source line" });
  assert.equal(await groups.getByRole("heading").innerText(), `${total} VGPR, ${spilled} of them spilled`);
  const listed = await groups.locator("[aria-expanded]").allInnerTexts();
  assert.deepEqual(
    listed.map((text) => /^▸ (.+)[\s\S]*?(\d+)$/.exec(text).slice(1)),
    lines.map(({ label, size }) => [label, String(size)]),
  );

  await choose("Examples and drafts", "kernel");
  await click(choice(page, "Group by", "Values"));
  const table = inspector.getByRole("table", { name: "Live registers" });
  for (const [heading, at] of Object.entries({ Distance: 2, Bits: 1 })) {
    await click(table.getByRole("button", { name: heading }));
    const figures = (await cellsOf(table)).map((cells) => Number.parseInt(cells[at], 10));
    assert.ok(new Set(figures).size > 2);
    assert.deepEqual(
      figures,
      figures.toSorted((a, b) => b - a),
      heading,
    );
  }
});

pageTest("a spilled value shows where it is defined, stored, reloaded and used", async (parts) => {
  const { page, chart, selectedRow, paste, tab, press } = parts;
  await paste(ATTENTION);
  await tab("Spills");
  const [{ register, madeRow, stores, reloads, uses }] = attention.realSpills().values;
  const { lines } = attention.profile();
  await page.getByRole("table", { name: "Spilled values" }).getByRole("button").first().focus();
  await press("Enter");
  const steps = page.getByRole("group", { name: `Life of ${register}` }).getByRole("definition");
  for (const [i, rows] of [[madeRow], stores, reloads, uses].entries()) {
    const links = await steps.nth(i).locator("[data-row]").allInnerTexts();
    assert.deepEqual(
      links.map((text) => Number(text.replace("↻", ""))),
      [...new Set(rows)].map((row) => lines[row]),
    );
  }
  await steps.nth(1).getByRole("button").first().focus();
  await press("Enter");
  assert.match(await selectedRow.textContent(), /↓\s*scratch_store/);
  assert.ok((await chart.locator("circle.life.moved").count()) >= 2);
});

/** Drops a file on the page. */
async function drop(page, name, text) {
  await page.locator("nextuse-workbench").evaluate(
    (element, [fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], fileName));
      element.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, composed: true }),
      );
    },
    [name, text],
  );
  await page.getByRole("button", { name: "Remove the source" }).waitFor();
  await settled(page);
}

pageTest(
  "dropped source shows each line's registers and spills, linked both ways",
  async ({ page, verdict, grid, inspector, button, paste, press, click, tab }) => {
    await paste(STENCIL);
    assert.ok(await inSight(page.getByText("Drop stencil.hip on the page")));
    await drop(page, "stencil.hip", SOURCE);
    assert.match(await verdict.innerText(), /^Spills in a loop/, "the code stays");
    const listing = page.getByRole("group", { name: "stencil.hip" });
    const shown = await listing
      .locator(".line")
      .evaluateAll((all) => all.map((line) => [...line.children].map((cell) => cell.textContent.trim())));
    const costs = stencil.sourceCosts();
    const expected = SOURCE.trimEnd()
      .split("\n")
      .map((text, i) => {
        const { size, stored, reloaded } = costs.lines.find(({ line }) => line === i + 1) ?? {};
        const spills = `${stored ? `↓${stored}` : ""} ${reloaded ? `↑${reloaded}` : ""}`.trim();
        return [String(size || ""), spills, String(i + 1), text.trim()];
      });
    assert.deepEqual(shown, expected);
    assert.equal(
      shown.reduce((sum, [size]) => sum + Number(size), 0),
      stencil.verdict().demand,
    );
    assert.ok(await inSight(listing.getByRole("button", { name: "v[i] += w" })));

    await click(button("Instructions"));
    const rowOf = (fragment) => costs.code.find(({ line }) => line === lineOf(SOURCE, fragment)).row;
    await listing.getByRole("button", { name: "v[i] = in[" }).focus();
    await press("Enter");
    assert.ok(await inSight(grid.locator(`[data-row="${rowOf("v[i] = in[")}"][aria-selected=true]`)));
    await grid.focus();
    await press("End");
    await click(grid.locator("[data-row]").filter({ hasText: "global_store" }).last().locator(".depth"));
    assert.match(await listing.locator("[aria-current=true]").innerText(), /out\[t \* N \+ i\]/);
    await press("p");
    await tab("Inspector");
    assert.match(
      await inspector.locator("[aria-expanded]").first().innerText(),
      /stencil\.hip:16[\s\S]*v\[i\] \+= w/,
    );
  },
  LAPTOP,
);

pageTest("source that is not the code's is called so, and its markup stays text", async (parts) => {
  const { page, button, paste, click } = parts;
  const source = page.getByRole("region", { name: "Source", exact: true });
  await paste(STENCIL);
  await drop(page, "other.hip", SOURCE);
  assert.match(await source.innerText(), /No instruction of this function comes from other\.hip/);
  await click(button("Remove the source"));
  await drop(page, "stencil.hip", "<img src=x onerror=alert(1)>\n");
  assert.match(await source.innerText(), /not the version that was compiled[\s\S]*<img src=x/);
});
