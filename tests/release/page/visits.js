// How to open what a release has stored, and how to see what it shows.
import { createHash } from "node:crypto";
import { pathToFileURL } from "node:url";
import { readFixture } from "../../support/nextuse.js";

const LOG = readFixture("samples/amdgpu-dump-two-passes.txt");
const { state: EVERY_KEY } = JSON.parse(readFixture("share/v1-links.json")).find(
  ({ name }) => name === "every key",
);
const functionOf = (name) => `---
name: ${name}
tracksRegLiveness: true
body: |
  bb.0:
    %0:vreg_64 = IMPLICIT_DEF
    %1:vgpr_32 = V_MOV_B32_e32 1, implicit $exec
    S_NOP 0, implicit %0.sub0
    S_NOP 0, implicit %1
    S_ENDPGM 0, implicit %0.sub1
...
`;
export const TWO_FUNCTIONS = functionOf("first") + functionOf("second");

export const DRAFTS = [functionOf("oldest"), LOG, `# größe 寄存器 🙂\n${functionOf("newest")}`];
export const ONE_FILE_FLAGS = ["--format", "html", "--function", "second", "--budget", "vgpr=2"];

const PARTS = {
  grid: ["grid", "Distances"],
  graph: ["figure", "Control-flow graph"],
  chart: ["figure", "Register pressure"],
  inspector: ["region", "Inspector"],
  editor: ["textbox", "MIR"],
};

/**
 * What is on show, once it has settled.
 * @param scope A page, or a frame.
 * @param {"nextuse-workbench" | "nextuse-viewer"} tag
 */
export async function look(scope, tag) {
  const facts = await scope.locator(tag).evaluate(async (element, keys) => {
    const { session } = element;
    do await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    while (session.busy || session.explanation.pending || session.plan.pending);
    const { state, result, row, explanation, plan } = session;
    return {
      state: Object.fromEntries(keys.map((key) => [key, state[key]])),
      function: [result.entry.index, result.entry.name, result.entry.pass, result.outline.model],
      row: state.line === null ? null : row,
      distance: explanation.value?.distance ?? null,
      hasPlan: plan.value !== null,
      theme: getComputedStyle(element).colorScheme,
    };
  }, Object.keys(EVERY_KEY));
  if (tag === "nextuse-workbench" || facts.state.view === "table")
    await scope.locator('[role="grid"]').waitFor({ state: "attached" });
  const parts = [];
  for (const [part, [role, name]] of Object.entries(PARTS))
    if (await scope.getByRole(role, { name, exact: true }).isVisible()) parts.push(part);
  // A link's texts are in its fragment already.
  const { mir, other, ...choices } = facts.state;
  // The input now chooses the tab that a link does not name. `parts` has whether it is still the inspector.
  choices.panel ??= "inspector";
  return { ...facts, state: choices, lengths: [mir.length, other?.length ?? null], parts };
}

/** Each way in, given a page, the site's address, and `host(path, body)`, which puts a file on another origin. */
export const VISITS = {
  async link({ page, site }, fragment) {
    await page.goto("about:blank");
    await page.goto(site + fragment);
    await page.locator(".cm-content").waitFor({ state: "attached" });
    return look(page, "nextuse-workbench");
  },
  async iframe({ page, site, host }, rest) {
    await page.goto(
      host("/frame.html", `<iframe src="${site}embed.html${rest}" width="900" height="420"></iframe>`),
    );
    return look(page.frameLocator("iframe"), "nextuse-viewer");
  },
  async element({ page, site, host }, markup) {
    host("/two.mir", TWO_FUNCTIONS);
    await page.goto(
      host("/element.html", `<!doctype html><script type="module" src="${site}embed.js"></script>${markup}`),
    );
    return look(page, "nextuse-viewer");
  },
  async file({ page }, path) {
    await page.goto(pathToFileURL(path).href);
    return look(page, "nextuse-workbench");
  },
};

/** Stands for the site's address in a record. */
export const SITE = "https://docs.example/nextuse/";

const digestOf = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

/** Every key of the state, with digests for its texts, and the function and the occupancy on show. */
export async function lookWhole(scope, tag) {
  const { state, ...facts } = await scope.locator(tag).evaluate(async ({ session }) => {
    // 48e2662 had it under the other name.
    const judging = session.judging ?? session.verdict;
    const deadline = Date.now() + 60_000;
    do await new Promise((done) => setTimeout(done, 50));
    while ((session.busy || judging.pending) && Date.now() < deadline);
    const { result, row } = session;
    return {
      state: session.state,
      function: result.entry.name,
      row,
      waves: judging.value?.waves ?? null,
    };
  });
  for (const key of ["mir", "other", "sources", "files", "otherFiles"]) state[key] = digestOf(state[key]);
  return { state, ...facts };
}

/** Opens a link, or a page with a snippet. */
export async function visit({ page, site, host }, way, given) {
  const text = given.replaceAll(SITE, site);
  await page.goto("about:blank");
  await page.goto(way === "link" ? text : host("/snippet.html", `<!doctype html>${text}`));
  return lookWhole(
    way === "iframe" ? page.frameLocator("iframe") : page,
    way === "link" ? "nextuse-workbench" : "nextuse-viewer",
  );
}

/** Gives the site's origin the database that a release left. */
export async function restoreDatabase(page, site, storage) {
  await page.goto(`${site}icon.svg`);
  await page.evaluate(async ({ name, version, stores }) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const { name: storeName, keyPath, keys: ids, values: items } of stores) {
        const store = request.result.createObjectStore(storeName, { keyPath });
        for (const [i, item] of items.entries()) store.put(item, keyPath ? undefined : ids[i]);
      }
    };
    await new Promise((done) => (request.onsuccess = done));
    request.result.close();
  }, storage);
}
