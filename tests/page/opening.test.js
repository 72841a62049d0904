// What a user opens, in whatever order, and which function it opens on.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pageState } from "../share/support.js";
import { nextuse, temporaryFolder } from "../support/nextuse.js";
import { settled } from "./browser.js";
import { cellsOf, eventually, pageTest, unpacked } from "./support.js";

const SPILLING = unpacked("kernels/attention-spills/attn.amdgcn.gz");
const FITTING = unpacked("kernels/attention-half-tile/attn.amdgcn.gz");
/** The other two have eight warps. */
const FOUR_WARPS = unpacked("kernels/attention-three-waves/attn.amdgcn.gz");
const SOURCE = ["kernels.py", unpacked("kernels/src/kernels.py")];
const metadata = (warps, shared) =>
  JSON.stringify({ name: "attn", target: { arch: "gfx942" }, num_warps: warps, shared });
const hasLds = (page, bytes) =>
  eventually(async () => assert.equal((await pageState(page)).launch.lds, bytes));

pageTest(
  "source and Triton's .json attach, before their kernel or after it",
  async ({ page, verdict, pick }) => {
    const name = (text) => page.getByRole("group", { name: "On show" }).getByText(text);
    await pick([SOURCE], page.getByText("No instruction of this function comes from"));
    await pick([["attn.json", metadata(8, 1024)]], page.getByText("Open that kernel next"));
    await pick([["attn.amdgcn", SPILLING]], page.getByRole("group", { name: "kernels.py" }));
    await hasLds(page, 1024);

    await pick([["other.amdgcn", FOUR_WARPS]], name("other.amdgcn"));
    await hasLds(page, undefined);
    await pick([["attn.json", metadata(8, 1024)]], page.getByText("settings of another kernel"));
    await pick([["attn.json", metadata(4, 2048)]], verdict);
    await hasLds(page, 2048);
    assert.equal((await pageState(page)).mir, FOUR_WARPS);
  },
);

pageTest("files of one name are paired by what they say, or asked about", async ({ page, pick }) => {
  const pairs = async () => {
    const { files } = await pageState(page);
    const kernels = Object.keys(files).filter((path) => path.endsWith(".amdgcn"));
    return kernels.map((path) => [files[path], files[path.replace("amdgcn", "json")]]);
  };
  const drop = (second, jsons, arrived) =>
    pick(
      [["attn.amdgcn", SPILLING], ["attn.amdgcn", second], ...jsons.map((text) => ["attn.json", text])],
      arrived,
    );
  await drop(
    FOUR_WARPS,
    [metadata(4, 2048), metadata(8, 1024)],
    page.getByRole("button", { name: /^2 kernels/ }),
  );
  assert.deepEqual(await pairs(), [
    [SPILLING, metadata(8, 1024)],
    [FOUR_WARPS, metadata(4, 2048)],
  ]);

  await drop(
    FITTING,
    [metadata(8, 2048), metadata(8, 1024)],
    page.getByRole("alert").getByText("Which .json goes with"),
  );
  assert.deepEqual(await pairs(), [
    [SPILLING, undefined],
    [FITTING, undefined],
  ]);
});

pageTest("a dropped folder gives its table, with its source and without the rest", async (parts, t) => {
  const { page, verdict, press, fill, click } = parts;
  const folder = join(temporaryFolder(t), "fix-spills");
  const files = {
    "a/attn.amdgcn": FITTING,
    "b/attn.amdgcn": SPILLING,
    "b/attn.json": metadata(8, 1024),
    "src/kernels.py": SOURCE[1],
    "src/secrets.py": "TOKEN = 1\n",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  // Only the browser can make the entries of a real drop.
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  await page.getByRole("button", { name: /^2 kernels/ }).waitFor();
  await settled(page);
  assert.equal(await page.getByRole("group", { name: "Builds" }).innerText(), "fix-spills/");

  const table = page.getByRole("table", { name: "Kernels" });
  const filter = page.getByRole("searchbox", { name: "Filter kernels" });
  await fill(filter, "spills");
  assert.deepEqual(
    (await cellsOf(table)).map((cells) => cells.includes("spills")),
    [true],
  );
  await press("Escape");
  assert.deepEqual([await filter.inputValue(), (await cellsOf(table)).length], ["", 2]);

  await click(table.getByRole("button", { name: "attn" }).first());
  assert.match(await verdict.getByRole("heading").innerText(), /^Spills/);
  assert.equal(await page.getByRole("group", { name: "On show" }).innerText(), "fix-spills/b/attn.amdgcn");
  assert.ok(await page.getByRole("group", { name: "kernels.py" }).isVisible());
  assert.deepEqual(Object.keys((await pageState(page)).sources), ["kernels.py"]);
});

pageTest("many kernels open on the worst, and a log on its last dump", async (parts) => {
  const { page, verdict, list, paste, tab } = parts;
  const library = unpacked("kernels/library-gfx942-clang22/final.s.gz");
  const [worst] = nextuse.open(library).overview().functions;
  const start = await pageState(page);
  await paste(library);
  assert.ok(worst.index > 0);
  assert.equal(await list("Function").inputValue(), String(worst.index));
  await page.goBack();
  await eventually(async () =>
    assert.equal((await pageState(page)).mir, start.mir, "that choice was no step"),
  );

  const log = unpacked("kernels/attention-spills/around-greedy.log.gz");
  const { spilling, passes } = nextuse.open(log).passes("attn");
  await paste(log);
  assert.equal(await list("Pass").inputValue(), String(passes.at(-1).index));
  assert.match(await verdict.getAttribute("class"), /^spills/);
  await tab("Passes");
  const panel = page.getByRole("region", { name: "Pass to pass" });
  assert.equal(await panel.locator("b").first().innerText(), spilling.message);
  const [name, vgprs, , spills] = (await cellsOf(panel.getByRole("table"))).at(-1);
  const { pressure, peaks, stored, reloaded } = passes.at(-1);
  assert.ok(pressure.vgpr > peaks.vgpr.need + 100, "most of what left the registers was spilled");
  assert.deepEqual(
    [name, Number(vgprs.split(" ").at(-1)), spills],
    ["2. greedy", pressure.vgpr, `↓${stored} ↑${reloaded}`],
  );
});

pageTest("a .json that comes with a listing of another name goes with it", async ({ page, pick }) => {
  const files = [
    ["listing.s", SPILLING],
    ["attn.json", metadata(8, 1024)],
  ];
  await pick(files, page.getByRole("group", { name: "On show" }).getByText("listing.s"));
  await hasLds(page, 1024);
});
