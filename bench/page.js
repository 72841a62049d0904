// Times the page from a paste to its answer, beside LLVM's processes on the same code, and then how long it takes
// to answer scrolling, selecting, panning and a budget on the largest shapes.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { paste, settled, startSite } from "../tests/page/browser.js";
import { diamonds, wide } from "../tests/support/shapes.js";
import { ATTENTION, allocatorCommand, saved, unpacked } from "./inputs.js";
import { median, timeCall } from "./measure.js";
import { printHead, printRow, ratio } from "./table.js";

/** @import { Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof startSite>>} Site */

const RUNS = 9;
const STEPS = 20;
/** A user takes longer than this to paste, so the page has finished starting. */
const READING_MS = 1000;

/** The parts of the page that an answer is awaited from. */
const VIEWS = "[role=grid], figure";
const VERDICT = "[aria-label=Verdict]";
const NEXT_FRAME = ":not(*)";

/**
 * Milliseconds from the event that `act` causes to the end of the first frame in which none of `parts` is busy.
 * `inside` is by the page's clock. `outside` is by ours, and so has the cost of driving the browser too.
 * @param {Page} page
 * @param {string} type The event's.
 * @param {() => Promise<unknown>} act
 * @param {string} parts A selector.
 */
async function timeAnswer(page, type, act, parts) {
  const count = await page.locator(parts).evaluateAll((elements, eventType) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => done(undefined)));
    // A message is the first task after the frame's painting.
    const painted = () =>
      new Promise((done) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now());
        port2.postMessage(null);
      });
    const begun = new Promise((done) =>
      addEventListener(eventType, () => done(performance.now()), { capture: true, once: true }),
    );
    const elapsed = begun.then(async (start) => {
      do await frame();
      while (elements.some((element) => element.ariaBusy === "true"));
      const end = await painted();
      if (elements.some((element) => !element.isConnected)) throw new Error("a timed part left the page");
      return end - start;
    });
    Object.assign(globalThis, { elapsed });
    return elements.length;
  }, type);
  if (!count && parts !== NEXT_FRAME) throw new Error(`the page has no ${parts}`);
  const start = performance.now();
  const [inside] = await Promise.all([
    page.evaluate(() => /** @type {number} */ (/** @type {any} */ (globalThis).elapsed)),
    act(),
  ]);
  return { inside, outside: performance.now() - start };
}

/**
 * @param {Page} page
 * @param {string} type
 * @param {(step: number) => Promise<unknown>} act
 * @param {string} [parts]
 */
async function timeSteps(page, type, act, parts = VIEWS) {
  const times = [];
  for (let step = 0; step < STEPS; step++)
    times.push((await timeAnswer(page, type, () => act(step), parts)).inside);
  return median(times).toFixed(0);
}

/**
 * Drags the budget's line to and fro between two heights.
 * @param {Page} page
 */
async function timeBudget(page) {
  const line = page.getByRole("slider", { name: "VGPR budget" });
  const { x = 0, y = 0 } = (await line.locator("span").boundingBox()) ?? {};
  const move = (/** @type {number} */ step) => page.mouse.move(x + 10, y + (step % 2 ? 40 : 80));
  await page.mouse.move(x + 10, y + 8);
  await page.mouse.down();
  const follows = await timeSteps(page, "pointermove", move, NEXT_FRAME);
  await settled(page);
  const planned = await timeSteps(page, "pointermove", move);
  await page.mouse.up();
  if ((await line.getAttribute("aria-valuetext")) === "None") throw new Error("the drag set no budget");
  return [follows, planned];
}

/**
 * @param {Site} site
 * @param {string} text
 */
async function timeUse(site, text) {
  const { page } = await site.open();
  await paste(page, text);
  await settled(page);
  const grid = page.getByRole("grid", { name: "Distances" });
  const wheel = () => page.mouse.wheel(0, 200);
  await grid.hover();
  const scroll = await timeSteps(page, "wheel", wheel);
  await grid.focus();
  const select = await timeSteps(page, "keydown", () => page.keyboard.press("ArrowUp"));
  await page.getByRole("figure", { name: "Control-flow graph" }).hover();
  const pan = await timeSteps(page, "wheel", wheel);
  const elements = await page.locator("*").count();
  const budget = await timeBudget(page);
  await page.context().close();
  return [scroll, select, pan, ...budget, elements];
}

/**
 * The page and its peer take turns, so that a busy spell of the machine slows them alike.
 * @param {Site} site
 * @param {string} text
 * @param {string} parts
 * @param {string[]} peer A command.
 */
async function timePaste(site, text, parts, [program, ...flags]) {
  const [ours, theirs] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let run = 0; run < RUNS; run++) {
    // A new page each time, so that nothing is warmer than at a user's first paste.
    const { page } = await site.open({ permissions: ["clipboard-write"] });
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.getByRole("textbox", { name: "MIR" }).press("ControlOrMeta+a");
    await page.waitForTimeout(READING_MS);
    await page.keyboard.down("ControlOrMeta");
    ours.push((await timeAnswer(page, "paste", () => page.keyboard.down("v"), parts)).outside);
    await settled(page);
    await page.waitForTimeout(READING_MS);
    theirs.push(timeCall(() => execFileSync(program, flags, { stdio: "ignore", timeout: 120_000 })));
    await page.context().close();
  }
  const [own, peer] = [median(ours), median(theirs)];
  return [`${own.toFixed(0)} ms`, `${peer.toFixed(0)} ms`, ratio(peer / own)];
}

/**
 * @param {string} llc One that has the next-use printer.
 * @param {string} reference The folder of reference material.
 */
export async function benchPage(llc, reference) {
  const blocks = readFileSync(join(reference, "cases/acyclic-770bb.body.mir"), "utf8");
  const assembly = String(unpacked(reference, ATTENTION, "final.s.gz"));
  const printer = [
    llc,
    "-mtriple=amdgcn",
    "-run-pass=amdgpu-next-use-printer",
    "-amdgpu-next-use-analysis-dump-distance-as-json=-",
    "-filetype=null",
    saved("blocks.mir", blocks),
  ];

  const site = await startSite();
  try {
    printHead(`Work (medians of ${RUNS})`, "Beside", "The page", "The process", "Times as fast");
    printRow(
      "Paste to drawn, 770 blocks",
      "LLVM's printer",
      ...(await timePaste(site, blocks, VIEWS, printer)),
    );
    printRow(
      "Paste to verdict, the attention kernel's assembly",
      "`llc-22 -start-after=machine-scheduler`",
      ...(await timePaste(site, assembly, VERDICT, allocatorCommand(reference))),
    );

    printHead(
      `Input (ms, medians of ${STEPS})`,
      "Scroll",
      "Select",
      "Pan",
      "Budget's line",
      "Its plan",
      "Elements",
    );
    const inputs = { "770 blocks": blocks, "10,202 blocks": diamonds(1700), "5,000 live values": wide(5000) };
    for (const [name, text] of Object.entries(inputs)) printRow(name, ...(await timeUse(site, text)));
  } finally {
    await site.close();
  }
}
