// Several files and folders on the page: their table, Compare, and both in links and embeds.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { browserTest, clipboard, fragmentOf, open, pageState, share, stateOf } from "../share/support.js";
import { fixturePath, runCli, temporaryFolder } from "../support/nextuse.js";
import { wide } from "../support/shapes.js";
import { paste, settled } from "./browser.js";
import { assertAccessible, cellsOf, eventually, example } from "./support.js";

const LIBRARY = "library-gfx942-clang22/final.s.gz";
const BROKEN = example("disagreement.mir").replace("S_CBRANCH_SCC1 %bb.1", "S_CBRANCH_SCC1 %bb.9");
const kernelPath = (name) => fixturePath(`kernels/${name}`);
const table = (scope) => scope.getByRole("table", { name: "Kernels" });
const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
const pick = (scope, label, paths) => scope.getByLabel(label, { exact: true }).setInputFiles(paths);
const column = async (scope, at) => (await cellsOf(table(scope))).map((cells) => cells[at]);
/** Waits for the last row. */
const measured = (scope) =>
  scope.locator('[aria-label="Kernels"][aria-busy="false"] table').waitFor({ timeout: 120_000 });
const verdict = (scope) => scope.getByRole("region", { name: "Verdict" });

/** A folder of Triton's kernels, each in a folder of its own, as in its cache. */
function cache(t, name, kernels) {
  const folder = join(temporaryFolder(t), name);
  for (const [place, kernel] of Object.entries(kernels)) {
    mkdirSync(join(folder, place), { recursive: true });
    const stem = kernel.startsWith("attention") ? "attn" : kernel.split("-")[0];
    cpSync(kernelPath(`${kernel}/${stem}.amdgcn.gz`), join(folder, place, `${stem}.amdgcn.gz`));
    writeFileSync(join(folder, place, `${stem}.json`), JSON.stringify({ shared: 65536, num_warps: 4 }));
  }
  return folder;
}

const printed = (folder, format) =>
  runCli(["--format", format, folder.split("/").pop()], { cwd: dirname(folder) }).stdout;

async function copy(page, label) {
  await button(page, `Copy: ${label}`).click();
  await page.getByText(`${label} copied.`).waitFor();
  return clipboard(page);
}

async function download(page, label) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, `Download ${label}`).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}

browserTest(
  "a folder gives the command line's table, and a click opens a kernel",
  async ({ t, page, site }) => {
    const folder = cache(t, "cache", {
      a: "attention-half-tile",
      b: "attention-spills",
      m: "matmul-allocator-spills",
    });
    writeFileSync(join(folder, "notes.txt"), "Private notes.\n");
    await open(page, site);
    await pick(page, "Folder", folder);
    await measured(page);
    for (const [label, format] of Object.entries({ JSON: "json", CSV: "csv", Markdown: "markdown" }))
      assert.equal(await download(page, label), printed(folder, format), format);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await assertAccessible(page, colorScheme);
    }

    await button(table(page), "matmul").press("Enter");
    await verdict(page).getByText("1 wave", { exact: true }).waitFor();
    assert.deepEqual(Object.keys(stateOf(await share(page))).sort(), ["function", "launch", "mir", "name"]);
    await page.keyboard.press("Escape");
    await page.reload();
    await verdict(page).getByText("1 wave", { exact: true }).waitFor();
    await button(page, "3 kernels, 2 spill").click();
    assert.equal(await page.locator('[label="Your drafts"] option').count(), 1);
    assert.deepEqual(
      Object.keys(stateOf(await share(page)).files).sort(),
      ["a/attn", "b/attn", "m/matmul"]
        .flatMap((stem) => [`${stem}.amdgcn.gz`, `${stem}.json`])
        .map((name) => `cache/${name}`),
    );
  },
);

