// What the Share dialog says, and that its snippets show what the page showed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";
import { paste, settled } from "../page/browser.js";
import { eventually } from "../page/support.js";
import { TWO_FUNCTIONS } from "../release/page/visits.js";
import { runCli } from "../support/nextuse.js";
import {
  AWKWARD_MARKDOWN,
  alerts,
  browserTest,
  CORS,
  checkLines,
  clipboard,
  field,
  fragmentOf,
  LOOP,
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
const docsPage = (body) => `<!doctype html>${body}`;

browserTest("a link holds the texts that the dialog names, and no other", async ({ page, site }) => {
  const sources = { "k.py": "secret" };
  await open(page, site + fragmentOf({ mir: LOOP, other: TWO_FUNCTIONS, sources }));
  assert.deepEqual(stateOf(await share(page)), { mir: LOOP });
  const holdings = page.getByRole("group", { name: "What the link holds" });
  assert.match(await holdings.innerText(), /all of the input, 21 lines/);
  await holdings.getByRole("checkbox", { name: "The second input, 22 lines" }).check();
  await eventually(async () => assert.equal(stateOf(await clipboard(page)).other, TWO_FUNCTIONS));
  assert.doesNotMatch(
    (await field(page, "Element")) + JSON.stringify(stateOf(await clipboard(page))),
    /secret/,
  );
  await holdings.getByRole("checkbox", { name: "Your source: k.py" }).check();
  await eventually(async () => assert.deepEqual(stateOf(await clipboard(page)).sources, sources));

  await page.keyboard.press("Escape");
  await paste(page, LOOP.replace("total", "unrelated"));
  await settled(page);
  assert.deepEqual(Object.keys(stateOf(await share(page))), ["mir"]);
  await page.locator('[aria-label="What the link holds"][aria-busy="false"]').waitFor();
  assert.equal(await holdings.getByRole("checkbox").count(), 0);
});

browserTest("of a log, nothing but the code leaves until the rest is ticked", async ({ page, site }) => {
  const log = `export TOKEN=hunter2\n${TWO_FUNCTIONS}make: done\n`;
  await open(page, site);
  await paste(page, log);
  await settled(page);
  const link = await share(page);
  assert.equal(stateOf(link).mir, TWO_FUNCTIONS);
  assert.equal(page.url(), link);
  assert.doesNotMatch(await field(page, "Element"), /hunter2/);
  assert.equal(stateOf(/src="(.*?)"/.exec(await field(page, "Iframe"))[1]).mir, TWO_FUNCTIONS);
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "One-file HTML").click()]);
  assert.equal(
    stateOf(/id="state">(.*?)</.exec(readFileSync(await file.path(), "utf8"))[1]).mir,
    TWO_FUNCTIONS,
  );

  await page.getByRole("checkbox", { name: "The rest: 2 lines" }).check();
  await eventually(async () => assert.equal(stateOf(await clipboard(page)).mir, log));
});

browserTest("the address holds what the dialog says, and a reload loses nothing", async ({ page, site }) => {
  const sources = { "k.py": "secret" };
  await open(page, site + fragmentOf({ mir: TWO_FUNCTIONS, sources }));
  await share(page);
  assert.deepEqual(stateOf(page.url()), { mir: TWO_FUNCTIONS });
  await page.getByRole("checkbox", { name: /Only the function/ }).check();
  await eventually(async () => {
    assert.doesNotMatch(stateOf(page.url()).mir, /second/);
    assert.equal(page.url(), await clipboard(page));
  });
  await page.reload();
  await settled(page);
  const state = await pageState(page);
  assert.deepEqual([state.mir, state.sources], [TWO_FUNCTIONS, sources]);
});

browserTest("a link that gave no text is not shared, and the draft comes back", async ({ page, site }) => {
  await open(page, site);
  await paste(page, LOOP);
  await page.goto(site + fragmentOf({ mir: TWO_FUNCTIONS }).slice(0, -20));
  await alerts(page, "cut off");
  await button(page, "Share").click();
  await page.getByText("There is nothing to share.").waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Dismiss").click();
  await eventually(async () => assert.equal((await pageState(page)).mir, LOOP));
});

