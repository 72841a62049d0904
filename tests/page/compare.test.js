// The panels for passes and comparisons say what the command line says.
import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";
import { settled } from "./browser.js";
import { cellsOf, example, HOISTED, hoistingLog, IN_TURN, pageTest, unpacked } from "./support.js";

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

pageTest("both sides are named and can be swapped, and the next build comes after", async (parts) => {
  const { page, verdict, button, pick, click } = parts;
  const [spilling, fitting] = ["attention-spills", "attention-half-tile"].map((name) =>
    unpacked(`kernels/${name}/attn.amdgcn.gz`),
  );
  const verdicts = page.getByRole("group", { name: "Verdicts" });
  const onShow = page.getByRole("group", { name: "On show" });
  const sides = async () => ({
    names: await page.locator(".side b").allInnerTexts(),
    outcomes: await verdicts.locator("b").evaluateAll((all) => all.map(({ className }) => className)),
    shown: (await onShow.innerText()).replace(/\s+/g, " "),
  });
  await pick([["old.s", spilling]], onShow);
  await click(button("Compare"));
  await pick([["new.s", fitting]], verdicts, "Second file");
  assert.deepEqual(await sides(), {
    names: ["old.s", "new.s"],
    outcomes: ["spills", "fits"],
    shown: "Before: old.s",
  });
  await click(button("Swap"));
  assert.deepEqual(await sides(), {
    names: ["new.s", "old.s"],
    outcomes: ["fits", "spills"],
    shown: "After: old.s",
  });
  await click(button("Show it"));
  assert.deepEqual(await sides(), {
    names: ["new.s", "old.s"],
    outcomes: ["fits", "spills"],
    shown: "Before: new.s",
  });

  for (const name of ["next.s", "last.s"]) {
    await pick([[name, `${spilling}; ${name}\n`]], onShow.getByText(name));
    assert.deepEqual(await sides(), {
      names: ["new.s", name],
      outcomes: ["fits", "spills"],
      shown: `After: ${name}`,
    });
    assert.match(await verdict.getByRole("heading").innerText(), /^Spills/);
  }
});

pageTest("counts without code can be compared, and an empty file says that it is", async (parts) => {
  const { page, button, paste, pick, click } = parts;
  const remarks = unpacked("kernels/library-gfx942-clang22/remarks.txt");
  await paste(remarks);
  await click(button("Compare"));
  await pick([["empty.txt", ""]], page.getByRole("alert").getByText("empty.txt is empty"), "Second file");
  await pick([["again.txt", remarks]], page.getByRole("group", { name: "Verdicts" }), "Second file");
  assert.equal(await page.locator(".verdicts .spills").count(), 2);
  const [input, panel] = await Promise.all(
    ["#editor", "nextuse-panels"].map((pane) => page.locator(pane).boundingBox()),
  );
  assert.deepEqual(
    [input.x, input.y, Math.round(input.width)],
    [0, panel.y, Math.round(panel.width)],
    "side by side",
  );
});
