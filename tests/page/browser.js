// Serves dist/ and drives it in Chromium. The site is served from a subfolder, as on a static host.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { toolPath } from "../../scripts/lib/tools.js";

const FOLDER = "/tools/nextuse/";
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export async function serveSite(folder = fileURLToPath(new URL("../../dist", import.meta.url))) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(FOLDER)) return void response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length - 1);
    response.setHeader("access-control-allow-origin", "*");
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${port}${FOLDER}`, close };
}

export const launchChromium = () => chromium.launch({ executablePath: toolPath("chromium"), args: QUIET });

/**
 * Waits until no view is behind its input. One answer can lead to another question, so it must hold for two frames.
 * @param {import("playwright-core").Page} page
 */
export async function settled(page) {
  const busy = page.locator('[aria-busy="true"]');
  await page.getByRole("grid", { name: "Distances", includeHidden: true }).waitFor({ state: "attached" });
  do {
    await busy.first().waitFor({ state: "detached", timeout: 120_000 });
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  } while (await busy.count());
}

/**
 * Replaces the input, as a paste does.
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  const editor = page.getByRole("textbox", { name: "MIR" });
  // Where the editor is out of view, the page itself takes a paste.
  const target = (await editor.count()) ? editor : page.locator("body");
  if (target === editor) await editor.press("ControlOrMeta+a");
  await target.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }),
    );
  }, text);
}

export async function startSite() {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  return {
    url: site.url,
    browser,
    /** @param {import("playwright-core").BrowserContextOptions} [options] */
    async open(options) {
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
      const page = await context.newPage();
      /** @type {string[]} */
      const problems = [];
      page.on("pageerror", (error) => problems.push(String(error.stack)));
      context.on(
        "request",
        (request) => request.url().startsWith(site.url) || problems.push(`asked for ${request.url()}`),
      );
      await page.goto(site.url);
      await page.getByRole("textbox", { name: "MIR" }).waitFor();
      await settled(page);
      return { page, problems };
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}
