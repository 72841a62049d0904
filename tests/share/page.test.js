// Links, history and the Share dialog, in the page.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DEFAULT_STATE } from "../../web/state/store.js";
import { paste, settled } from "../page/browser.js";
import { eventually } from "../page/support.js";
import { nextuse, readFixture, runCli, runProgram, temporaryFolder } from "../support/nextuse.js";
import { nests } from "../support/shapes.js";
import {
  AWKWARD,
  AWKWARD_NAME,
  AWKWARD_STRING,
  alerts,
  browserTest,
  CORS,
  checkLines,
  clipboard,
  field,
  fragmentOf,
  fragmentOfBytes,
  grid,
  LOOP,
  manualBlock,
  open,
  openLink,
  pageState,
  selectedRow,
  serve,
  share,
  shown,
  stateOf,
} from "./support.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const holds = (page, wanted) =>
  eventually(async () => {
    const state = await pageState(page);
    assert.deepEqual(state, { ...state, ...wanted });
  });

/** LLVM's JSON says how long it took. */
const withoutTimers = (text) => text.replace(/^(\t"time\.[\w.-]+": )[\d.e+-]+/gm, "$1");

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return readFileSync(await file.path(), "utf8");
}

browserTest("Share copies a link that restores non-ASCII text and the view", async ({ page, site }) => {
  const mir = `# größe 寄存器 🙂\n${LOOP}`;
  await open(page, site);
  await paste(page, mir);
  await page.getByRole("combobox", { name: "Model" }).selectOption("compute");
  await grid(page).getByRole("row").filter({ hasText: "GLOBAL_LOAD" }).getByText("%0").first().click();
  await button(page, "Matrix").click();
  const link = await share(page);
  assert.equal(page.url(), link);
  const options = ["--model", "compute", "--line", "16", "--register", "%0", "--view", "matrix"];
  assert.equal(runCli(["link", "--base", site, ...options], { input: mir }).stdout, `${link}\n`);

  await page.keyboard.press("Escape");
  await page.getByRole("dialog", { name: "Share" }).waitFor({ state: "detached" });
  assert.ok(await button(page, "Share").evaluate((node) => node.matches(":focus")));

  const second = await page.context().newPage();
  await open(second, link);
  assert.deepEqual(await pageState(second), await pageState(page));
  assert.match(await selectedRow(second).innerText(), /GLOBAL_LOAD/);
});

browserTest("a function of over 770 blocks makes the round trip", async ({ page, site }) => {
  const mir = nests(129);
  await open(page, site);
  await paste(page, mir);
  await page.getByText("775 blocks").waitFor();
  await settled(page);
  await grid(page).press("End");
  await settled(page);
  const last = await selectedRow(page).innerText();
  const link = await share(page);
  const second = await page.context().newPage();
  await open(second, link);
  assert.ok((await pageState(second)).mir === mir);
  await eventually(async () => assert.equal(await selectedRow(second).innerText(), last));
});

browserTest("the frozen links open, and are shared again unchanged", async ({ page, site }) => {
  for (const { fragment, state } of JSON.parse(readFixture("share/v1-links.json"))) {
    await open(page, site + fragment);
    await holds(page, { ...DEFAULT_STATE, ...state });
    assert.deepEqual(stateOf(await share(page)), state);
  }
});

browserTest("a link made by the manual's Python opens", async ({ page, site }) => {
  const { stdout } = runProgram("python3", ["-c", manualBlock("Format", "python")], { input: AWKWARD });
  await open(page, site + stdout.trim());
  await holds(page, { mir: AWKWARD, model: "compute" });
  await shown(page, AWKWARD_STRING);
});

browserTest("odd values in a link do not break the page", async ({ page, site }) => {
  const odd = { line: 1e6, register: "%none", panel: "constructor", before: 99, cpu: "z80", budget: [1] };
  await open(page, site + fragmentOf({ mir: LOOP, ...odd, filter: {}, function: "other" }));
  await shown(page, "GLOBAL_LOAD_DWORD");
});

browserTest("a bad link names its cause, and shows no other text's results", async ({ page, site }) => {
  const causes = [
    [fragmentOf({ mir: LOOP }).slice(0, -40), "cut off"],
    ["#v1=________", "damaged"],
    ["#v2=abc", "later version"],
    [fragmentOfBytes(Buffer.alloc(70 * 2 ** 20)), "64 MiB"],
  ];
  for (const [fragment, cause] of causes) {
    await page.goto(site + fragment);
    await alerts(page, cause);
    await holds(page, { mir: "" });
    assert.equal(
      await page.getByRole("list", { name: "Diagnostics" }).count(),
      0,
      "the link's is the only message",
    );
  }
  await page.goto(site + fragmentOf({ mir: LOOP, adler32: 1 }));
  await alerts(page, "not the one that was shared");
});

