// Records what a release's Share, command line and drafts give, and what that release then shows of each:
//   node tests/release/page/record.js BUILT_CHECKOUT NAME
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { launchChromium, serveSite } from "../../page/browser.js";
import { ROOT, readFixture } from "../../support/nextuse.js";
import { lookWhole, SITE, TWO_FUNCTIONS, visit } from "./visits.js";

const [release, name] = [resolve(process.argv[2]), process.argv[3]];
const { bin } = JSON.parse(readFileSync(join(release, "package.json"), "utf8"));
const { encodeFragment } = await import(join(release, "wasm/api/permalink.js"));
const folder = mkdtempSync(join(tmpdir(), "nextuse-"));
const cli = (...args) =>
  execFileSync(process.execPath, [join(release, bin.nextuse), ...args], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 24,
  });

const TRITON = join(ROOT, "tests/kernels/triton");
const matmul = gunzipSync(readFileSync(join(TRITON, "matmul.amdgcn.gz"))).toString();
const metadata = readFileSync(join(TRITON, "matmul.json"), "utf8");
const launch = { language: "triton", lds: JSON.parse(metadata).shared, wavesPerEu: 0 };
const calls = readFixture("assembly/calls.s");
const files = { "cache/A/matmul.amdgcn": matmul, "cache/A/matmul.json": metadata, "cache/calls.s": calls };
const STATES = {
  "a kernel with its settings and source": {
    mir: matmul,
    launch,
    sources: { "kernels.py": "# größe\n".repeat(40) },
    panel: "sources",
    stack: "line",
    group: "kind",
    order: "size",
    budget: { vgpr: 64 },
  },
  "a what-if": { mir: matmul, launch, lds: 1024, panel: "spills" },
  "a comparison": {
    mir: TWO_FUNCTIONS,
    other: calls,
    otherLaunch: launch,
    panel: "compare",
    line: 18,
    register: "%0",
  },
  "a folder": {
    mir: matmul,
    launch,
    files,
    file: "cache/A/matmul.amdgcn",
    maximized: "kernels",
    kernelFilter: "mat",
  },
  "a CPU's function": { mir: readFixture("samples/x86_64-ssa.mir"), bank: "gpr", view: "matrix" },
};

const [server, browser] = await Promise.all([serveSite(join(release, "dist")), launchChromium()]);
const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
const page = await context.newPage();
const hosted = new Map();
await page.route("**/hosted/*", (route) => route.fulfill(hosted.get(route.request().url())));
function host(path, body) {
  const address = new URL(`/hosted${path}`, server.url).href;
  hosted.set(address, { body, contentType: "text/html; charset=utf-8" });
  return address;
}
const visitor = { page, site: server.url, host };
const shared = [];
const keep = (title, way, given) => shared.push({ title, way, given: given.replaceAll(server.url, SITE) });

for (const [title, state] of Object.entries(STATES)) {
  await visit(visitor, "link", SITE + encodeFragment(state));
  await page.getByRole("button", { name: "Share" }).click();
  const source = page.getByRole("checkbox", { name: /^Your source/ });
  if (state.sources) await source.check();
  for (const label of ["Link", "Element", "Iframe"]) {
    await page.getByRole("button", { name: `Copy: ${label}`, exact: true }).click();
    await page.getByText(`${label} copied.`).waitFor();
    keep(title, label.toLowerCase(), await page.evaluate(() => navigator.clipboard.readText()));
  }
}
for (const entry of ["A", "B"]) cpSync(TRITON, join(folder, "cache", entry), { recursive: true });
writeFileSync(join(folder, "cache/calls.s"), calls);
writeFileSync(join(folder, "two.mir"), TWO_FUNCTIONS);
keep("nextuse link", "link", cli("link", "--base", SITE, "cache/A/matmul.amdgcn.gz").trim());
keep(
  "nextuse link --only",
  "link",
  cli("link", "--base", SITE, "--only", "second", "--line", "18", "two.mir").trim(),
);
// A one-file HTML brings its own program. What a later build must read is the state in it.
keep("--format html", "link", SITE + /id="state">(.*?)</.exec(cli("--format", "html", "cache"))[1]);
for (const item of shared) item.shown = await visit(visitor, item.way, item.given);

await page.goto("about:blank");
await page.goto(server.url);
const drafts = [];
for (const state of Object.values(STATES).filter(({ lds }) => !lds)) {
  const id = await page.locator("nextuse-workbench").evaluate(async (workbench, given) => {
    const documents = workbench.documents ?? workbench.desk;
    documents.replace(given, { isUnrelated: true });
    await documents.drafts.refresh();
    return documents.drafts.list[0].id;
  }, state);
  drafts.push({ id, shown: await lookWhole(page, "nextuse-workbench") });
}
const storage = await page.evaluate(async () => {
  const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await outcome(indexedDB.open("nextuse"));
  const stores = [];
  for (const storeName of database.objectStoreNames) {
    const store = database.transaction(storeName).objectStore(storeName);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(outcome));
    stores.push({ name: storeName, keyPath: store.keyPath, keys, values });
  }
  return { name: database.name, version: database.version, stores };
});

writeFileSync(
  new URL(`${name}.json.gz`, import.meta.url),
  gzipSync(JSON.stringify({ shared, drafts, storage })),
);
rmSync(folder, { recursive: true });
await browser.close();
server.close();
