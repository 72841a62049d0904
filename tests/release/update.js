// Writes the record that program.test.js holds a build against:
//
//   node tests/release/update.js record COMMIT FOLDER             from a built checkout of that commit
//   node tests/release/update.js correct NAME REASON [CALL...]    takes this build's differing answers as right
import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, ROOT } from "../../scripts/lib/run.js";
import { answersOf } from "./program.js";
import { ANSWERS, CORRECTIONS, differences, expectedAnswers, readCorrections } from "./record.js";

/** A line for each item, which keeps the files short and their changes readable. */
function save(file, heading, name, items) {
  const lines = (object) =>
    Object.entries(object).map((pair) => pair.map((x) => JSON.stringify(x)).join(": "));
  writeFileSync(file, `{${lines(heading)}, "${name}": {\n${lines(items).join(",\n")}\n}}\n`);
}

async function correct(name, reason, calls) {
  const [expected, found] = [expectedAnswers(), await answersOf(ROOT)];
  const changes = (calls.length > 0 ? calls : Object.keys(expected)).flatMap((call) =>
    differences(expected[call], found[call], call),
  );
  const lost = changes.filter((change) => change.found === undefined).map(({ path }) => path);
  if (lost.length > 0) fail(`A lost field is no correction: ${lost.join(", ")}`);
  if (changes.length === 0) fail("This build answers as recorded.");
  for (const change of changes) console.log(JSON.stringify(change));

  const file = join(CORRECTIONS, `${name}.json`);
  const now = Object.fromEntries(changes.map(({ path, found }) => [path, found]));
  const isOutdated = (path) => changes.some((change) => `${path}/`.startsWith(`${change.path}/`));
  for (const earlier of readCorrections()) {
    const kept = Object.fromEntries(Object.entries(earlier.now).filter(([path]) => !isOutdated(path)));
    if (earlier.file === file) Object.assign(now, kept);
    else if (Object.keys(kept).length === 0) rmSync(earlier.file);
    else save(earlier.file, { reason: earlier.reason }, "now", kept);
  }
  save(file, { reason }, "now", now);
}

const [command, ...args] = process.argv.slice(2);
if (command === "record" && args.length === 2)
  save(ANSWERS, { commit: args[0] }, "answers", await answersOf(resolve(args[1])));
else if (command === "correct" && args.length >= 2) await correct(args[0], args[1], args.slice(2));
else fail("Usage: update.js record COMMIT FOLDER, or update.js correct NAME REASON [CALL...]");
