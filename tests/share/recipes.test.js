// The manual's recipes and the dialog's snippet, built with the real tools.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sirv from "sirv";
import { ROOT, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import {
  AWKWARD,
  AWKWARD_MARKDOWN,
  AWKWARD_STRING,
  browserTest,
  field,
  fragmentOf,
  manualBlock,
  open,
  openLink,
  selectedRow,
  serve,
  share,
  shown,
  stateOf,
} from "./support.js";

const MIR = `bb.0:
  %0:vgpr_32 = IMPLICIT_DEF
  %1:vgpr_32 = V_MOV_B32_e32 1, implicit $exec
  S_ENDPGM 0, implicit %0, implicit %1
`;

/** Builds a project into its folder `out`, and gives the address that serves it. */
async function publish(t, { files, distFolder, tool, args }) {
  const folder = temporaryFolder(t);
  cpSync(join(ROOT, "dist"), join(folder, distFolder), { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { status, stderr } = runProgram(toolPath(tool), args, { cwd: folder });
  assert.equal(status, 0, stderr);
  const server = await serve(sirv(join(folder, "out"), { dev: true }));
  t.after(server.close);
  return server.origin;
}

async function textOf(element) {
  await element.scrollIntoViewIfNeeded();
  return stateOf(await openLink(element).getAttribute("href")).mir;
}

async function checkRecipe(page, address) {
  // A theme may link to fonts and scripts on the internet.
  await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => route.abort());
  await page.goto(address);
  const [recipe, awkward] = await page.locator("next-use").all();
  assert.equal(await textOf(recipe), MIR);
  await selectedRow(recipe).getByText("V_MOV_B32_e32").waitFor();
  assert.equal(await textOf(awkward), AWKWARD);
  await shown(awkward, AWKWARD_STRING);
}

browserTest("the Sphinx recipe", async ({ t, page }) => {
  const included = `
.. raw:: html

   <next-use>

.. literalinclude:: awkward.mir
   :language: text
   :linenos:

.. raw:: html

   </next-use>
`;
  const files = {
    "conf.py": manualBlock("Sphinx", "python"),
    "index.rst": "Manual\n======\n\n.. toctree::\n\n   guide/spills\n",
    "guide/spills.rst": `Spills\n======\n\n${manualBlock("Sphinx", "rst")}${included}`,
    "guide/awkward.mir": AWKWARD,
  };
  const args = ["-W", "-q", ".", "out"];
  const origin = await publish(t, { files, distFolder: "_static/nextuse", tool: "sphinx", args });
  await checkRecipe(page, `${origin}/guide/spills.html`);
});

browserTest("the MkDocs recipe", async ({ t, page, site }) => {
  await open(page, site + fragmentOf({ mir: AWKWARD_MARKDOWN }));
  await share(page);
  const snippet = await field(page, "Element");
  const recipe = manualBlock("MkDocs", "markdown");
  const awkward = recipe.replace(MIR, () => AWKWARD).replace(/<next-use .*>/, "<next-use>");
  const files = {
    // The theme would load highlight.js from the internet.
    "mkdocs.yml": `${manualBlock("MkDocs", "yaml")}  highlightjs: false\n`,
    "overrides/main.html": manualBlock("MkDocs", "jinja"),
    "docs/index.md": `# Manual\n\n${snippet}\n`,
    "docs/spills.md": `# Spills\n\n${recipe}\n${awkward}`,
  };
  const args = ["build", "--strict", "-d", "out"];
  const origin = await publish(t, { files, distFolder: "docs/nextuse", tool: "mkdocs", args });
  await checkRecipe(page, `${origin}/spills/`);
  await page.goto(origin);
  assert.equal(await textOf(page.locator("next-use")), AWKWARD_MARKDOWN);
});
