import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fetchCuda } from "./cuda.js";
import { filesUnder } from "./files.js";
import { fail, ROOT, succeeds } from "./run.js";
import { needTools } from "./tools.js";
import { fetchTriton } from "./triton.js";

/** They build from nothing, fill memory or try hundreds of inputs. The quick tier must stay under two minutes. */
const SLOW_TESTS =
  /^tests\/(package|reliability|scaling)\/|\/(generated|property|sweep|compiled|threads|registers|triton|pasted-assembly)\.test\.js$/;
const REPORTERS = [
  ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
  ...[
    `--test-reporter=${new URL("skipped-tests.js", import.meta.url)}`,
    "--test-reporter-destination=stderr",
  ],
];

export function needTestTools({ quick = false } = {}) {
  needTools(["cc", "git", "script", "graphviz", "filecheck", "xmllint"]);
  needTools(["llc22", "clang22", "lld22", "objdump22", "readelf22", "nm22", "bundler22"]);
  if (!quick) needTools(["chromium", "firefox", "webkit", "xvfb", "sphinx", "mkdocs"]);
  const noTriton = quick ? undefined : fetchTriton();
  if (noTriton) console.error(`${noTriton} The tests that need Triton will not run.`);
  const noCuda = quick ? undefined : fetchCuda();
  if (noCuda) console.error(`${noCuda} The tests for NVIDIA will run on stored text alone.`);
}

/**
 * Whether a test drives one, by itself or through what it imports.
 * @param {string} test
 */
function usesBrowser(test) {
  const files = new Set([test]);
  for (const file of files)
    for (const [, name] of readFileSync(file, "utf8").matchAll(/^(?:import|export|\}) .*from "(.*)";$/gm)) {
      if (/^(playwright|puppeteer)/.test(name)) return true;
      if (name.startsWith(".")) files.add(resolve(dirname(file), name));
    }
  return false;
}

/**
 * @param {string[]} args Files, folders, `--quick`, and flags for `node --test` with their values attached.
 * @param {NodeJS.ProcessEnv} [variables]
 */
export function testsPass(args, variables) {
  const flags = args.filter((word) => word.startsWith("-") && word !== "--quick");
  const paths = args.filter((word) => !word.startsWith("-"));
  const files = filesUnder(paths.length > 0 ? paths : [join(ROOT, "tests")], /\.test\.js$/).filter(
    (file) => !args.includes("--quick") || !(SLOW_TESTS.test(relative(ROOT, file)) || usesBrowser(file)),
  );
  if (files.length === 0) fail(`There are no tests in ${paths.join(", ")}.`);

  /** @type {(group: string[], atOnce: number) => boolean} */
  const groupPasses = (group, atOnce) =>
    group.length === 0 ||
    succeeds(process.execPath, ["--test", `--test-concurrency=${atOnce}`, ...REPORTERS, ...flags, ...group], {
      stdio: "inherit",
      env: { ...process.env, ...variables },
    });
  // A browser keeps two cores busy, and any other test one.
  const cores = availableParallelism();
  const plainPass = groupPasses(
    files.filter((file) => !usesBrowser(file)),
    cores,
  );
  const browserPass = groupPasses(files.filter(usesBrowser), Math.ceil(cores / 2));
  if (!plainPass) console.error("Tests without a browser failed; see above.");
  return plainPass && browserPass;
}
