import assert from "node:assert/strict";
import { diamonds, wide } from "../support/shapes.js";
import { settled, paste as startPaste } from "./browser.js";
import { eventually, pageTest } from "./support.js";

pageTest(
  "the number of elements does not grow with the input",
  async ({ page, grid, selectedRow, button, paste, click, press }) => {
    const countAtPeak = async (text) => {
      await paste(text);
      await click(button(/VGPR peak/));
      const counts = [];
      for (const view of ["Matrix", "By instruction"]) {
        await click(button(view));
        counts.push(await page.locator("*").count());
      }
      await grid.focus();
      await press("End");
      assert.match(await selectedRow.textContent(), /S_ENDPGM/);
      return Math.max(...counts);
    };
    for (const [small, large] of [
      [diamonds(50), diamonds(1700)],
      [wide(500), wide(5000)],
    ]) {
      const [few, many] = [await countAtPeak(small), await countAtPeak(large)];
      assert.ok(many < few * 1.2, `${few} elements became ${many}`);
    }
  },
);

pageTest(
  "the matrix scrolls sideways to the last of 5,000 live registers",
  async ({ page, grid, button, paste, click }) => {
    await paste(wide(5000));
    await click(button(/VGPR peak/));
    await click(button("Matrix"));
    await grid.evaluate((element) => element.scrollTo({ left: 4995 * 44 }));
    await grid.getByRole("columnheader", { name: "%4998" }).waitFor();
    await settled(page);
    assert.equal(
      await grid.locator('[aria-selected=true] .cell[data-register="%4998"]').textContent(),
      "4999",
    );
  },
);

pageTest(
  "a function taller than a browser's largest element scrolls to its end",
  async ({ grid, row, paste }) => {
    await paste(`bb.0:\n${"S_NOP 0\n".repeat(400_000)}S_ENDPGM 0\n`);
    assert.ok((await grid.evaluate((element) => element.scrollHeight)) <= 8_000_000);
    await grid.evaluate((element) => element.scrollTo({ top: element.scrollHeight }));
    await row("S_ENDPGM").waitFor();
  },
);

pageTest(
  "long lists of functions are paged, and can be searched",
  async ({ page, list, paste, choose, fill, press }) => {
    await paste(Array.from({ length: 3000 }, (_, i) => wide(2).replace("wide_2", `f${i}`)).join("\n"));
    const shows = (text) =>
      eventually(async () =>
        assert.equal(await list("Function").locator("option:checked").textContent(), text),
      );
    const options = () => list("Function").locator("option").allTextContents();
    assert.equal((await options()).length, 201);
    await choose("Function", "… 2800 more");
    await shows("f200 · peak 2");
    await eventually(async () =>
      assert.deepEqual((await options()).slice(-2), ["f399 · peak 2", "… 2600 more"]),
    );
    await choose("Function", "… 200 earlier");
    await shows("f199 · peak 2");
    await fill(page.getByRole("searchbox", { name: "Find by name" }), "F2999");
    await press("Enter");
    await shows("f2999 · peak 2");
  },
);

/** Leaves the worker deaf, which the page cannot tell from a very long analysis. */
const stall = (page) => page.workers()[0].evaluate(() => (globalThis.postMessage = () => {}));

pageTest(
  "long work marks the views as stale, shows progress, and can be cancelled",
  async ({ page, editor, grid, graph, chart, row, button, click }) => {
    await stall(page);
    await startPaste(page, wide(3));
    await page.getByRole("progressbar").waitFor();
    for (const view of [grid, graph, chart]) assert.equal(await view.getAttribute("aria-busy"), "true");
    await button("Cancel").click();
    await page.getByText("The analysis was cancelled.").waitFor();
    assert.equal(await grid.getAttribute("aria-busy"), "true");
    assert.match(await editor.innerText(), /wide_3/);
    await click(button("Analyse again"));
    assert.equal(await row("V_MOV_B32_e32 2").count(), 1);
  },
);

const DEATHS = {
  throws: () =>
    void setTimeout(() => {
      throw new Error("out of memory");
    }),
  "is shut down": () => void setTimeout(() => globalThis.close()),
};
for (const [how, die] of Object.entries(DEATHS)) {
  pageTest(
    `when the worker ${how}, the page says so and carries on`,
    async ({ page, editor, row, button, inspector, click, paste }) => {
      await page.workers()[0].evaluate(die);
      await page
        .getByRole("alert")
        .getByText(/worker stopped/)
        .waitFor();
      assert.match(await editor.innerText(), /%limit/);
      await click(button("SGPR peak 1"));
      assert.match(await inspector.innerText(), /SGPR peak/);
      await paste(wide(3));
      assert.equal(await row("V_MOV_B32_e32 2").count(), 1);
    },
  );
}