browserTest("#src= loads a file, or says what stopped it", async ({ page, site, host }) => {
  const from = (address) => page.goto(`${site}#src=${encodeURIComponent(address)}`);
  const good = host("/a.mir?x=1&y=2", Buffer.from(`\ufeff${LOOP}`, "utf16le"), CORS);
  await from(good);
  await holds(page, { mir: LOOP });

  const hangsUp = await serve((request) => request.socket.destroy());
  const failures = [
    [host("/closed.mir", LOOP), "CORS"],
    [new URL("/missing.mir", good).href, "not found, or is private (HTTP 404)"],
    [host("/blob.html", "<!DOCTYPE html><p>", CORS), "raw file"],
    [`${hangsUp.origin}/a.mir`, "could not be reached"],
    ["javascript:alert(1)", "not an http or https address"],
  ];
  try {
    for (const [address, cause] of failures) {
      await from(address);
      await alerts(page, cause);
    }
  } finally {
    hangsUp.close();
  }
});

browserTest("while #src= loads, the views are busy and nothing is wrong", async ({ t, page, site }) => {
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const slow = await serve(async (_, response) => response.writeHead(200, CORS).end(await answered));
  t.after(slow.close);
  await page.goto(`${site}#src=${encodeURIComponent(`${slow.origin}/a.mir`)}`);
  await page.getByText(/^Loading /).waitFor();
  assert.equal(await grid(page).getAttribute("aria-busy"), "true");
  assert.equal(await page.getByRole("list", { name: "Diagnostics" }).count(), 0);
  answer(LOOP);
  await shown(page, "GLOBAL_LOAD_DWORD");
});

browserTest("back and forward step through links, views and edits", async ({ page, site }) => {
  await open(page, site + fragmentOf({ mir: LOOP, line: 15 }));
  await page.getByRole("combobox", { name: "Model" }).selectOption("exact");
  await grid(page).press("ArrowDown");
  await eventually(() => assert.deepEqual(stateOf(page.url()), { mir: LOOP, model: "exact", line: 16 }));
  await open(page, site + fragmentOf({ mir: AWKWARD }));
  await page.getByRole("textbox", { name: "MIR" }).press("ControlOrMeta+End");
  await page.keyboard.type("# mine");
  await eventually(() => assert.equal(page.url(), site));

  const steps = [
    { mir: LOOP, model: "auto", line: 15 },
    { mir: LOOP, model: "exact", line: 16 },
    { mir: AWKWARD, model: "auto" },
    { mir: `${AWKWARD}# mine` },
  ];
  for (const step of steps.slice(0, -1).reverse()) {
    await page.goBack();
    await holds(page, step);
  }
  for (const step of steps.slice(1)) {
    await page.goForward();
    await holds(page, step);
  }
});

browserTest("a link, good or bad, leaves the draft alone", async ({ page, site }) => {
  await open(page, site);
  await paste(page, LOOP);
  await page.locator("optgroup option", { hasText: "total" }).waitFor({ state: "attached" });
  assert.equal(page.url(), site);
  await open(page, site + fragmentOf({ mir: AWKWARD }));
  await page.goto(`${site}#v1=abc`);
  await page.reload();
  await alerts(page, "This link");
  await button(page, "Dismiss").click();
  await holds(page, { mir: LOOP });
  await page.goBack();
  await alerts(page, "This link");
  await page.goBack();
  await holds(page, { mir: AWKWARD });
  await page.goBack();
  await holds(page, { mir: LOOP });
});

browserTest("a long link is measured, and the function alone is offered", async ({ page, site }) => {
  const mir = readFixture("samples/amdgpu-ssa-with-ir.mir") + checkLines(1500);
  const analysis = nextuse.open(mir);
  const line = analysis.function(0).profile().lines[20];
  await open(page, site + fragmentOf({ mir, line }));
  const selected = await selectedRow(page).innerText();
  const whole = await share(page);
  await page.getByText(`The link is ${whole.length.toLocaleString("en")} characters long`).waitFor();
  await page.getByText("a GitHub comment (65,536)").waitFor();
  await page.getByRole("checkbox", { name: /Only the function/ }).check();
  await eventually(async () => assert.ok((await clipboard(page)).length < whole.length));
  const link = await clipboard(page);
  const args = ["link", "--base", site, "--only", analysis.functions[0].name, "--line", `${line}`];
  assert.equal(runCli(args, { input: mir }).stdout, `${link}\n`);
  await open(page, link);
  await holds(page, stateOf(link));
  await eventually(async () => assert.equal(await selectedRow(page).innerText(), selected));
});

