import assert from "node:assert/strict";
import { diamonds, wide } from "../support/shapes.js";
import { settled } from "./browser.js";
import { eventually, example, lineOf, pageTest } from "./support.js";

const LANES = example("lanes.mir");

pageTest(
  "results follow a paste, a fill over a long text, and typing",
  async ({ page, editor, grid, row, paste, fill }) => {
    await paste(diamonds(100));
    await fill(editor, LANES);
    assert.equal(await grid.getAttribute("aria-rowcount"), "15");
    assert.equal(await row("GLOBAL_LOAD_DWORDX4 %ptr, 0, 0, implicit $exec").count(), 1);
    await editor.getByText("%k").first().click();
    await page.keyboard.press("End");
    await page.keyboard.type("\nS_NOP 7");
    await settled(page);
    assert.equal(await row("S_NOP 7").count(), 1);
    assert.equal(await page.getByText("worker stopped").count(), 0);
  },
);

pageTest(
  "a fill replaces all of a text that is longer than the screen",
  async ({ page, editor, grid, list, paste, fill }) => {
    // Neither text ends its function, so what was left of the old one would be read as more instructions.
    const nops = (count) => "S_NOP 0\n".repeat(count);
    for (const [text, rows] of [
      [nops(5000), 5000],
      ["S_NOP 1", 1],
      ["", 0],
    ]) {
      await paste(nops(3000));
      await fill(editor, text);
      assert.equal(await grid.getAttribute("aria-rowcount"), String(rows + 1));
    }
    await fill(editor, wide(3));
    assert.match(await list("Function").innerText(), /wide_3/);
    await page.keyboard.insertText("\n#\n#");
    assert.match(await editor.innerText(), /wide_3[^#]*#\n#$/, "more lines go in at the cursor");
  },
);

pageTest("the editor colours the lines on screen, however far down", async ({ editor, paste }) => {
  await paste(`${"# S_NOP\n".repeat(20_000)}${LANES}`);
  await editor.locator(".mir-opcode", { hasText: "GLOBAL_LOAD_DWORDX4" }).waitFor();
  assert.equal(await editor.locator(".mir-opcode", { hasText: "S_NOP" }).count(), 0);
});

pageTest("a file is opened or dropped, in UTF-16 too", async ({ page, editor, row }) => {
  const buffer = Buffer.from(`\ufeff${LANES}`, "utf16le");
  await page
    .getByLabel("Files", { exact: true })
    .setInputFiles({ name: "a.mir", mimeType: "text/plain", buffer });
  await row("GLOBAL_LOAD_DWORDX4").waitFor();
  await editor.evaluate((element, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "b.mir"));
    element.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, composed: true }),
    );
  }, example("disagreement.mir"));
  await row("V_XOR_B32_e32 1, %y").waitFor();
  assert.doesNotMatch(await editor.innerText(), /quad/);
});

pageTest("the editor finds text", async ({ page, editor }) => {
  await editor.press("ControlOrMeta+f");
  await page.getByRole("textbox", { name: "Find" }).pressSequentially("%scale");
  await eventually(async () => assert.equal(await editor.locator(".cm-searchMatch").count(), 2));
});

pageTest("an error is shown at its line, and the text stays", async ({ page, editor, grid, paste }) => {
  const broken = example("disagreement.mir").replace("S_CBRANCH_SCC1 %bb.1", "S_CBRANCH_SCC1 %bb.9");
  await paste(broken);
  const diagnostics = await page.getByRole("list", { name: "Diagnostics" }).innerText();
  assert.match(diagnostics, new RegExp(`Line ${lineOf(broken, "%bb.9")} error: .*bb\\.9`));
  assert.match(await editor.locator(".cm-lintRange-error").first().innerText(), /%bb\.9/);
  assert.equal(await grid.getByRole("gridcell").count(), 0);
});

