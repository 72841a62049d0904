// The release's answers, the corrections to them, and how a build differs from both.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/run.js";

export const ANSWERS = join(ROOT, "tests/release/answers.json");
export const CORRECTIONS = join(ROOT, "tests/release/corrections");

const isObject = (value) => typeof value === "object" && value !== null;
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Each is { file, reason, now }. `now` has the right value for each path, such as "size/peaks/vgpr/need". */
export const readCorrections = () =>
  readdirSync(CORRECTIONS)
    .filter((name) => name.endsWith(".json"))
    .map((name) => ({ file: join(CORRECTIONS, name), ...readJson(join(CORRECTIONS, name)) }));

/** What a build must answer today. */
export function expectedAnswers() {
  const { answers } = readJson(ANSWERS);
  const changes = readCorrections().flatMap(({ now }) => Object.entries(now));
  // A correction inside a corrected value comes after it.
  for (const [path, value] of changes.sort(([a], [b]) => a.length - b.length)) {
    const keys = path.split("/");
    const last = keys.pop();
    keys.reduce((parent, key) => parent[key], answers)[last] = value;
  }
  return answers;
}

/** Where `found` does not serve `expected`, as { path, expected, found }. An object may have more fields. */
export function differences(expected, found, path) {
  const sameShape =
    isObject(expected) &&
    isObject(found) &&
    (Array.isArray(expected) ? found.length === expected.length : !Array.isArray(found));
  if (!sameShape) return expected === found ? [] : [{ path, expected, found }];
  return Object.keys(expected).flatMap((key) => differences(expected[key], found[key], `${path}/${key}`));
}
