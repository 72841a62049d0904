// What the release's page, element, iframe and one-file HTML were given, and how to see what they show.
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
const SELECTION = { mir: TWO_FUNCTIONS, function: "second", line: 18, register: "%0" };

export const LINKS = {
  "every key": EVERY_KEY,
  "a lane and a budget": { ...SELECTION, subregister: "sub1", unfolded: ["%0"], budget: { vgpr: 2 } },
  "a line alone": { mir: TWO_FUNCTIONS, line: 19, model: "compute", raw: true, bank: "vgpr", filter: "%1" },
  "a log": { mir: LOG, line: 150, panel: "passes", before: 0, after: 1 },
  ...Object.fromEntries(
    ["matrix", "graph", "chart", "inspector"].map((view) => [`view ${view}`, { ...SELECTION, view }]),
  ),
  ...Object.fromEntries(
    ["budget", "occupancy", "sources"].map((panel) => [`panel ${panel}`, { ...SELECTION, panel }]),
  ),
  "the editor maximized": { ...SELECTION, maximized: "editor" },
};

const inline = (attributes, text) =>
  `<next-use ${attributes}><pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre></next-use>`;

/** `two.mir` is beside the page that holds them. */
export const ELEMENTS = {
  plain: inline("", TWO_FUNCTIONS),
  selection: inline('function="second" model="exact" line="18" register="%0"', TWO_FUNCTIONS),
  pass: inline('function="f" pass="machine-sink" theme="light"', EVERY_KEY.mir),
  src: '<next-use src="two.mir" line="19" view="matrix" theme="dark"></next-use>',
  ...Object.fromEntries(
    ["table", "graph", "chart", "inspector"].map((view) => [
      `view ${view}`,
      inline(`view="${view}" theme="auto" style="--nextuse-height: 300px"`, TWO_FUNCTIONS),
    ]),
  ),
};

export const DRAFTS = [functionOf("oldest"), LOG, `# größe 寄存器 🙂\n${functionOf("newest")}`];
export const ONE_FILE_FLAGS = ["--format", "html", "--function", "second", "--budget", "vgpr=2"];
/** A one-file HTML without its program, which later builds do not run. */
export const withoutProgram = (html) =>
  html.replace(/(id="wasm"|type="module")>.*?<\/script>/gs, "$1></script>");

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