browserTest("each download equals the command line's", async ({ page, site }) => {
  const mir = LOOP + AWKWARD;
  const state = { mir, function: AWKWARD_NAME, model: "compute", budget: { vgpr: 4 } };
  const printed = (...args) =>
    runCli([...args, "--model", "compute", "--budget", "vgpr=4"], { input: mir }).stdout;
  await open(page, site + fragmentOf(state));
  await share(page);
  const formats = {
    html: "One-file HTML",
    json: "JSON",
    csv: "CSV",
    markdown: "Markdown",
    dot: "DOT",
    svg: "SVG",
    "llvm-json": "LLVM's JSON",
    lit: "lit test",
    summary: "Summary",
    table: "Text table",
  };
  for (const [format, label] of Object.entries(formats)) {
    const file = await download(page, label);
    const wanted = printed("--format", format, "--function", AWKWARD_NAME);
    assert.ok(file && withoutTimers(file) === withoutTimers(wanted), format);
  }
  await page.getByRole("combobox", { name: "What to download" }).selectOption("all");
  assert.equal(await download(page, "CSV"), printed("--format", "csv"));
});

browserTest("a link that the browser will not copy is shown whole", async ({ page, site }) => {
  const mir = LOOP + checkLines(3000);
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await open(page, site + fragmentOf({ mir }));
  await button(page, "Share").click();
  await page.getByText("The browser refused to copy").waitFor();
  assert.ok(stateOf(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue()).mir === mir);
});

browserTest("an export that cannot be made says why", async ({ page, site }) => {
  await open(page, site + fragmentOf({ mir: LOOP, model: "exact" }));
  await share(page);
  await button(page, "lit test").click();
  await alerts(page, "choose graphics or compute");
});

browserTest("the snippets work on another site, and markup stays text", async ({ page, site, host }) => {
  const mir = `\n\n${AWKWARD}`;
  await open(page, site + fragmentOf({ mir, function: AWKWARD_NAME, line: 9, register: "%0" }));
  const link = await share(page);
  const name = String.raw`=1+\<img src=x onerror=alert(1)\>"'\&amp;\](x)\</script\>`;
  assert.equal(await field(page, "Markdown link"), `[Next-use distances of ${name}](${link})`);

  await page.goto(
    host("/docs.html", `<!doctype html>${await field(page, "Element")}${await field(page, "Iframe")}`),
  );
  for (const scope of [page, page.frameLocator("iframe")]) {
    await selectedRow(scope).getByText(AWKWARD_STRING).waitFor();
    await scope.getByText(AWKWARD_NAME, { exact: true }).waitFor();
    assert.equal(await scope.locator("img").count(), 0);
    assert.equal(stateOf(await openLink(scope).getAttribute("href")).mir, mir);
  }
});

browserTest(
  "the one-file HTML works from disk, and asks for nothing",
  async ({ t, page, requests, problems }) => {
    const path = join(temporaryFolder(t), "report.html");
    const args = ["--format", "html", "--model", "exact", "--budget", "vgpr=4"];
    writeFileSync(path, runCli(args, { input: AWKWARD + LOOP }).stdout);
    // A request that the file's own policy blocks shows only here.
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    await open(page, pathToFileURL(path).href);
    await shown(page, AWKWARD_STRING);
    await holds(page, { mir: AWKWARD + LOOP, model: "exact", budget: { vgpr: 4 } });
    await page.getByRole("combobox", { name: "Function" }).selectOption({ index: 1 });
    await shown(page, "GLOBAL_LOAD_DWORD");
    await shown(page, /↓\s*%1/);
    const elsewhere = requests.filter((address) => !address.startsWith("blob:"));
    assert.deepEqual(elsewhere, [pathToFileURL(path).href]);
  },
);

browserTest("the one-file HTML works in a worker, which can be cancelled", async ({ t, page }) => {
  const path = join(temporaryFolder(t), "report.html");
  writeFileSync(path, runCli(["--format", "html"], { input: LOOP }).stdout);
  await open(page, pathToFileURL(path).href);
  // The page cannot tell a deaf worker from a very long analysis.
  await page.workers()[0].evaluate(() => (globalThis.postMessage = () => {}));
  await page.getByRole("combobox", { name: "Model" }).selectOption("exact");
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Analyse again" }).click();
  await settled(page);
  assert.equal(
    await page.locator("nextuse-workbench").evaluate(({ session }) => session.result.outline.model),
    "exact",
  );
});
