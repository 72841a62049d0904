// The shape of core/, as docs/development/architecture.md gives it. Who uses whom is read from the includes and from the
// compiled objects, since one header may declare the functions of several files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { filesUnder } from "../../scripts/lib/files.js";
import { ROOT, runProgram, toolPath } from "../support/nextuse.js";

/** Each may use only those before it. */
const FOLDERS = [
  "include",
  "support",
  "target",
  "ir",
  "read",
  "flow",
  "distance",
  "llvm",
  "analysis",
  "layout",
  "write",
  "query",
];
const CORE = join(ROOT, "core");
const FILES = filesUnder([CORE], /\.[ch]$/).map((path) => relative(CORE, path));

/** Pairs of a file and one that it includes. */
const includes = FILES.flatMap((file) =>
  [...readFileSync(join(CORE, file), "utf8").matchAll(/^#include "(.*)"/gm)]
    .map(([, name]) => [file, name])
    .filter(([, name]) => FILES.includes(name)),
);

/** Pairs of a file and one that defines a function or a table that it names. */
function references() {
  const objects = FILES.filter((file) => file.endsWith(".c")).map((file) => `${file}.o`);
  const { status, stdout, stderr } = runProgram(toolPath("nm22"), ["-A", "--extern-only", ...objects], {
    cwd: join(ROOT, "build/wasm/CMakeFiles/core.dir/core"),
  });
  assert.equal(status, 0, stderr);
  const symbols = [...stdout.matchAll(/^(.*)\.o: .* (\w) (\w+)$/gm)];
  const homes = new Map(symbols.flatMap(([, file, kind, name]) => (kind === "U" ? [] : [[name, file]])));
  return symbols.flatMap(([, file, kind, name]) =>
    kind === "U" && homes.has(name) ? [[file, homes.get(name)]] : [],
  );
}

/** The shortest circle through each file that is on one, and on no earlier one. */
function circles(pairs) {
  const found = [];
  for (const start of new Set(pairs.map(([user]) => user))) {
    if (found.flat().includes(start)) continue;
    const paths = new Map([[start, [start]]]);
    search: for (const [file, path] of paths)
      for (const [, used] of pairs.filter(([user]) => user === file)) {
        if (used === start) {
          found.push([...path, start]);
          break search;
        }
        if (!paths.has(used)) paths.set(used, [...path, used]);
      }
  }
  return found.map((circle) => circle.join(" -> "));
}

const calls = references();

test("the uses are found, and so is a circle", () => {
  assert.ok(includes.some(([user, used]) => user === "flow/flow.c" && used === "flow/flow.h"));
  assert.ok(calls.some(([user, used]) => user === "flow/flow.c" && used === "flow/liveness.c"));
  assert.deepEqual(circles(["ab", "bc", "cb", "cd"].map((pair) => [...pair])), ["b -> c -> b"]);
  const throughHeader = ["code.c blocks.c", "blocks.c code.h"].map((pair) => pair.split(" "));
  assert.deepEqual(circles(asSources(throughHeader)), ["code.c -> blocks.c -> code.c"]);
});

test("each folder uses only those before it", () => {
  const rank = (file) => FOLDERS.indexOf(file.split("/")[0]);
  assert.deepEqual(
    FILES.filter((file) => rank(file) < 0),
    [],
  );
  const wrong = [...includes, ...calls].filter(([user, used]) => rank(used) > rank(user));
  assert.deepEqual([...new Set(wrong.map((pair) => pair.join(" -> ")))], []);
});

/** A file that includes the header of another uses that one, whether or not it calls it. */
const asSources = (pairs) =>
  pairs
    .map(([user, used]) => [user, used.replace(/\.h$/, ".c")])
    .filter(([user, used]) => user.endsWith(".c") && user !== used);

test("no files use each other in a circle", () => {
  assert.deepEqual([...circles(includes), ...circles(asSources([...includes, ...calls]))], []);
});