browserTest("a binary gives its table, and the command for a kernel's code", async ({ t, page, site }) => {
  const binary = kernelPath("attention-gfx1100/attn.hsaco");
  await open(page, site);
  await pick(page, "Files", binary);
  await measured(page);
  await page.reload();
  await measured(page);
  await button(table(page), "attn").click();
  await verdict(page)
    .getByRole("heading", { name: /^Spills/ })
    .waitFor();
  await button(verdict(page), "Copy command").first().click();
  await button(verdict(page), "Copied").waitFor();
  assert.equal(await clipboard(page), "nextuse --cpu gfx1100 --function=attn attn.hsaco");

  // A bad file stops no other.
  const [broken, cut] = ["broken.mir", "cut.hsaco"].map((name) => join(temporaryFolder(t), name));
  writeFileSync(broken, BROKEN);
  writeFileSync(cut, readFileSync(binary).subarray(0, 3000));
  await pick(page, "Files", [binary, cut, broken, kernelPath(LIBRARY)]);
  await measured(page);
  const problems = await page.getByRole("group", { name: "Problems" }).innerText();
  assert.match(problems, /broken\.mir:\d+: .*bb\.9.*cut\.hsaco: .*cut off/s);
  for (const name of ["attn", "stencil_nobounds"]) assert.ok((await column(page, 0)).includes(name));
});

browserTest("a dropped source file joins the document", async ({ page, site }) => {
  await open(page, site + fragmentOf({ mir: wide(3) }));
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["acc = 0\n"], "k.py"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await eventually(async () => {
    const { mir, sources } = await pageState(page);
    assert.deepEqual({ mir, sources }, { mir: wide(3), sources: { "k.py": "acc = 0\n" } });
  });
});

browserTest("10,000 kernels sort and filter, and a link keeps both", async ({ page, site }) => {
  const sizeOf = (i) => (i === 7777 ? 9 : 1 + (i % 3));
  const functions = Array.from({ length: 10_000 }, (_, i) => wide(sizeOf(i)).replace(/wide_\d+/, `f${i}`));
  await open(page, site);
  await paste(page, `# RUN: llc -mtriple=amdgcn -mcpu=gfx942\n${functions.join("")}`);
  await button(page, "10,000 kernels").waitFor({ timeout: 120_000 });
  await measured(page);
  assert.equal((await column(page, 0))[0], "f7777");
  assert.ok((await column(page, 0)).length < 100);
  await button(table(page), "kernel").click();
  assert.deepEqual((await column(page, 0)).slice(9, 11), ["f9", "f10"]);
  await button(table(page), "kernel").click();
  await page.getByRole("searchbox", { name: "Filter kernels" }).fill("F999 fits");
  await page.getByText("The filter leaves 11.").waitFor();
  const rows = await cellsOf(table(page));
  assert.equal(rows[0][0], "f9999");

  const second = await page.context().newPage();
  await second.goto(await share(page));
  await measured(second);
  assert.deepEqual(await cellsOf(table(second)), rows);
  await button(table(second), "f9998").click();
  await eventually(async () => assert.equal((await pageState(second)).function, "f9998"));
  await second.goBack();
  await measured(second);
});

browserTest("two folders compare kernel by kernel, and then by source line", async ({ t, page, site }) => {
  const before = cache(t, "before", { a: "attention-spills", m: "matmul-allocator-spills" });
  const after = cache(t, "after", { a: "attention-half-tile", m: "matmul-allocator-spills" });
  await open(page, site);
  await pick(page, "Folder", before);
  await pick(page.locator("nextuse-kernels"), "Second folder", after);
  await eventually(async () => assert.deepEqual(await column(page, 0), ["better", "same"]));
  const { functions } = JSON.parse(runCli(["diff", "--format", "json", before, after]).stdout);
  assert.deepEqual(
    JSON.parse(await download(page, "JSON")).functions.map(({ change }) => change),
    functions.map(({ change }) => change),
  );

  await button(table(page), "attn").click();
  const { verdicts, fill } = functions[0].comparison;
  const shown = await page.getByRole("group", { name: "Verdicts" }).innerText();
  for (const { summary } of Object.values(verdicts))
    assert.ok(shown.replace(/\s+/g, " ").includes(summary), summary);
  const lines = await cellsOf(page.getByRole("table", { name: "Change by source line" }));
  assert.deepEqual(
    lines.map((cells) => cells.slice(0, 3)),
    fill.lines.map((line) => [line.label, `${line.before}`, `${line.after}`]),
  );
  assert.ok(fill.change < 0);
  await settled(page);
  await assertAccessible(page, "comparison");

  const second = await page.context().newPage();
  await second.goto(await share(page));
  assert.equal(await second.getByRole("group", { name: "Verdicts" }).innerText(), shown);
});

