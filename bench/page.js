// node bench/page.js LLC FILE.mir
// Times the page from a paste to a drawn table and graph, beside LLVM's process on the same file, and
// then how long the page takes to answer scrolling, panning and selecting on the largest shapes.
// LLC is an `llc` that has the next-use pass. Build the site first.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { paste, settled, startSite } from "../tests/page/browser.js";
import { diamonds, wide } from "../tests/support/shapes.js";
import { median, timeCall } from "./measure.js";

/** @import { Page } from "playwright-core" */

const RUNS = 7;
const STEPS = 30;

/**
 * @param {string} llc
 * @param {string} file
 */
function timeLlvm(llc, file) {
  const flags = [
    "-mtriple=amdgcn",
    "-run-pass=amdgpu-next-use-printer",
    "-amdgpu-next-use-analysis-dump-distance-as-json=-",
  ];
  return timeCall(() =>
    execFileSync(llc, [...flags, "-filetype=null", file], { stdio: "ignore", timeout: 120_000 }),
  );
}

/**
 * Milliseconds from the event that `act` causes to the end of the first frame in which neither the
 * grid nor a figure is busy.
 * It is measured inside the page, so that the cost of driving the browser stays out.
 * @param {Page} page
 * @param {string} type The event's.
 * @param {() => Promise<unknown>} act
 */
async function timeAnswer(page, type, act) {
  const timer = await page.evaluateHandle((eventType) => {
    /** @type {(root: Document | ShadowRoot) => boolean} */
    const busy = (root) =>
      [...root.querySelectorAll("*")].some(
        (node) =>
          node.matches("[role=grid][aria-busy=true], figure[aria-busy=true]") ||
          (node.shadowRoot && busy(node.shadowRoot)),
      );
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const begun = new Promise((done) =>
      addEventListener(eventType, () => done(performance.now()), { capture: true, once: true }),
    );
    const elapsed = begun.then(async (start) => {
      do await frame();
      while (busy(document));
      return performance.now() - start;
    });
    return { elapsed };
  }, type);
  await act();
  return timer.evaluate(({ elapsed }) => elapsed);
}

/**
 * @param {Page} page
 * @param {string} type
 * @param {() => Promise<unknown>} act
 */
async function timeSteps(page, type, act) {
  const times = [];
  for (let step = 0; step < STEPS; step++) times.push(await timeAnswer(page, type, act));
  return `${median(times).toFixed(0)} ms`;
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function timeUse(page, text) {
  const drawn = await timeAnswer(page, "paste", () => paste(page, text));
  await page.getByRole("button", { name: "VGPR peak" }).click();
  await settled(page);
  const grid = page.getByRole("grid", { name: "Distances" });
  const wheel = () => page.mouse.wheel(0, 200);
  await grid.hover();
  const scroll = await timeSteps(page, "wheel", wheel);
  await grid.focus();
  const select = await timeSteps(page, "keydown", () => page.keyboard.press("ArrowDown"));
  await page.getByRole("figure", { name: "Control-flow graph" }).hover();
  const pan = await timeSteps(page, "wheel", wheel);
  const line = page.getByRole("slider", { name: "VGPR budget" });
  await line.press("ArrowDown");
  await settled(page);
  let down = false;
  const budget = await timeSteps(page, "keydown", () => {
    down = !down;
    return page.keyboard.press(down ? "ArrowDown" : "ArrowUp");
  });
  await page.keyboard.press("Delete");
  await page.getByRole("tab", { name: "Inspector" }).click();
  return {
    paste: `${drawn.toFixed(0)} ms`,
    scroll,
    select,
    pan,
    budget,
    elements: await page.locator("*").count(),
  };
}

const [llc, file] = process.argv.slice(2);
if (!file) {
  console.error("usage: node bench/page.js LLC FILE.mir");
  process.exit(2);
}
const text = readFileSync(file, "utf8");
const site = await startSite();
try {
  const [ours, theirs] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let run = 0; run < RUNS; run++) {
    // A new page each time, so that nothing is warmer than at a user's first paste.
    const { page } = await site.open();
    ours.push(await timeAnswer(page, "paste", () => paste(page, text)));
    await page.context().close();
    theirs.push(timeLlvm(llc, file));
  }
  console.log(
    `Paste to drawn: ${median(ours).toFixed(0)} ms. LLVM's process: ${median(theirs).toFixed(0)} ms.`,
  );
  console.log(
    `The page takes ${(median(ours) / median(theirs)).toFixed(2)} of LLVM's time (medians of ${RUNS}).`,
  );

  const { page } = await site.open();
  console.log(`From an action until the grid, graph and chart have its answer (medians of ${STEPS}):`);
  console.table({
    file: await timeUse(page, text),
    "diamonds 1700": await timeUse(page, diamonds(1700)),
    "wide 5000": await timeUse(page, wide(5000)),
  });
} finally {
  await site.close();
}