pageTest(
  "what is not MIR gets a command to copy",
  async ({ page, button, paste }) => {
    await paste('target triple = "amdgcn-amd-amdhsa"\ndefine void @f() {\n  ret void\n}\n');
    assert.match(await page.getByRole("list", { name: "Diagnostics" }).innerText(), /LLVM IR/);
    await button("Copy command").first().click();
    await button("Copied").waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /llc .*-stop-(after|before)/);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("functions and passes are listed with their peaks", async ({ list, button, paste, choose }) => {
  await paste(`${wide(7)}\n${wide(9)}`);
  await eventually(async () =>
    assert.deepEqual(await list("Function").locator("option").allTextContents(), [
      "wide_7 · peak 7",
      "wide_9 · peak 9",
    ]),
  );
  await choose("Function", { index: 1 });
  assert.equal(await button("VGPR peak 9").count(), 1);
  await paste(example("passes.txt"));
  await choose("Pass", { index: 0 });
  assert.match(await list("Model").innerText(), /auto \(graphics\)/);
  await choose("Pass", { index: 3 });
  assert.match(await list("Pass").locator("option:checked").innerText(), /scheduler.* peak \d+/i);
  assert.match(await list("Model").innerText(), /auto \(exact\)/);
});

pageTest(
  "a model that does not apply says why, and offers exact",
  async ({ page, button, row, paste, choose, click }) => {
    await paste(example("x86.txt"));
    await choose("Model", "compute");
    assert.match(await page.getByRole("list", { name: "Diagnostics" }).innerText(), /error: .*exact/);
    await click(button("Use the exact model"));
    assert.ok(await row("$rdi").count());
  },
);

pageTest("every example is analysed", async ({ page, grid, list, button, choose, click }) => {
  const ids = await list("Examples and drafts")
    .locator("optgroup option")
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(ids.length >= 5);
  for (const id of ids) {
    await choose("Examples and drafts", id);
    await click(button("Instructions"));
    assert.ok(await grid.getByRole("gridcell").count(), id);
    assert.equal(await page.getByText("error:").count(), 0, id);
  }
});

pageTest(
  "the draft survives a reload, an example, and edits to that example",
  async ({ page, editor, list, row, paste, choose }) => {
    const saved = (count) =>
      eventually(async () => assert.equal(await page.locator('[label="Your drafts"] option').count(), count));
    await paste(wide(5));
    await saved(1);
    await choose("Examples and drafts", "lanes");
    await page.reload();
    await settled(page);
    assert.match(await list("Function").innerText(), /wide_5/);
    await choose("Examples and drafts", "lanes");
    await editor.press("#");
    await saved(2);
    await page.reload();
    await row("GLOBAL_LOAD_DWORDX4").waitFor();
    await choose(
      "Examples and drafts",
      await page.locator("optgroup option", { hasText: "wide_5" }).getAttribute("value"),
    );
    await eventually(async () => assert.match(await list("Function").innerText(), /wide_5/));
  },
);

pageTest("a large draft survives a reload that comes at once", async ({ page, editor, list }) => {
  await editor.press("ControlOrMeta+a");
  const reloaded = page.waitForEvent("load");
  await editor.evaluate(
    (element, data) => {
      element.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertText", data, bubbles: true }));
      location.reload();
    },
    `${wide(5)}${"# CHECK: padding\n".repeat(100_000)}`,
  );
  await reloaded;
  await settled(page);
  assert.match(await list("Function").innerText(), /wide_5/);
});

pageTest(
  "a paste over all the text takes any line ends, and can be undone",
  async ({ page, editor, list, grid, paste }) => {
    await paste(wide(5));
    const clean = await grid.innerText();
    await paste(wide(4));
    await paste(wide(5).replaceAll("\n", "\r\n"));
    assert.equal(await grid.innerText(), clean);
    await editor.press("ControlOrMeta+z");
    await settled(page);
    assert.match(await list("Function").innerText(), /wide_4/);
  },
);

pageTest(
  "a long paste is shown, can be undone, and takes keys that come at once",
  async ({ page, editor, paste, press }) => {
    const long = `${wide(5)}${"# CHECK: padding\n".repeat(100_000)}`;
    const holds = (text) =>
      page.evaluate(
        (wanted) => document.querySelector("nextuse-workbench").session.state.mir === wanted,
        text,
      );
    await paste(wide(3));
    await paste(long);
    assert.match(await editor.innerText(), /%4:vgpr_32/);
    await press("ControlOrMeta+z");
    assert.ok(await holds(wide(3)));

    await editor.press("ControlOrMeta+a");
    await editor.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const how = { bubbles: true, cancelable: true, composed: true };
      element.dispatchEvent(new ClipboardEvent("paste", { ...how, clipboardData }));
      element.dispatchEvent(new InputEvent("beforeinput", { ...how, inputType: "insertText", data: "#\n" }));
    }, `${long}# again\n`);
    assert.ok(await holds(`${long}# again\n#\n`));
  },
);

pageTest("markup in the input stays text", async ({ page, row, paste }) => {
  await paste('%0:vgpr_32 = IMPLICIT_DEF\nINLINEASM &"<img src=x onerror=alert(1)>", 1, implicit %0\n');
  assert.equal(await row("<img src=x onerror=alert(1)>").count(), 1);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});
