// No work is lost, and none comes back unasked. tests/documents/ has the same rules without a browser.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { paste, settled } from "../page/browser.js";
import { eventually } from "../page/support.js";
import { TWO_FUNCTIONS } from "../release/page/visits.js";
import { runCli, temporaryFolder } from "../support/nextuse.js";
import { browserTest, fragmentOf, grid, LOOP, open, pageState } from "./support.js";

const drafts = (page) => page.locator('[label="Your drafts"] option');
const hasDrafts = (page, titles) =>
  eventually(async () =>
    assert.deepEqual(
      (await drafts(page).allTextContents()).map((text) => text.split(" (")[0]).sort(),
      titles,
    ),
  );
const give = (page, name, text) =>
  page
    .getByLabel("Files", { exact: true })
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function typeAtEnd(page, text) {
  await page.getByRole("textbox", { name: "MIR" }).press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

/** Waits for the saves that a click has started. */
const clickRow = async (page) => {
  await grid(page).getByText("GLOBAL_LOAD_DWORD").click();
  await page.locator("nextuse-workbench").evaluate(({ documents }) => documents.drafts.refresh());
};

/** Keeps the database busy until the page goes, as a slow disk would for a while. */
const stallSaves = (page) =>
  page.evaluate(async () => {
    const request = indexedDB.open("nextuse");
    await new Promise((done) => (request.onsuccess = done));
    const store = request.result.transaction("drafts", "readwrite").objectStore("drafts");
    const ask = () => (store.count().onsuccess = ask);
    ask();
  });

async function twoTabs(page, site) {
  await open(page, site);
  await paste(page, LOOP);
  await hasDrafts(page, ["total"]);
  const second = await page.context().newPage();
  await open(second, site);
  return second;
}

browserTest("an edit to the one-file HTML survives a reload", async ({ t, page }) => {
  const path = join(temporaryFolder(t), "report.html");
  writeFileSync(path, runCli(["--format", "html"], { input: LOOP }).stdout);
  await open(page, pathToFileURL(path).href);
  await typeAtEnd(page, "# mi");
  await stallSaves(page);
  await page.keyboard.type("ne");
  await page.reload();
  await eventually(async () => assert.equal((await pageState(page)).mir, `${LOOP}# mine`));
  writeFileSync(path, runCli(["--format", "html"], { input: TWO_FUNCTIONS }).stdout);
  await page.reload();
  await eventually(async () => assert.equal((await pageState(page)).mir, TWO_FUNCTIONS));
  assert.equal(await drafts(page).count(), 1);
});

browserTest("drafts that differ in source and settings can both be reached", async ({ page, site }) => {
  const second = await twoTabs(page, site);
  await give(second, "k.py", "x = 1\n");
  await hasDrafts(second, ["total", "total, with source"]);
  await second.locator("nextuse-workbench").evaluate(({ session }) => session.store.set({ lds: 1024 }));
  await clickRow(page);
  await hasDrafts(page, ["total", "total, with source, LDS 1024"]);
  const id = await drafts(page).filter({ hasText: "with source" }).getAttribute("value");
  await page.getByRole("combobox", { name: "Examples and drafts" }).selectOption(id);
  await eventually(async () => {
    const { sources, lds } = await pageState(page);
    assert.deepEqual([sources, lds], [{ "k.py": "x = 1\n" }, 1024]);
  });
});

browserTest("a draft that another tab shows stays deleted until an edit", async ({ page, site }) => {
  const second = await twoTabs(page, site);
  await second.getByRole("combobox", { name: "Examples and drafts" }).selectOption("Delete drafts…");
  await second.getByRole("button", { name: /^Delete total/ }).click();
  await hasDrafts(page, []);
  await clickRow(page);
  assert.equal(await drafts(page).count(), 0);
  await typeAtEnd(page, "#");
  await hasDrafts(second, ["total"]);
});

browserTest(
  "a rebuilt file, and one's own after a link, open as they were compiled",
  async ({ page, site }) => {
    const whatIfs = { workgroup: 256, cpu: "gfx90a", lds: 1024 };
    const opensAsCompiled = async (text) => {
      await give(page, "k.mir", text);
      await eventually(async () => assert.equal((await pageState(page)).mir, text));
      await settled(page);
      const { workgroup, cpu, lds, budget } = await pageState(page);
      assert.deepEqual([workgroup, cpu, lds, budget], [null, null, null, { vgpr: 4 }]);
    };
    await open(page, site + fragmentOf({ mir: LOOP, ...whatIfs, budget: { vgpr: 4 } }));
    await opensAsCompiled(`${LOOP}# mine\n`);
    await page
      .locator("nextuse-workbench")
      .evaluate(({ session }, changes) => session.store.set(changes), whatIfs);
    await opensAsCompiled(`${LOOP}# rebuilt\n`);
  },
);
