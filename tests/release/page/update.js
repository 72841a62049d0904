// Writes record.json from a built checkout of the release: node tests/release/page/update.js CHECKOUT
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { launchChromium, paste, serveSite, settled } from "../../page/browser.js";
import { DRAFTS, ELEMENTS, LINKS, ONE_FILE_FLAGS, TWO_FUNCTIONS, VISITS, withoutProgram } from "./visits.js";

const release = resolve(process.argv[2]);
const { encodeFragment } = await import(join(release, "wasm/permalink.js"));
const [server, browser] = await Promise.all([serveSite(join(release, "dist")), launchChromium()]);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const hosted = new Map();
await page.route("**/hosted/*", (route) => route.fulfill(hosted.get(route.request().url())));
function host(path, body) {
  const address = new URL(`/hosted${path}`, server.url).href;
  hosted.set(address, { body, contentType: path.endsWith(".html") ? "text/html" : "text/plain" });
  return address;
}
const visitor = { page, site: server.url, host };
const record = { links: {}, iframes: {}, elements: {} };

for (const [name, state] of Object.entries(LINKS)) {
  const given = encodeFragment(state);
  record.links[name] = { given, shown: await VISITS.link(visitor, given) };
  if (/^(panel|the editor)/.test(name)) continue;
  const rest = name === "every key" ? `?theme=dark${given}` : given;
  record.iframes[name] = { given: rest, shown: await VISITS.iframe(visitor, rest) };
}
for (const [name, given] of Object.entries(ELEMENTS))
  record.elements[name] = { given, shown: await VISITS.element(visitor, given) };

await page.goto(server.url);
for (const [i, text] of DRAFTS.entries()) {
  await paste(page, text);
  await settled(page);
  await page.locator('[label="Your drafts"] option').nth(i).waitFor({ state: "attached" });
}
record.storage = await page.evaluate(async () => {
  const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await outcome(indexedDB.open("nextuse"));
  const stores = [];
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(outcome));
    stores.push({ name, keyPath: store.keyPath, keys, values });
  }
  return { name: database.name, version: database.version, stores, session: { ...sessionStorage } };
});

const folder = mkdtempSync(join(tmpdir(), "nextuse-"));
const html = execFileSync(process.execPath, [join(release, "wasm/cli/nextuse.cjs"), ...ONE_FILE_FLAGS], {
  input: TWO_FUNCTIONS,
  encoding: "utf8",
  maxBuffer: 2 ** 24,
});
writeFileSync(join(folder, "one.html"), html);
record.oneFile = { html: withoutProgram(html), shown: await VISITS.file(visitor, join(folder, "one.html")) };
rmSync(folder, { recursive: true });

writeFileSync(new URL("record.json", import.meta.url), `${JSON.stringify(record, null, 2)}\n`);
await browser.close();
server.close();
