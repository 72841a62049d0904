import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { toolPath } from "../support/nextuse.js";
import { serveSite } from "./browser.js";
import { eventually } from "./support.js";

// Puppeteer's own profile already turns off updates, telemetry and remote settings.
const QUIET = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "browser.region.network.url": "",
  "browser.safebrowsing.provider.mozilla.updateURL": "",
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

test("in Firefox, the page draws, explains and follows an edit", async (t) => {
  const site = await serveSite();
  t.after(site.close);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: toolPath("firefox"),
    extraPrefsFirefox: QUIET,
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(site.url);
  const shows = (selector, pattern) =>
    eventually(async () =>
      assert.match(await page.$eval(`>>> ${selector}`, (element) => element.textContent), pattern),
    );

  await shows('[aria-label="Distances"]', /%out 1282↻/);
  await shows('[aria-label="Control-flow graph"]', /bb\.4/);
  await shows('[aria-label="Register pressure"]', /peak 9/);
  await page.click('>>> [aria-label="Live registers"] button');
  await shows('[aria-label="Parts of the distance"]', /Distance\s*1666/);
  await page.keyboard.press("e");
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type("S_NOP 7, implicit %1");
  await shows('[aria-label="Distances"]', /S_NOP 7, implicit %1/);
  assert.deepEqual(errors, []);
});