browserTest("the element and the iframe show the lane, bank and budget", async ({ page, site, host }) => {
  const lane = { function: "second", line: 18, register: "%0", subregister: "sub1", unfolded: ["%0"] };
  const state = {
    mir: TWO_FUNCTIONS,
    ...lane,
    bank: "vgpr",
    filter: "%0",
    raw: true,
    budget: { vgpr: 2 },
    cpu: "gfx90a",
  };
  await open(page, site + fragmentOf(state));
  await share(page);
  await page.goto(
    host("/docs.html", docsPage((await field(page, "Element")) + (await field(page, "Iframe")))),
  );
  for (const scope of [page, page.frameLocator("iframe")]) {
    await scope.getByText("%0.sub1 at line 18: distance 3").waitFor();
    assert.deepEqual(stateOf(await openLink(scope).getAttribute("href")), state);
    await scope.getByRole("button", { name: "Pressure", exact: true }).click();
    assert.equal(await scope.getByRole("slider", { name: "VGPR budget" }).getAttribute("aria-valuenow"), "2");
  }
});

browserTest("the element works in Markdown, with the cursor on a comment", async ({ page, site, host }) => {
  await open(page, site + fragmentOf({ mir: AWKWARD_MARKDOWN, line: 2, function: "since-renamed" }));
  await share(page);
  const markdown = `# Spills\n\nText.\n\n${await field(page, "Element")}\n\nMore *text*.\n`;
  await page.goto(host("/docs.html", docsPage(new MarkdownIt({ html: true }).render(markdown))));
  await shown(page, "GLOBAL_LOAD_DWORD");
  assert.deepEqual(stateOf(await openLink(page).getAttribute("href")), { mir: AWKWARD_MARKDOWN });
  assert.deepEqual(await page.locator("h1, em").allTextContents(), ["Spills", "text"]);
  assert.equal(await page.locator(".problem").count(), 0);
});

browserTest(
  "a text too long for a link opens by its address, at the same place",
  async ({ page, site, host }) => {
    const src = host("/large.mir", TWO_FUNCTIONS + checkLines(25_000), CORS);
    const element = `<next-use src="${src}" function="second" line="19" register="%1"></next-use>`;
    await page.goto(
      host("/docs.html", docsPage(`<script type="module" src="${site}embed.js"></script>${element}`)),
    );
    await selectedRow(page).waitFor();
    const address = await openLink(page).getAttribute("href");
    assert.match(address, /#src=/);
    await open(page, address);
    const { function: name, line, register } = await pageState(page);
    assert.deepEqual([name, line, register], ["second", 19, "%1"]);

    await share(page);
    await page.getByText("too long for an iframe").waitFor();
    await page.getByText("the address bar does not follow the view").waitFor();
    assert.equal(await page.getByRole("textbox", { name: "Iframe" }).count(), 0);
  },
);

browserTest("a link that fits only without its Markdown gets a warning", async ({ page, site }) => {
  await open(page, site + fragmentOf({ mir: LOOP }));
  const { length } = await share(page);
  await open(page, site);
  await page.evaluate(
    (query) => history.replaceState(history.state, "", query),
    `?${"x".repeat(65_536 - length - 1)}`,
  );
  await paste(page, LOOP);
  await settled(page);
  await share(page);
  await page
    .getByText(/is 65,536 characters long\. As Markdown it is .* too long for a GitHub comment/)
    .waitFor();
});

browserTest(
  "a download of all functions leaves out one with an error, and says so",
  async ({ page, site }) => {
    const mir = LOOP + LOOP.replace("total", "broken").replace("SCC1 %bb.1", "SCC1 %bb.9");
    await open(page, site + fragmentOf({ mir }));
    await share(page);
    await page.getByRole("combobox", { name: "What to download" }).selectOption("all");
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, "CSV").click()]);
    assert.equal(readFileSync(await file.path(), "utf8"), runCli(["--format", "csv"], { input: mir }).stdout);
    await alerts(page.getByRole("dialog"), "bb.9");
  },
);

browserTest("an element whose src hangs says that it is loading", async ({ t, page, site, host }) => {
  const silent = await serve(() => {});
  t.after(silent.close);
  const element = `<next-use src="${silent.origin}/a.mir"></next-use>`;
  await page.goto(
    host("/docs.html", docsPage(`<script type="module" src="${site}embed.js"></script>${element}`)),
  );
  await page.getByRole("status").getByText("a.mir").waitFor();
  assert.ok((await page.locator("next-use").boundingBox()).height > 20);
});