browserTest("Compare is a button, which asks for the second text", async ({ page, site }) => {
  await open(page, site + fragmentOf({ mir: wide(5) }));
  await button(page, "Compare").press("Enter");
  await page.getByRole("textbox", { name: "Second text" }).fill(wide(3).replace("wide_3", "wide_5"));
  const kinds = page.getByRole("table", { name: "Change by kind of value" });
  assert.match(await kinds.innerText(), /All\s+5\s+3\s+−2/);
});

browserTest(
  "the element, the iframe and the one-file HTML show the table",
  async ({ t, page, site, host }) => {
    const mir = String(gunzipSync(readFileSync(kernelPath(LIBRARY))));
    await page.goto(site + fragmentOf({ mir, maximized: "kernels", kernelFilter: "stencil" }));
    await measured(page);
    const rows = await cellsOf(table(page));
    await share(page);
    await page.goto(
      host("/docs.html", `<!doctype html>${await copy(page, "Element")}${await copy(page, "Iframe")}`),
    );
    for (const scope of [page, page.frameLocator("iframe")]) {
      await measured(scope);
      assert.deepEqual(await cellsOf(table(scope)), rows);
      await button(table(scope), "stencil_nobounds").click();
      await verdict(scope)
        .getByRole("heading", { name: /^Spills/ })
        .waitFor();
    }

    const folder = cache(t, "cache", {
      a: "attention-half-tile",
      b: "attention-spills",
      m: "matmul-allocator-spills",
    });
    const path = join(dirname(folder), "kernels.html");
    writeFileSync(path, printed(folder, "html"));
    await page.goto(pathToFileURL(path).href);
    await measured(page);
    assert.equal(await download(page, "CSV"), printed(folder, "csv"));
  },
);

browserTest(
  "a folder's first rows show while the rest are measured, and that can be cancelled",
  async ({ t, page, site }) => {
    const folder = cache(t, "cache", { a: "attention-half-tile", m: "matmul-allocator-spills" });
    await open(page, site + fragmentOf({ mir: wide(3) }));
    await page.evaluate(() => {
      const { arrayBuffer } = Blob.prototype;
      Blob.prototype.arrayBuffer = async function () {
        if (this.name === "matmul.amdgcn.gz") await new Promise((done) => (window.readOn = done));
        return arrayBuffer.call(this);
      };
    });
    for (const isCancelled of [true, false]) {
      await page.evaluate(() => (window.readOn = null));
      await pick(page, "Folder", folder);
      await page.getByText("Measured 1 of 2").waitFor();
      assert.deepEqual(await column(page, 0), ["attn"]);
      if (isCancelled) await button(page, "Cancel").click();
      await (await page.waitForFunction(() => window.readOn)).evaluate((readOn) => readOn());
      if (isCancelled) await verdict(page).waitFor();
      else await measured(page);
      assert.equal((await pageState(page)).mir === wide(3), isCancelled);
    }
    assert.deepEqual(await column(page, 0), ["matmul", "attn"]);
  },
);

browserTest("a large library says that it is being read, and may be gzipped", async ({ t, page, site }) => {
  const library = join(temporaryFolder(t), "libk.so.1.gz");
  const padded = Buffer.concat([
    readFileSync(kernelPath("attention-gfx1100/attn.hsaco")),
    Buffer.alloc(21e6),
  ]);
  writeFileSync(library, gzipSync(padded, { level: 0 }));
  await open(page, site + fragmentOf({ mir: wide(3) }));
  await page.evaluate(() => {
    const { arrayBuffer } = Blob.prototype;
    const held = new Promise((done) => (window.readOn = done));
    Blob.prototype.arrayBuffer = function () {
      return held.then(() => arrayBuffer.call(this));
    };
  });
  await pick(page, "Files", library);
  await page.getByText("Measuring every kernel").waitFor();
  await button(page, "Cancel").waitFor();
  await page.evaluate(() => window.readOn());
  await measured(page);
  assert.deepEqual(await column(page, 0), ["attn"]);
});

