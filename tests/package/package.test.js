// The package as its users get it. Installing from git builds it from nothing, outside the checkout.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import sirv from "sirv";
import { packageProgram } from "../../scripts/lib/run.js";
import { launchChromium, settled } from "../page/browser.js";
import { fixturePath, ROOT, readFixture, runProgram, temporaryFolder } from "../support/nextuse.js";
import { serve } from "../support/serve.js";

const PATH = fixturePath("pasted/clean.mir");
const PEAK = `report(${JSON.stringify(readFixture("pasted/clean.mir"))}).functions[0].peaks.vgpr?.need`;

function run(cwd, program, ...args) {
  // npm passes its own settings to the scripts that it runs, and they would steer the inner npm.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|userconfig))/.test(name)),
  );
  const { status, stdout, stderr } = runProgram(program, args, { cwd, env, timeout: 1_200_000 });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}\n${stderr}`);
  return stdout;
}

/** A fresh repository with the working tree's sources, so that changes count before they are committed. */
function copySources(t) {
  const folder = temporaryFolder(t);
  for (const file of run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
    "\0",
  ))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", ".");
  run(
    folder,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--no-gpg-sign",
    "-qm",
    "Copy",
  );
  return folder;
}

function install(t, ...args) {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args);
  return folder;
}

async function newPage(t) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  return browser.newPage();
}

async function assertAnalysesAndServes(t, folder) {
  const cli = join(folder, "node_modules/.bin/nextuse");
  assert.match(run(folder, cli, PATH), /VGPR peak 5/);
  const script = `import { load } from "nextuse"; console.log(String((await load()).${PEAK}));`;
  assert.equal(run(folder, process.execPath, "--input-type=module", "--eval", script), "5\n");

  const page = await newPage(t);
  await page.goto(String(await serve(t, [PATH], { cli })));
  await page
    .getByRole("grid", { name: "Distances" })
    .getByText("GLOBAL_LOAD_DWORD %0, 0, 0")
    .first()
    .waitFor();
  await settled(page);
}

/** Gives the title that the page's script sets. */
async function titleOf(t, folder, body) {
  writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${body}`);
  const server = createServer(sirv(folder, { dev: true }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await newPage(t);
  t.after(() => server.close());
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return (await page.waitForFunction(() => document.title)).jsonValue();
}

test("the packed package", async (t) => {
  // The test of the git URL runs `prepare`, which takes minutes. This one packs what `npm test` has built.
  const sources = copySources(t);
  for (const built of ["wasm", "dist", "build/types"])
    cpSync(join(ROOT, built), join(sources, built), { recursive: true });
  run(sources, "npm", "pkg", "delete", "scripts.prepare");
  const [{ filename }] = JSON.parse(run(sources, "npm", "pack", "--json", "--prefer-offline"));
  // With no script run, no compiler can have been needed.
  const folder = install(t, "--ignore-scripts", join(sources, filename));

  await t.test("analyses a file and serves the page", (t) => assertAnalysesAndServes(t, folder));

  await t.test("has the schema and the notices", () => {
    const read = (path) => readFileSync(join(folder, "node_modules/nextuse", path), "utf8");
    assert.ok(JSON.parse(read("wasm/report.schema.json")).properties.functions);
    assert.equal(read("dist/report.schema.json"), read("wasm/report.schema.json"));
    for (const name of ["libyaml", "cJSON", "lit", "@codemirror/view", "@exodus/bytes"])
      assert.ok(read("dist/THIRD-PARTY-NOTICES.txt").includes(`\n${name}\n=`), name);
  });

  await t.test("has types", () => {
    const source = `import { load, type Report, type Row } from "nextuse";
      const nextuse = await load();
      export const report: Report = nextuse.report("", { budget: { vgpr: 96 } });
      export const rows: Row[] = nextuse.open("").function(0).rows(0, 1);
      // @ts-expect-error
      nextuse.report("", { model: "fast" });
      // @ts-expect-error
      nextuse.open("").function(0).outline().nothing;`;
    writeFileSync(join(folder, "use.ts"), source);
    cpSync(join(ROOT, "tests/release/types.ts"), join(folder, "released.ts"));
    run(
      folder,
      packageProgram("tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "use.ts",
      "released.ts",
    );
  });

  await t.test("works under a bundler", async (t) => {
    const contents = `import { load } from "nextuse"; import wasm from "nextuse/nextuse.wasm";
      document.title = (await load({ wasm })).${PEAK};`;
    const outdir = join(folder, "bundled");
    mkdirSync(outdir);
    await build({
      stdin: { contents, resolveDir: folder },
      bundle: true,
      format: "esm",
      loader: { ".wasm": "file" },
      outdir,
    });
    assert.equal(await titleOf(t, outdir, '<script type="module" src="stdin.js"></script>'), "5");
  });

  await t.test("works from a plain script tag", async (t) => {
    const body = `<script src="node_modules/nextuse/dist/nextuse.js"></script>
      <script>nextuse.load().then((api) => { document.title = api.${PEAK}; });</script>`;
    assert.equal(await titleOf(t, folder, body), "5");
  });
});

test("installing from a git URL builds it", async (t) => {
  await assertAnalysesAndServes(t, install(t, `git+${pathToFileURL(copySources(t))}`));
});
