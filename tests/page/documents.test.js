// Drafts, files and the keyboard, where a browser has a part. tests/documents has the rules of the state.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { pageState } from "../share/support.js";
import { wide } from "../support/shapes.js";
import { settled, paste as startPaste } from "./browser.js";
import { eventually, example, lineOf, pageTest } from "./support.js";

const LANES = example("lanes.mir");
const drafts = (page) => page.locator('[label="Your drafts"] option');
const lists = (page, count) => eventually(async () => assert.equal(await drafts(page).count(), count));
const textIs = (page, text) => eventually(async () => assert.equal((await pageState(page)).mir, text));
const openFile = (page, name, buffer) =>
  page.locator("header input[type=file]").first().setInputFiles({ name, mimeType: "text/plain", buffer });

pageTest("two tabs keep their own texts, and list each other's", async ({ page, editor, paste }) => {
  await paste(wide(5));
  await lists(page, 1);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await settled(second);
  await editor.press("ControlOrMeta+End");
  await page.keyboard.type("# first");
  await second.getByRole("textbox", { name: "MIR" }).press("ControlOrMeta+End");
  await second.keyboard.type("# second");
  await lists(page, 2);
  for (const [tab, typed] of [
    [page, "# first"],
    [second, "# second"],
  ]) {
    await tab.reload();
    await textIs(tab, wide(5) + typed);
  }
});

pageTest("undo and redo go between texts, and Back leaves typing and undo alone", async (parts) => {
  const { page, editor, button, paste, click } = parts;
  for (const size of [3, 4, 5]) await paste(wide(size));
  for (let i = 0; i < 10; i++) for (const key of ["z", "y"]) await editor.press(`Control+${key}`);
  await lists(page, 3);
  await click(button("Matrix"));
  await editor.press("ControlOrMeta+End");
  await page.keyboard.type("# more");
  await page.goBack();
  await eventually(async () => assert.equal((await pageState(page)).view, "table"));
  await textIs(page, `${wide(5)}# more`);
  await editor.press("ControlOrMeta+z");
  await eventually(async () => assert.doesNotMatch((await pageState(page)).mir, /more/));
});

pageTest("a draft goes only when it is deleted", async ({ page, button, paste, choose }) => {
  for (const size of [3, 4]) await paste(wide(size));
  await lists(page, 2);
  await choose("Examples and drafts", "Delete drafts…");
  await button(/^Delete wide_3/).click();
  await lists(page, 1);
  assert.match(await drafts(page).textContent(), /wide_4/);
});

pageTest("keys move through the closed list of examples, and Enter opens one", async (parts) => {
  const { page, list, paste, press } = parts;
  await paste(wide(3));
  await list("Examples and drafts").focus();
  for (const key of ["ArrowDown", "End", "Home", "l"]) await press(key);
  await textIs(page, wide(3));
  await press("Enter");
  await textIs(page, LANES);
});

pageTest("typing goes on in the editor after Go to line", async ({ page, editor, paste }) => {
  await paste(LANES);
  for (const [keys, typed] of [
    [["3", "Enter"], "undef "],
    [["Escape"], "dead "],
  ]) {
    await editor.press("Control+Alt+g");
    for (const key of keys) await page.keyboard.press(key);
    await page.keyboard.type(typed);
  }
  assert.ok((await pageState(page)).mir.split("\n")[2].startsWith("undef dead "));
});

pageTest("a search among functions does not outlive its text", async ({ page, list, paste, fill }) => {
  const many = (prefix) =>
    Array.from({ length: 201 }, (_, i) => wide(1).replace("wide_1", prefix + i)).join("");
  await paste(many("f"));
  await fill(page.getByRole("searchbox", { name: "Find by name" }), "f17");
  await openFile(page, "g.mir", Buffer.from(many("g")));
  await eventually(async () => assert.match(await list("Function").innerText(), /g0.*g199/s));
});

pageTest("an error in another function is shown, also after a reload", async ({ page, paste }) => {
  const broken = wide(2) + wide(3).replace("S_ENDPGM 0", "S_BRANCH %bb.9");
  const error = new RegExp(`Line ${lineOf(broken, "%bb.9")}\\s+error: in wide_3: .*bb\\.9`);
  await paste(broken);
  await page.getByRole("listitem").filter({ hasText: error }).waitFor();
  await page.reload();
  await page.getByRole("listitem").filter({ hasText: error }).waitFor();
});

pageTest("a gzipped file opens, and another archive is named", async ({ page }) => {
  await openFile(page, "a.mir.gz", gzipSync(LANES));
  await textIs(page, LANES);
  await openFile(page, "a.zip", Buffer.from("PK\x03\x04"));
  await page.getByRole("alert").filter({ hasText: "zip archive" }).getByText("unzip a.zip").waitFor();
  await textIs(page, LANES);
});

pageTest("Esc and the focus keys lead out of a maximized pane", async (parts) => {
  const { page, editor, grid, button, press } = parts;
  for (const key of ["Escape", "t"]) {
    await button("Maximize the graph").click();
    await grid.waitFor({ state: "hidden" });
    await press(key);
    assert.ok(await grid.isVisible());
  }
  assert.ok(await grid.evaluate((element) => element.matches(":focus")));
  await button("Maximize the editor").click();
  await page.keyboard.press("e");
  await eventually(async () => assert.ok(await editor.evaluate((element) => element.matches(":focus"))));
  assert.equal((await pageState(page)).maximized, "editor");
});

pageTest("the page says when the editor's script is missing, and files still open", async ({ page, row }) => {
  await page.route(/main-editor-/, (route) => route.abort());
  await page.reload();
  await page.getByRole("alert").getByText("The editor's script could not be loaded").waitFor();
  await openFile(page, "a.mir", Buffer.from(LANES));
  await row("GLOBAL_LOAD_DWORDX4").waitFor();
});

pageTest("the editor opens at the peak", async ({ page, editor }) => {
  await startPaste(page, wide(300));
  await editor.getByText("%299").first().waitFor();
});
