// <next-use> and embed.html, on a page from another origin.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { settled } from "../page/browser.js";
import { eventually, example } from "../page/support.js";
import { fixturePath, nextuse, readFixture } from "../support/nextuse.js";
import { nests } from "../support/shapes.js";
import {
  alerts,
  browserTest,
  CORS,
  fragmentOf,
  grid,
  LOOP,
  manualBlock,
  openLink,
  selectedRow,
  shown,
  stateOf,
} from "./support.js";

const EMBED_FILES = ["embed.js", "nextuse.wasm"];
const LIGHT = "rgb(255, 255, 255)";
const DARK = "rgb(24, 27, 32)";

const element = (attributes = "", mir = LOOP) => `<next-use ${attributes}><pre>${mir}</pre></next-use>`;
const docsPage = (site, body) =>
  `<!doctype html><script type="module" src="${site}embed.js"></script>${body}`;
const graph = (scope) => scope.getByRole("figure", { name: "Control-flow graph" });
const style = (locator, name) => locator.evaluate((node, key) => getComputedStyle(node)[key], name);
const hasSurface = (scope, colour) =>
  eventually(async () =>
    assert.equal(await style(scope.locator("nextuse-viewer"), "backgroundColor"), colour),
  );

browserTest(
  "ten elements share one instance, and start when seen",
  async ({ page, site, host, requests }) => {
    await page.addInitScript(() => {
      const { instantiate } = WebAssembly;
      window.instances = 0;
      WebAssembly.instantiate = (...parameters) => ++window.instances && instantiate(...parameters);
    });
    const gap = '<div style="height:2000px"></div>';
    const elements = Array.from({ length: 10 }, (_, i) => gap + element("", LOOP.replace("total", `f${i}`)));
    await page.goto(host("/ten.html", docsPage(site, elements.join(""))), { waitUntil: "networkidle" });
    const fetched = () => requests.filter((url) => url.startsWith(site)).map((url) => url.slice(site.length));
    assert.deepEqual(fetched(), ["embed.js"]);
    for (const [i, one] of (await page.locator("next-use").all()).entries()) {
      await one.scrollIntoViewIfNeeded();
      await shown(one, "GLOBAL_LOAD_DWORD");
      await one.getByText(`f${i}`, { exact: true }).waitFor();
      assert.equal(await grid(page).count(), i + 1);
    }
    assert.equal(await page.evaluate(() => window.instances), 1);
    assert.deepEqual(fetched(), EMBED_FILES);
  },
);

browserTest("the compiler's spills are marked from the start", async ({ page, site, host }) => {
  host("/attn.s", readFileSync(fixturePath("kernels/attention-spills/attn.amdgcn.gz")));
  await page.goto(host("/spills.html", docsPage(site, '<next-use src="attn.s"></next-use>')));
  await settled(page);
  const spills = (scope) => scope.evaluate(({ session }) => session.result.spills);
  const embedded = await spills(page.locator("next-use"));
  const { line } = embedded.moves[0];
  await page.locator("next-use").evaluate((node, value) => node.setAttribute("line", value), line);
  await selectedRow(page).getByText("scratch_").waitFor();
  const row = await selectedRow(page).innerText();
  assert.match(row, /[↓↑]/);

  await page.goto(await openLink(page).getAttribute("href"));
  await settled(page);
  assert.deepEqual(await spills(page.locator("nextuse-workbench")), embedded);
});

browserTest("a site that lacks the WebAssembly is told so", async ({ page, site, host }) => {
  await page.route(`${site}nextuse.wasm`, (route) => route.fulfill({ status: 404, headers: CORS }));
  await page.goto(host("/chart.html", docsPage(site, element())));
  await alerts(page, `${site}nextuse.wasm`);
  assert.ok(await page.locator("pre").isVisible());
});

browserTest("counts without code get their verdict, whatever the view", async ({ page, site, host }) => {
  host("/remarks.txt", readFixture("kernels/library-gfx942-clang22/remarks.txt"));
  await page.goto(
    host(
      "/counts.html",
      docsPage(site, '<next-use src="remarks.txt" function="stencil_nobounds"></next-use>'),
    ),
  );
  await page
    .getByRole("region", { name: "Verdict" })
    .getByRole("heading", { name: /^Spills/ })
    .waitFor();
});

