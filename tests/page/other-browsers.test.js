import assert from "node:assert/strict";
import { test } from "node:test";
import { LOOP } from "../exports/inputs.js";
import { fragmentOf, stateOf } from "../share/links.js";
import { serve } from "../share/support.js";
import { serveSite } from "./browser.js";
import { firefox, webkit } from "./other-browsers.js";
import { eventually } from "./support.js";

/** Runs in the page. Gives a property of the first match in any shadow root, or calls it. */
function reach(selector, property) {
  const roots = [document];
  for (const root of roots) {
    const found = root.querySelector(selector);
    if (found) return typeof found[property] === "function" ? (found[property]() ?? null) : found[property];
    for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) roots.push(shadowRoot);
  }
  throw new Error(`nothing is ${selector}`);
}

for (const [name, start] of Object.entries({ Firefox: firefox, WebKit: webkit }))
  test(`in ${name}`, async (t) => {
    const site = await serveSite();
    t.after(site.close);
    const { goto, reload, type, run } = await start(t);
    const get = (selector, property) => eventually(() => run(reach, selector, property));
    const shows = (selector, pattern) =>
      eventually(async () => assert.match(await run(reach, selector, "textContent"), pattern));
    const state = () => run(() => document.querySelector("nextuse-workbench").session.state);
    const holds = (wanted) =>
      eventually(async () => {
        const now = await state();
        assert.deepEqual(now, { ...now, ...wanted });
      });

    await t.test("the page draws and explains", async () => {
      await goto(site.url);
      await shows('[aria-label="Distances"]', /%out 1282↻/);
      await shows('[aria-label="Control-flow graph"]', /bb\.4/);
      await shows('[aria-label^="VGPR peak"]', /peak 9/);
      await get('[aria-label="Live registers"] [data-register="%out"]', "click");
      await shows('[aria-label="Parts of the distance"]', /Distance\s*\d+/);
    });

    await t.test("a link opens, and its edit is a draft that a reload, Back and Forward keep", async () => {
      await goto(site.url + fragmentOf({ mir: LOOP, line: 15, model: "exact" }));
      await shows('[role="row"][aria-selected="true"]', /GLOBAL_LOAD_DWORD/);
      await get("nextuse-editor", "focus");
      await type("# ");
      await holds({ mir: `# ${LOOP}`, model: "exact" });
      await reload();
      await holds({ mir: `# ${LOOP}`, model: "exact" });
      await shows('[label="Your drafts"]', /total/);
      await run(() => history.back());
      await holds({ mir: LOOP, line: 15 });
      await run(() => history.forward());
      await holds({ mir: `# ${LOOP}` });
      await run(() => history.back());
      await holds({ mir: LOOP });
    });

    await t.test("Share's link and element give the view", async () => {
      await shows('[role="row"][aria-selected="true"]', /GLOBAL_LOAD_DWORD/);
      await get('[aria-haspopup="dialog"].open', "click");
      const shared = { mir: LOOP, line: 15, model: "exact" };
      assert.deepEqual(stateOf(await get('textarea[aria-label="Link"]', "value")), shared);
      const element = await get('textarea[aria-label="Element"]', "value");
      const docs = await serve((_, response) =>
        response.writeHead(200, { "content-type": "text/html" }).end(element),
      );
      t.after(docs.close);
      await goto(docs.origin);
      await shows('[role="row"][aria-selected="true"]', /GLOBAL_LOAD_DWORD/);
      assert.deepEqual(stateOf(await get("a[target]", "href")), shared);
    });
  });
