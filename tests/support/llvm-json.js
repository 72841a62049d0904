// LLVM's verbose JSON, from us or from LLVM itself, in a form that tests can compare.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { nextuse, ROOT, runProgram } from "./nextuse.js";

/** LLVM 23.1's answers, by a hash of the text and the flags. */
const RECORD = join(ROOT, "tests/models/llvm-answers.json.gz");
/** The path of an llc, while `npm run record:llvm` makes the record anew. */
const LLC = process.env.NEXTUSE_RECORD_FROM;
const answers = LLC ? {} : JSON.parse(gunzipSync(readFileSync(RECORD)));
if (LLC)
  process.on(
    "exit",
    (status) => status || writeFileSync(RECORD, gzipSync(JSON.stringify(answers), { level: 9 })),
  );

/** `settings` are the analysis's options without their prefix, such as "config=compute". */
const flagsFor = (settings) => [
  "-mtriple=amdgcn",
  "-mcpu=gfx90a",
  "-run-pass=amdgpu-next-use-printer",
  "-filetype=null",
  ...["dump-distance-as-json=-", "dump-distance-verbose", ...settings].map(
    (name) => `-amdgpu-next-use-analysis-${name}`,
  ),
];

/** Keys repeat and numbers pass 2^53, so each entry becomes one string: "%0:sub1=3". */
function parse(printed) {
  let count = 0;
  const unique = printed.replace(
    /^( +"%.*?)": "?(.*?)"?(,?)$/gm,
    (_, key, value, comma) => `${key}=${value}": ${count++}${comma}`,
  );
  const entries = (object) => Object.keys(object).sort().join(" ");
  const analysis = JSON.parse(unique.replace(/("distance": )(-?\d+)/g, '$1"$2"'))["next-use-analysis"];
  const furthest = ({ register, distance }) => (register ? `${register}=${distance}` : "");
  const row = (item) => ({
    distances: entries(item.distances),
    furthest: furthest(item.furthest),
    furthestPart: furthest(item["furthest-subreg"]),
  });
  const blocks = Object.values(analysis["furthest-distances"]).map((rows) => rows.map(row));
  return { blocks, defs: entries(analysis["distance-from-def-to-closest-use"]) };
}

export const ourAnswer = (text, ...settings) => parse(nextuse.llc(text, flagsFor(settings)));

/** From the record. Null when LLVM crashes or hangs. */
export function llvmAnswer(text, ...settings) {
  const flags = flagsFor(settings);
  const key = createHash("sha256")
    .update(text + flags)
    .digest("base64url")
    .slice(0, 12);
  if (LLC && !(key in answers)) {
    const { status, stdout } = runProgram("timeout", ["20", LLC, ...flags, "-"], { input: text });
    answers[key] = status === 0 ? parse(stdout) : null;
  }
  if (!(key in answers)) throw new Error("LLVM's answer is not on record; run 'npm run record:llvm -- LLC'");
  return answers[key];
}