browserTest("every view works under the manual's policy", async ({ page, site, host, problems }) => {
  const [name, policy] = manualBlock("Other origins and Content-Security-Policy", "http")
    .replaceAll("https://docs.example", new URL(site).origin)
    .trim()
    .split(": ");
  await page.exposeFunction("violated", (directive) => problems.push(directive));
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => window.violated(event.violatedDirective)),
  );
  await page.goto(
    host("/strict.html", docsPage(site, element('line="15" register="%1"')), { [name]: policy }),
  );
  await shown(page, "GLOBAL_LOAD_DWORD");
  await hasSurface(page, LIGHT);
  const views = {
    Graph: graph(page).getByText("bb.1", { exact: true }),
    Pressure: page.getByRole("figure", { name: "Register pressure" }).locator(".area"),
    Inspector: page.getByRole("region", { name: "Inspector" }).getByText("GLOBAL_LOAD_DWORD"),
    Matrix: grid(page).getByRole("columnheader", { name: "%1" }),
    Verdict: page.getByRole("region", { name: "Verdict" }),
  };
  for (const [view, part] of Object.entries(views)) {
    await page.getByRole("button", { name: view, exact: true }).click();
    await part.first().waitFor();
  }
});

browserTest(
  "a policy that forbids WebAssembly gets a message and the <pre>",
  async ({ page, site, host }) => {
    const headers = { "content-security-policy": `script-src ${site}` };
    await page.goto(host("/strict.html", docsPage(site, element()), headers));
    await alerts(page, "Content-Security-Policy");
    assert.ok(await page.locator("pre").isVisible());
  },
);

browserTest("the manual's example works", async ({ page, site, host }) => {
  host("/kernel.mir", LOOP);
  const example = manualBlock("The `<next-use>` element", "html").replace(
    "https://docs.example/nextuse/",
    site,
  );
  await page.goto(host("/manual.html", `<!doctype html>${example}`));
  await selectedRow(page).getByText("V_MOV_B32_e32").waitFor();
  await page.getByText("%0 at line 3: distance 1, next used at line 4").waitFor();
  await graph(page).getByText("bb.2", { exact: true }).first().waitFor();
  assert.ok(await page.locator("pre").isHidden());
});

browserTest("attributes choose, may change, and go with Open in nextuse", async ({ page, site, host }) => {
  const mir = LOOP.replace("total", "first") + LOOP;
  const indented = `\n${mir.replace(/^/gm, "      ")}`;
  await page.goto(
    host("/a.html", docsPage(site, element('function="total" model="exact" line="36"', indented))),
  );
  await selectedRow(page).getByText("GLOBAL_LOAD_DWORD").waitFor();
  await page.getByText("exact model").waitFor();
  await page.locator("next-use").evaluate((node) => node.setAttribute("line", "37"));
  await selectedRow(page).getByText("V_ADD_U32_e64").waitFor();
  assert.deepEqual(stateOf(await openLink(page).getAttribute("href")), {
    mir,
    function: "total",
    model: "exact",
    line: 37,
  });

  const [opened] = await Promise.all([page.context().waitForEvent("page"), openLink(page).click()]);
  await opened.getByRole("textbox", { name: "MIR" }).waitFor();
  await selectedRow(opened).getByText("V_ADD_U32_e64").waitFor();
});

browserTest("an author's mistakes are named", async ({ page, site, host }) => {
  const mistakes = [
    [element('function="nope"'), 'no function "nope"'],
    [element('view="pie"'), 'view="pie" is not one of'],
    [element('budget="lots"'), 'budget="lots" is not understood'],
    [element('line="900"'), 'line="900" is not in total'],
    [element("", "%vreg0<def> = COPY %vreg1"), "Write each < as &lt;"],
    [element("", "define void @f() {\n  ret void\n}"), "LLVM IR"],
    ['<next-use src="missing.mir"></next-use>', "HTTP 404"],
    ["<next-use></next-use>", "has no code"],
  ];
  for (const [markup, message] of mistakes) {
    await page.goto(host("/mistake.html", docsPage(site, markup)));
    await alerts(page, message);
  }
});

browserTest(
  "without JavaScript the <pre> shows",
  async ({ page, site, host }) => {
    await page.goto(host("/plain.html", docsPage(site, element())));
    assert.ok(await page.getByText("GLOBAL_LOAD_DWORD").isVisible());
  },
  { javaScriptEnabled: false },
);

browserTest("the host's styles and ours stay apart", async ({ page, site, host }) => {
  const looks = async (styles) => {
    await page.goto(
      host("/styled.html", docsPage(site, `<style>${styles}</style>${element()}<button id="own">`)),
    );
    await settled(page);
    const cell = grid(page).getByText("GLOBAL_LOAD_DWORD");
    const names = ["color", "font", "letterSpacing", "textTransform", "textAlign", "direction", "textShadow"];
    return Promise.all(names.map((name) => style(cell, name)));
  };
  const loud = `* { color: red !important; font: italic 30px serif !important; letter-spacing: 4px; --text: red;
    text-transform: lowercase; text-align: right; direction: rtl; text-shadow: 1px 1px blue; }`;
  assert.deepEqual(await looks(loud), await looks(""));
  assert.equal(await style(page.locator("#own"), "borderRadius"), "0px");
});

