// LLVM's verbose JSON, from us or from LLVM itself, in a form that tests can compare.
import { nextuse, runProgram } from "./nextuse.js";

/** The path of LLVM 23's llc, when the tests are to be held against it. */
export const LLC = process.env.NEXTUSE_LLC;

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

/** Null when LLVM crashes or hangs. */
export function llvmAnswer(text, ...settings) {
  const { status, stdout } = runProgram("timeout", ["20", LLC, ...flagsFor(settings), "-"], { input: text });
  return status === 0 ? parse(stdout) : null;
}
