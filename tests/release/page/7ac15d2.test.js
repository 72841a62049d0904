// Today's build serves the links, embeds, drafts and one-file HTML of the release 7ac15d2, as 7ac15d2.json has them.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "../../page/support.js";
import { browserTest, open, pageState, stateOf } from "../../share/support.js";
import { runCli, temporaryFolder } from "../../support/nextuse.js";
import { DRAFTS, ONE_FILE_FLAGS, restoreDatabase, TWO_FUNCTIONS, VISITS } from "./visits.js";

const RECORD = JSON.parse(readFileSync(new URL("7ac15d2.json", import.meta.url), "utf8"));

for (const kind of ["link", "iframe", "element"])
  browserTest(`each ${kind} of the release shows what it showed`, async (visitor) => {
    for (const [name, { given, shown }] of Object.entries(RECORD[`${kind}s`]))
      assert.deepEqual({ name, ...(await VISITS[kind](visitor, given)) }, { name, ...shown });
  });

browserTest("the release's drafts open whole, and a tab comes back to its own", async ({ page, site }) => {
  const [ownKey] = Object.keys(RECORD.storage.session);
  const { keys, values } = RECORD.storage.stores.find(({ name }) => name === "texts");
  await restoreDatabase(page, site, RECORD.storage);
  await page.evaluate(
    ([key, id]) => sessionStorage.setItem(key, id),
    [ownKey, keys[values.indexOf(DRAFTS[0])]],
  );
  await open(page, site);
  assert.equal((await pageState(page)).mir, DRAFTS[0]);

  const second = await page.context().newPage();
  await open(second, site);
  const list = second.getByRole("combobox", { name: "Examples and drafts" });
  const drafts = list.locator('[label="Your drafts"] option');
  assert.equal(await drafts.count(), DRAFTS.length);
  const titles = RECORD.storage.stores.find(({ name }) => name === "drafts").values.map(({ title }) => title);
  for (const [i, title] of titles.entries()) {
    await list.selectOption(await drafts.filter({ hasText: title }).getAttribute("value"));
    await eventually(async () => assert.equal((await pageState(second)).mir, DRAFTS[i]));
  }
});

browserTest("a one-file HTML holds and shows what the release's did", async (visitor) => {
  const { html, shown } = RECORD.oneFile;
  const today = runCli(ONE_FILE_FLAGS, { input: TWO_FUNCTIONS }).stdout;
  const [released, ours] = [html, today].map((file) => /id="state">(.*?)</.exec(file)[1]);
  assert.deepEqual(stateOf(ours), stateOf(released));
  const path = join(temporaryFolder(visitor.t), "one.html");
  writeFileSync(path, today.replace(ours, released));
  assert.deepEqual(await VISITS.file(visitor, path), shown);
});
