// The panels for passes and comparisons say what the command line says.
import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";
import { settled } from "./browser.js";
import { cellsOf, example, HOISTED, hoistingLog, IN_TURN, pageTest } from "./support.js";

async function withSecond({ page, paste, click, button, fill }, first, second) {
  await paste(first);
  await click(button("Compare"));
  await fill(page.getByRole("textbox", { name: "Second text" }), second);
  return page.getByRole("region", { name: "Comparison" });
}

pageTest("the sizes of a comparison add up to its change, and names can be clicked", async (parts) => {
  const { page, inspector, choose, tab, click } = parts;
  await choose("Examples and drafts", "passes");
  const comparison = page.getByRole("region", { name: "Comparison" });
  const bank = comparison.locator("section").filter({ hasText: "at both" }).first();
  const number = (text) => Number(text.replace("−", "-"));
  const change = number(/\((.+)\)/.exec(await bank.getByRole("heading").innerText())[1]);
  const sizes = (await cellsOf(bank)).map((cells) => number(cells[1]));
  assert.ok(change > 0);
  assert.equal(
    sizes.reduce((a, b) => a + b),
    change,
  );
  const name = bank.locator("button.name").first();
  const register = await name.innerText();
  await click(name);
  await tab("Inspector");
  assert.ok(
    (await inspector.getByRole("region", { name: "Why this distance" }).innerText()).startsWith(register),
  );
});

pageTest("the biggest jump is a sentence, and names the pass that ran", async ({ page, paste, tab }) => {
  const log = hoistingLog({ before: 1, after: 1 });
  for (const [text, pass] of [
    [log, "hoist"],
    [log.replaceAll("Dump After", "Dump Before"), "quiet"],
  ]) {
    await paste(text);
    await tab("Passes");
    const said = await page.getByRole("region", { name: "Pass to pass" }).innerText();
    assert.ok(said.includes(nextuse.open(text).passes("f").biggestJump.message));
    assert.match(
      said,
      new RegExp(`${pass}\\S* raises the VGPR peak from 1 to 8[\\s\\S]*2\\. .*${pass}.*▲`, "i"),
    );
  }
});

pageTest(
  "two logs are compared at the same run of a pass, and a click on a pass keeps both",
  async (parts) => {
    const { page, list, choose, click, tab } = parts;
    const log = IN_TURN + HOISTED + IN_TURN + HOISTED;
    await withSecond(parts, log, `${log}\n`);
    await choose("Before", { index: 2 });
    assert.match(await list("After").locator(":checked").innerText(), /^3\./);
    await tab("Passes");
    await click(page.getByRole("table", { name: "Passes that changed a peak" }).getByRole("button").last());
    assert.match(await list("After").locator(":checked").innerText(), /^4\./);
    assert.equal(await page.getByRole("textbox", { name: "Second text" }).inputValue(), `${log}\n`);
  },
);

pageTest("a function with no namesake is paired with none", async (parts) => {
  const named = (name) => IN_TURN.replaceAll("function f", `function ${name}`);
  const comparison = await withSecond(parts, named("one") + named("two"), named("three") + named("two"));
  assert.match(await comparison.innerText(), /one is only in Before/);
  assert.doesNotMatch(await comparison.innerText(), /→/);
});

pageTest("a second text that is cut off is warned of", async (parts) => {
  const whole = example("loop.mir");
  const cut = whole.slice(0, whole.indexOf("  bb.2"));
  const comparison = await withSecond(parts, whole, cut);
  const { caveat } = nextuse.open(whole).compare(0, {}, nextuse.open(cut)).comparison;
  assert.equal(await comparison.getByRole("alert").innerText(), caveat);
});

pageTest("a rebuilt second file of the same name is read again", async (parts) => {
  const comparison = await withSecond(parts, HOISTED, "");
  const input = parts.page.getByLabel("Second file");
  for (const [text, peak] of [
    [IN_TURN, 1],
    [HOISTED, 8],
  ]) {
    await input.setInputFiles({ name: "after.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
    await comparison.getByText(`in registers 8 → ${peak}`).waitFor();
    await settled(parts.page);
    assert.equal(await input.inputValue(), "", "a browser reports no change for the file that it holds");
  }
});
