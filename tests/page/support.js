// What the page's tests share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import axe from "axe-core";
import { paste, settled, startSite } from "./browser.js";

export const example = (name) => readFileSync(new URL(`../../web/examples/${name}`, import.meta.url), "utf8");

/** The line of `text` that holds `fragment`. */
export const lineOf = (text, fragment) => text.slice(0, text.indexOf(fragment)).split("\n").length;

/** A fixture's text, unpacked if need be. */
export function unpacked(name) {
  const bytes = readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  return (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
}

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
/** The first example's rows all fit the table, and its graph is large enough to show instructions. */
export const ROOMY = { viewport: { width: 2200, height: 1500 } };
export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };

const dump = (pass, body) =>
  `# *** IR Dump After ${pass} ***:\n# Machine code for function f: IsSSA\n\nbb.0:\n${body.join("\n")}\n\n# End machine code for function f.\n`;
const loads = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `  %${i}:vgpr_32 = V_MOV_B32_e32 ${i}, implicit $exec`);
const uses = loads.map((_, i) => `  S_NOP 0, implicit %${i}`);
/** A dump that needs 1 VGPR, and one of the same instructions that needs 8. */
export const IN_TURN = dump(
  "Quiet (quiet)",
  loads.flatMap((load, i) => [load, uses[i]]),
);
export const HOISTED = dump("Hoist (hoist)", [...loads, ...uses]);

/** A log in which one pass raises the peak, with so many dumps on either side of it. */
export const hoistingLog = ({ before, after }) =>
  IN_TURN.repeat(before) + HOISTED + dump("Keep (keep)", [...loads, ...uses]).repeat(after);

/** Whether the element is what a click at its centre would hit. */
export const inSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  });

export const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));

/** Repeats an assertion until it holds, for what no view marks as busy. */
export async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 200) throw error;
      await setTimeout(100);
    }
  }
}

export async function assertAccessible(page, where) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.target} ${node.failureSummary}`),
  );
  assert.deepEqual(found, [], where);
}

/** The page's parts, found as a screen reader finds them, and actions that wait for their answers. */
function partsOf(page) {
  const grid = page.getByRole("grid", { name: "Distances" });
  const settling =
    (action) =>
    async (...parameters) => {
      await action(...parameters);
      await settled(page);
    };
  return {
    page,
    grid,
    verdict: page.getByRole("region", { name: "Verdict" }),
    editor: page.getByRole("textbox", { name: "MIR" }),
    graph: page.getByRole("figure", { name: "Control-flow graph" }),
    chart: page.getByRole("figure", { name: "Register pressure" }),
    inspector: page.getByRole("region", { name: "Inspector" }),
    selectedRow: grid.getByRole("row", { selected: true }),
    row: (text) => grid.getByRole("row").filter({ hasText: text }),
    button: (name) => page.getByRole("button", { name, exact: typeof name === "string" }),
    list: (name) => page.getByRole("combobox", { name, exact: true }),
    paste: settling((text) => paste(page, text)),
    click: settling((locator, options) => locator.click(options)),
    press: settling((key) => page.keyboard.press(key)),
    fill: settling((locator, text) => locator.fill(text)),
    choose: settling((name, option) =>
      page.getByRole("combobox", { name, exact: true }).selectOption(option),
    ),
    /** Gives the page files, each as `[name, text]`, and waits until `arrived` is there. */
    pick: settling(async (files, arrived, label = "Files") => {
      const payloads = files.map(([name, text]) => ({
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(text),
      }));
      await page.getByLabel(label, { exact: true }).setInputFiles(payloads);
      await arrived.waitFor();
    }),
    tab: settling((name) => page.getByRole("tab", { name }).click()),
  };
}

/** The text of each cell of each row of a table's body. */
export const cellsOf = (table) =>
  table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent.trim())));

let starting;
after(async () => (await starting)?.close());

/** A test with a page of its own, which must raise no error and ask no other origin for anything. */
export function pageTest(name, body, options) {
  test(name, async (t) => {
    starting ??= startSite();
    const { page, problems } = await (await starting).open(options);
    try {
      await body(partsOf(page), t);
      assert.deepEqual(problems, []);
    } finally {
      await page.context().close();
    }
  });
}
