// Inputs, a browser, and a second origin that stands for somebody's docs site.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import sirv from "sirv";
import { LOOP, withNames } from "../exports/inputs.js";
import { launchChromium, settled } from "../page/browser.js";
import { ROOT } from "../support/nextuse.js";

export * from "./links.js";
export { LOOP };

export const AWKWARD_NAME = `=1+<img src=x onerror=alert(1)>"'&amp;](x)</script>`;
export const AWKWARD_STRING = "</script></pre><!-- <script><b>größe 寄存器 🙂</b> &lt; $& '";
export const AWKWARD = withNames(AWKWARD_NAME, AWKWARD_STRING);

/** What Markdown would take for headings, fences, emphasis and the end of a block of HTML. */
export const AWKWARD_MARKDOWN = `\n# A *comment*\twith \`ticks\`\n  \n\n\`\`\`\n${LOOP}\`\`\`\n`;

/** Text that does not compress. */
export const checkLines = (count) =>
  Array.from(
    { length: count },
    (_, i) => `# CHECK: ${createHash("sha256").update(`${i}`).digest("hex")}\n`,
  ).join("");

/** The first code block in that language, from the heading on, of the manual's page. */
export function manualBlock(heading, language) {
  const manual = readFileSync(join(ROOT, "docs/sharing.md"), "utf8");
  const section = manual.slice(manual.indexOf(`# ${heading}\n`));
  return new RegExp(`^(\`{3,})${language}\\n(.*?)^\\1$`, "ms").exec(section)[2];
}

export async function serve(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

export const CORS = { "access-control-allow-origin": "*" };

async function start() {
  const files = sirv(join(ROOT, "dist"), { dev: true });
  const site = await serve((request, response) => {
    response.setHeaders(new Headers(CORS));
    request.url = request.url.replace(/^\/nextuse/, "");
    files(request, response);
  });
  return { site, browser: await launchChromium() };
}

let starting;
after(async () => {
  const { site, browser } = (await starting) ?? {};
  await browser?.close();
  site?.close();
});

/**
 * A test with a page that must raise no error. `site` is the address of dist/, and `host(path, body, headers)`
 * puts a file on another origin and gives its address.
 */
export function browserTest(name, body, options) {
  test(name, async (t) => {
    starting ??= start();
    const { site, browser } = await starting;
    const hosted = new Map();
    const other = await serve((request, response) => {
      const { content, headers } = hosted.get(request.url) ?? { content: "", headers: CORS };
      const type = request.url.endsWith(".html") ? "text/html; charset=utf-8" : "text/plain";
      response
        .writeHead(hosted.has(request.url) ? 200 : 404, { "content-type": type, ...headers })
        .end(content);
    });
    t.after(other.close);
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      permissions,
      ...options,
    });
    t.after(() => context.close());
    const problems = [];
    const requests = [];
    context.on("weberror", (error) => problems.push(String(error.error().stack)));
    context.on("dialog", (dialog) => problems.push("a script ran") && dialog.dismiss());
    context.on("request", (request) => requests.push(request.url()));
    const host = (path, content, headers) => {
      hosted.set(path, { content, headers });
      return other.origin + path;
    };
    await body({
      t,
      page: await context.newPage(),
      site: `${site.origin}/nextuse/`,
      host,
      requests,
      problems,
    });
    assert.deepEqual(problems, []);
  });
}

export const grid = (scope) => scope.getByRole("grid", { name: "Distances" });
export const selectedRow = (scope) => grid(scope).getByRole("row", { selected: true });
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
export const shown = (scope, text) => grid(scope).getByText(text).first().waitFor();
export const alerts = (scope, text) => scope.getByRole("alert").filter({ hasText: text }).waitFor();
export const field = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();
export const openLink = (scope) => scope.getByRole("link", { name: "Open in nextuse" });

/** The state behind the page's views. */
export const pageState = (page) =>
  page.locator("nextuse-workbench").evaluate((element) => element.session.state);

export async function open(page, address) {
  await page.goto(address);
  await settled(page);
}

/** Presses Share, and gives the link that it copied. The dialog stays open. */
export async function share(page) {
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByText("Link copied.").waitFor();
  return clipboard(page);
}

/** One of the dialog's texts, which may be too long for its field. */
export async function copied(page, label) {
  await page.getByRole("button", { name: `Copy: ${label}`, exact: true }).click();
  await page.getByText(`${label} copied.`).waitFor();
  return clipboard(page);
}
