// Firefox and WebKit behind one small interface: `goto`, `reload`, `type`, and `run` for a function in the page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { toolPath } from "../support/nextuse.js";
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

export async function firefox(t) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: toolPath("firefox"),
    extraPrefsFirefox: QUIET,
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1440, height: 900 });
  return {
    goto: (address) => page.goto(address),
    reload: () => page.reload(),
    type: (text) => page.keyboard.type(text),
    run: (action, ...given) => page.evaluate(action, ...given),
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK has no headless mode, and speaks only WebDriver. */
export async function webkit(t) {
  const screen = spawn(toolPath("xvfb"), [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1440x900x24",
    "-nolisten",
    "tcp",
  ]);
  const display = `:${String(await once(screen.stdout, "data")).trim()}`;
  const port = await freePort();
  const driver = spawn(toolPath("webkit"), [`--port=${port}`], {
    env: { ...process.env, DISPLAY: display, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    stdio: "ignore",
  });
  let session = "";
  async function ask(path, body, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  t.after(async () => {
    if (session) await ask("", undefined, "DELETE").catch(() => {});
    driver.kill();
    screen.kill();
  });
  await eventually(() => ask("/status", undefined, "GET"));
  session = `/session/${(await ask("/session", { capabilities: {} })).sessionId}`;
  const strokes = (text) =>
    [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  return {
    goto: (url) => ask("/url", { url }),
    reload: () => ask("/refresh", {}),
    type: (text) => ask("/actions", { actions: [{ type: "key", id: "keys", actions: strokes(text) }] }),
    run: (action, ...args) => ask("/execute/sync", { script: `return (${action})(...arguments)`, args }),
  };
}
