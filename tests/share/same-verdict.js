// The property that whoever is sent a kernel sees its sender's verdict, for any folder of kernels.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stemOf } from "../../wasm/api/kernels/files.js";
import { packed, packingOf } from "../../wasm/api/shareable.js";
import { decodeText } from "../../wasm/api/text.js";
import { createHost } from "../../web/engine/host.js";
import { cutterOf } from "../../web/share/prepare.js";
import { chooseEntry, placeOf } from "../../web/state/runner.js";
import { DEFAULT_STATE } from "../../web/state/store.js";
import { settled } from "../page/browser.js";
import { eventually } from "../page/support.js";
import { nextuse, temporaryFolder } from "../support/nextuse.js";
import { copied, open, share } from "./support.js";

export const kernelFiles = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => /\.(amdgcn|s|sass|mir|txt|log)(\.gz)?$/.test(path))
    .sort()
    .map((path) => join(folder, path));

/** A verdict without what counts the input's lines and functions, and with source files by their names. */
const comparable = (verdict) =>
  JSON.parse(JSON.stringify(verdict), function (key, value) {
    if (key === "index") return undefined;
    if (/^(line|column)$|Line$/.test(key) && !("file" in this)) return undefined;
    if (typeof value !== "string") return value;
    return value.replace(/\b(lines?) [\d,]+/g, "$1").replace(/(?<![\w.])\/[\w./-]*\//g, "");
  });

function verdictOf(state) {
  const analysis = nextuse.open(state.mir);
  try {
    const { index } = chooseEntry(analysis.functions, state);
    const view = analysis.function(index, { model: "exact" });
    const selected = view.rows(view.profile().lines.indexOf(state.line ?? view.profile().lines[0]), 1);
    return { verdict: comparable(view.verdict()), selected: selected[0]?.text };
  } catch (error) {
    return { error: error.kind };
  } finally {
    analysis.close();
  }
}

const host = createHost(nextuse);
const engine = { call: async (operation, ...parameters) => host(operation, parameters) };

/** For every function of the text, with the others and alone. Gives how many there are. */
export async function checkEveryFunction(text, name) {
  const analysis = nextuse.open(text);
  const { functions } = analysis;
  const cut = cutterOf(engine);
  for (const entry of functions) {
    const place = placeOf(functions, entry);
    const state = { ...DEFAULT_STATE, mir: decodeText(analysis.bytes()), ...place };
    const sent = verdictOf(state);
    if (sent.selected) state.line = analysis.function(entry.index, { model: "exact" }).profile().lines.at(-1);
    for (const only of [undefined, entry]) {
      const received = verdictOf(packed(state, await packingOf(state, cut, only)));
      const what = `${name}: ${entry.name}${only ? " alone" : ""}`;
      assert.deepEqual({ what, ...received }, { what, ...verdictOf(state) });
    }
  }
  analysis.close();
  return functions.length;
}

/** The verdict of a page or an embed, and its heading as drawn. */
async function verdictShown(scope, tag) {
  const verdict = await eventually(async () => {
    const ask = ({ session }) => !session.busy && !session.judging.pending && session.judging.value;
    return (await scope.locator(tag).evaluate(ask)) || assert.fail(`${tag} shows no verdict`);
  });
  const heading = scope.locator('[aria-label="Verdict"][aria-busy="false"]').getByRole("heading").first();
  return { verdict: comparable(verdict), heading: await heading.textContent() };
}

/** Opens the file in the page, with any .json beside it, and sends one function of it in every way. */
export async function checkEveryWay({ t, page, site, host: serve }, path, chosen) {
  const metadata = `${stemOf(path)}.json`;
  const workbench = page.locator("nextuse-workbench");
  await open(page, site);
  await page
    .getByLabel("Files", { exact: true })
    .setInputFiles([path, ...(existsSync(metadata) ? [metadata] : [])]);
  const { length } = decodeText(readFileSync(path));
  await eventually(async () =>
    assert.equal(
      await workbench.evaluate(({ session }) => !session.busy && session.state.mir.length),
      length,
    ),
  );
  await settled(page);
  await workbench.evaluate(({ session }, name) => {
    const entry = session.contents.functions.findLast((other) => other.name.includes(name));
    session.show(entry, { maximized: null });
  }, chosen ?? "");
  const sent = await verdictShown(page, "nextuse-workbench");

  const receiver = await page.context().newPage();
  const receives = async (way, address, tag, scope = receiver) => {
    await receiver.goto("about:blank");
    await receiver.goto(address);
    assert.deepEqual({ way, ...(await verdictShown(scope, tag)) }, { way, ...sent });
  };
  const link = await share(page);
  await page.getByRole("combobox", { name: "View to embed" }).selectOption("verdict");
  const [element, iframe] = [await copied(page, "Element"), await copied(page, "Iframe")];
  const html = join(temporaryFolder(t), "kernel.html");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "One-file HTML" }).click(),
  ]);
  await download.saveAs(html);
  await page.locator('[aria-label="What the link holds"][aria-busy="false"]').waitFor();
  const only = page.getByRole("checkbox", { name: /Only the function/ });
  const isOffered = (await only.count()) > 0;
  if (isOffered) await only.check();
  const alone = isOffered && (await copied(page, "Link"));
  assert.ok(alone || !chosen, "one function of several is offered alone");

  await receives("link", link, "nextuse-workbench");
  if (alone) await receives("one function", alone, "nextuse-workbench");
  await receives("element", serve("/element.html", `<!doctype html>${element}`), "nextuse-viewer");
  await receives("iframe", serve("/iframe.html", iframe), "nextuse-viewer", receiver.frameLocator("iframe"));
  await receives("HTML", pathToFileURL(html).href, "nextuse-workbench");
  await receiver.close();
  return sent.verdict;
}