browserTest(
  "the theme is the host's, not the system's",
  async ({ page, site, host }) => {
    const styles =
      "<style>.night { background: oklch(20% 0 0); color: #eee; transition: background 50ms }</style>";
    await page.goto(host("/theme.html", docsPage(site, styles + element('view="graph"'))));
    await hasSurface(page, LIGHT);
    const drawing = () => page.locator("canvas.shapes").evaluate((canvas) => canvas.toDataURL());
    await graph(page).getByText("bb.1", { exact: true }).first().waitFor();
    const light = await drawing();
    await page.evaluate(() => document.body.classList.add("night"));
    await hasSurface(page, DARK);
    await eventually(async () => assert.ok((await drawing()) !== light));
    await page.addStyleTag({ content: "body.night { background: #fff; color: #000; transition: none }" });
    await hasSurface(page, LIGHT);
    await page.locator("next-use").evaluate((node) => node.setAttribute("theme", "dark"));
    await hasSurface(page, DARK);
  },
  { colorScheme: "dark" },
);

browserTest("the wheel scrolls the page, and a grid only once clicked", async ({ page, site, host }) => {
  for (const view of ["graph", "chart", "inspector", "matrix", "table"]) {
    const body = `${element(`view="${view}"`, nests(20))}<div style="height:3000px"></div>`;
    await page.goto(host(`/${view}.html`, docsPage(site, body)));
    await page.getByRole("button", { name: /VGPR peak/ }).waitFor();
    // A wheel is routed by the last frame drawn, and a screenshot waits for one.
    await page.screenshot();
    await page.mouse.move(500, 150);
    await page.mouse.wheel(0, 50);
    await eventually(async () => assert.equal(await page.evaluate(() => scrollY), 50, view));
  }
  await page.mouse.click(500, 150);
  await settled(page);
  await page.mouse.move(500, 200);
  await eventually(async () => {
    await page.evaluate(() => scrollTo(0, 0));
    await page.mouse.wheel(0, 20);
    assert.ok(await grid(page).evaluate((node) => node.scrollTop));
  });
});

browserTest("an element that is moved starts again", async ({ page, site, host }) => {
  await page.goto(host("/moved.html", docsPage(site, `${element()}<main></main>`)));
  await shown(page, "GLOBAL_LOAD_DWORD");
  await page.locator("next-use").evaluate((node) => document.querySelector("main").append(node));
  await grid(page.locator("main")).getByText("V_ADD_U32_e64").click();
  await selectedRow(page).getByText("V_ADD_U32_e64").waitFor();
});

browserTest("the iframe takes the page's fragments", async ({ page, site, host }) => {
  const frame = page.frameLocator("iframe");
  const show = (rest) =>
    page.goto(
      host(
        "/frame.html",
        `<!doctype html><iframe src="${site}embed.html${rest}" width="900" height="420"></iframe>`,
      ),
    );
  await show(fragmentOf({ mir: LOOP, line: 15, budget: { vgpr: 4 } }));
  await selectedRow(frame).getByText("GLOBAL_LOAD_DWORD").waitFor();
  await shown(frame, /↓\s*%1/);
  await hasSurface(frame, LIGHT);

  await show(`?theme=dark${fragmentOf({ mir: LOOP, view: "chart" })}`);
  await frame.getByRole("figure", { name: "Register pressure" }).waitFor();
  await hasSurface(frame, DARK);

  await show(`#src=${encodeURIComponent(host("/a.mir", LOOP, CORS))}`);
  await shown(frame, "GLOBAL_LOAD_DWORD");
  await show(fragmentOf({ mir: LOOP }).slice(0, -30));
  await alerts(frame, "cut off");
});

browserTest(
  "the iframe follows its host's color-scheme",
  async ({ page, site, host }) => {
    const frame = `<iframe src="${site}embed.html${fragmentOf({ mir: LOOP })}"></iframe>`;
    await page.goto(host("/frame.html", `<!doctype html><html style="color-scheme:dark">${frame}`));
    await hasSurface(page.frameLocator("iframe"), DARK);
    await page.evaluate(() => document.documentElement.style.setProperty("color-scheme", "light"));
    await hasSurface(page.frameLocator("iframe"), LIGHT);
  },
  { colorScheme: null },
);

browserTest("the heading's peak is the verdict's, with the spilled values", async ({ page, site, host }) => {
  const code = example("stencil.s");
  await page.goto(host("/peak.html", docsPage(site, element("", code))));
  const peak = await page.getByRole("button", { name: /VGPR peak/ }).innerText();
  assert.equal(peak.trim(), `VGPR peak ${nextuse.overview(code).functions[0].demand}`);
});
