// The verdict on top of the page: its words, the way from each claim to its evidence, and the what-ifs.
import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";
import { wide } from "../support/shapes.js";
import { paste as startPaste } from "./browser.js";
import { example, inSight, LAPTOP, pageTest, unpacked } from "./support.js";

const STENCIL = example("stencil.s");
const ATTENTION = unpacked("kernels/attention-spills/attn.amdgcn.gz");

/** The core's verdict on a text's first function. */
function verdictOf(text, whatIf) {
  const analysis = nextuse.open(text);
  const verdict = analysis.function(0).verdict(whatIf);
  analysis.close();
  return verdict;
}

async function assertShows(region, { headline, claims }) {
  assert.equal(await region.getByRole("heading").innerText(), headline);
  for (const { text } of claims) assert.ok(await inSight(region.getByText(text)), text);
}

const selectedLine = async (chart) => {
  const position = await chart
    .getByRole("slider", { name: "Selected instruction" })
    .getAttribute("aria-valuetext");
  return Number(/^Line (\d+)/.exec(position)[1]);
};

pageTest(
  "the first screen has the whole verdict, and every view is at its peak",
  async ({ page, verdict, editor, grid, chart, inspector, button, paste, click, tab }) => {
    const texts = [
      [ATTENTION, /^Spills in a loop/],
      [unpacked("kernels/matmul-allocator-spills/matmul.amdgcn.gz"), /allocator/],
      [STENCIL, /__launch_bounds__/],
    ];
    for (const [text, gist] of texts) {
      const expected = verdictOf(text);
      await paste(text);
      await assertShows(verdict, expected);
      assert.match(await verdict.innerText(), gist);
      assert.match(
        await verdict.innerText(),
        new RegExp(`pressure ${expected.demand}, limit ${expected.cap}`),
      );
      const line = await selectedLine(chart);
      await click(button("Instructions"));
      await tab("Inspector");
      assert.ok(await inSight(grid.locator(`[data-row="${expected.peakRow}"][aria-current=true]`)));
      assert.match(await inspector.innerText(), new RegExp(`peak, line ${line}\\b`));
      assert.equal(await editor.locator(".selected-line").textContent(), text.split("\n")[line - 1]);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 768);
  },
  LAPTOP,
);

pageTest(
  "the verdict is shown before the other views have their answers",
  async ({ page, verdict, grid }) => {
    await page.workers()[0].evaluate(() => {
      const send = globalThis.postMessage.bind(globalThis);
      globalThis.postMessage = (message) => message.value?.outline || send(message);
    });
    await startPaste(page, STENCIL);
    await verdict.getByRole("heading", { name: "Spills in a loop" }).waitFor();
    assert.equal(await verdict.getAttribute("aria-busy"), "false");
    assert.equal(await grid.getAttribute("aria-busy"), "true");
  },
);

pageTest("each claim leads to its evidence, by keyboard too", async (parts) => {
  const { page, verdict, chart, inspector, paste, press } = parts;
  const follow = async (name) => {
    await verdict.getByRole("button", { name }).focus();
    await press("Enter");
  };
  const lineOfClaim = (text, evidence) =>
    verdictOf(text).claims.find((claim) => claim.evidence === evidence).line;
  await paste(ATTENTION);
  await follow("See the spills");
  assert.match(ATTENTION.split("\n")[(await selectedLine(chart)) - 1], /scratch_load/);
  assert.ok(await page.getByRole("region", { name: "The compiler's spills" }).isVisible());
  await follow("See what fills it");
  assert.equal(await selectedLine(chart), lineOfClaim(ATTENTION, "peak"));
  assert.ok(await inspector.getByRole("region", { name: "By source line" }).isVisible());
  assert.doesNotMatch(await verdict.innerText(), /--lds/);
  await follow("LDS");
  assert.equal(await verdict.getByRole("spinbutton", { name: "LDS" }).and(page.locator(":focus")).count(), 1);

  await paste(STENCIL);
  await follow("See the setting");
  await page.keyboard.type("256");
  await verdict.getByText("limit 512").waitFor();
});

pageTest(
  "the chart promises no waves that LDS rules out",
  async ({ verdict, chart, button, paste, click, fill }) => {
    await paste(`# RUN: llc -mtriple=amdgcn -mcpu=gfx942\n${wide(160)}`);
    assert.equal(await chart.getByText("≤ 128: 4 waves").count(), 1);
    await click(button("What if…"));
    await fill(verdict.getByRole("spinbutton", { name: "LDS" }), "65536");
    assert.match(await verdict.innerText(), /occupancy 1 wave/);
    assert.doesNotMatch(await chart.textContent(), /waves/);
  },
);

pageTest("on a CPU the views lead with the worst bank, and nothing speaks of waves", async (parts) => {
  const { page, verdict, chart, selectedRow, paste, click, tab } = parts;
  const text = unpacked("cpu/mixed.aarch64.final.mir.gz");
  const at = text.indexOf("---\nname:            across");
  const across = text.slice(0, text.indexOf("---\nname:")) + text.slice(at, text.indexOf("\n...", at));
  const expected = verdictOf(across);
  assert.deepEqual(Object.keys(expected.banks), ["vector", "gpr"]);
  await paste(across);
  await assertShows(verdict, expected);
  assert.equal(await selectedLine(chart), expected.banks.vector.line);
  await click(verdict.getByRole("button", { name: "See the call" }).first());
  assert.match(await selectedRow.textContent(), /BL @blend/);
  await tab("Budget");
  assert.deepEqual(
    await page
      .getByText(/wave|occupancy|workgroup/i)
      .filter({ visible: true })
      .allInnerTexts(),
    [],
  );
});

pageTest("remarks alone give a verdict, and say what would give more", async ({ verdict, paste }) => {
  const remarks = unpacked("kernels/library-gfx942-clang22/remarks.txt");
  const first = remarks.slice(0, remarks.indexOf("\n", remarks.indexOf("LDS Size")) + 1);
  await paste(first);
  await assertShows(verdict, verdictOf(first));
  assert.match(await verdict.innerText(), /give its assembly/);
});
