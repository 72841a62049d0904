import assert from "node:assert/strict";
import { browserTest, grid, shown } from "../share/support.js";
import { readFixture } from "../support/nextuse.js";

browserTest("an embed shows SASS, and one register file of it", async ({ page, site, host }) => {
  const code = readFixture("nvidia/cubin.txt");
  await page.goto(
    host(
      "/sass.html",
      `<!doctype html><script type="module" src="${site}embed.js"></script>
        <next-use view="table" bank="uniform"><pre>${code}</pre></next-use>`,
    ),
  );
  await shown(page, "LD");
  const text = await grid(page).innerText();
  assert.match(text, /UR\d+\s+\d/);
});
