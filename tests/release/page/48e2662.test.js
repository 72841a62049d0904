// Today's build opens the links, embeds and drafts of the release 48e2662, which record.js recorded.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { eventually } from "../../page/support.js";
import { browserTest, open } from "../../share/support.js";
import { lookWhole, restoreDatabase, visit } from "./visits.js";

const RECORD = JSON.parse(gunzipSync(readFileSync(new URL("48e2662.json.gz", import.meta.url))));

/** Later builds have more keys, and let the input choose the tab where the release had its first. */
function assertShows(seen, shown, title) {
  const state = { ...seen.state, panel: seen.state.panel ?? "inspector" };
  const known = Object.fromEntries(Object.keys(shown.state).map((key) => [key, state[key]]));
  // Most of its embeds had no verdict.
  const waves = shown.waves === null ? null : seen.waves;
  assert.deepEqual({ title, ...seen, state: known, waves }, { title, ...shown });
}

for (const way of ["link", "iframe", "element"])
  browserTest(`each ${way} of 48e2662 shows what it showed`, async (visitor) => {
    const items = RECORD.shared.filter((item) => item.way === way);
    assert.ok(items.length > 0);
    for (const { title, given, shown } of items) assertShows(await visit(visitor, way, given), shown, title);
  });

browserTest("the drafts of 48e2662 open whole", async ({ page, site }) => {
  await restoreDatabase(page, site, RECORD.storage);
  await open(page, site);
  // The newest is on show, and is listed by this tab's copy of it.
  assertShows(await lookWhole(page, "nextuse-workbench"), RECORD.drafts.at(-1).shown);
  for (const { id, shown } of RECORD.drafts.slice(0, -1)) {
    await page.getByRole("combobox", { name: "Examples and drafts" }).selectOption(id);
    await eventually(async () => assertShows(await lookWhole(page, "nextuse-workbench"), shown, id));
  }
});