browserTest(
  "an iframe shows a folder's table, and source stays at home until it is ticked",
  async ({ t, page, site, host }) => {
    await open(page, site);
    await pick(page, "Folder", cache(t, "cache", { a: "attention-half-tile", m: "matmul-allocator-spills" }));
    await measured(page);
    await pick(page, "Files", { name: "k.py", mimeType: "text/plain", buffer: Buffer.from("acc = 0\n") });
    await page.getByRole("tab", { name: "Source", selected: true }).waitFor();
    await button(page, /^2 kernels/).press("Enter");
    await measured(page);
    const rows = await cellsOf(table(page));
    assert.equal(stateOf(await share(page)).sources, undefined);
    await page.getByRole("checkbox", { name: "Your source: k.py" }).check();
    await eventually(async () =>
      assert.deepEqual(stateOf(await clipboard(page)).sources, { "k.py": "acc = 0\n" }),
    );
    const iframe = await copy(page, "Iframe");
    assert.deepEqual(stateOf(/src="(.*?)"/.exec(iframe)[1]).sources, { "k.py": "acc = 0\n" });

    await page.goto(host("/docs.html", `<!doctype html>${iframe}`));
    const frame = page.frameLocator("iframe");
    await measured(frame);
    assert.deepEqual(await cellsOf(table(frame)), rows);
    await button(table(frame), "attn").press("Enter");
    await verdict(frame).getByRole("heading", { name: "Does not spill" }).waitFor();
  },
);

browserTest("a kernel that fits does not speak for its file", async ({ page, site }) => {
  await open(page, site + fragmentOf({ mir: String(gunzipSync(readFileSync(kernelPath(LIBRARY)))) }));
  await page.getByText("2 other kernels here spill.").waitFor();
});

browserTest("a row of two folders shows the new build", async ({ t, page, site }) => {
  const before = cache(t, "before", { a: "attention-half-tile", o: "layernorm-sgprs" });
  const after = cache(t, "after", { a: "attention-spills", m: "matmul-allocator-spills" });
  await open(page, site);
  await pick(page, "Folder", before);
  await measured(page);
  await pick(page, "Second folder", after);
  await page.getByRole("group", { name: "Builds" }).getByText("Before: before/ · After: after/").waitFor();
  for (const [name, folder] of Object.entries({ attn: "a", matmul: "m" })) {
    await measured(page);
    await button(table(page), name).click();
    await page
      .getByRole("group", { name: "On show" })
      .getByText(`after/${folder}/${name}.amdgcn.gz`)
      .waitFor();
    await settled(page);
    assert.match(await verdict(page).getByRole("heading").innerText(), /^Spills/);
    await button(page, /^2 kernels/).click();
  }
  assert.deepEqual(await column(page, 0), ["worse", "new", "gone"]);
  await button(page, "Swap").click();
  await eventually(async () => assert.deepEqual(await column(page, 0), ["better", "new", "gone"]));
});

browserTest("a kernel that spills has its fix command to copy", async ({ t, page, site }) => {
  await open(page, site);
  await pick(page, "Folder", cache(t, "cache", { a: "attention-spills" }));
  await verdict(page)
    .getByRole("heading", { name: /^Spills/ })
    .waitFor();
  await button(verdict(page), "Copy command").click();
  await button(verdict(page), "Copied").waitFor();
  assert.match(await clipboard(page), /^nextuse fix --function=attn \S+$/);
});

browserTest("a folder's listing is read whatever it is called", async ({ t, page, site }) => {
  const folder = cache(t, "build", { a: "attention-half-tile" });
  writeFileSync(join(folder, "listing"), example("stencil.s"));
  writeFileSync(join(folder, "Makefile"), "all:\n");
  await open(page, site);
  await pick(page, "Folder", folder);
  await measured(page);
  assert.deepEqual(await column(page, 0), ["stencil", "attn"]);
});
