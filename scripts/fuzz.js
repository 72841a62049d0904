// npm run fuzz [-- libFuzzer's flags, or inputs to run again]
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { buildCore } from "./lib/cmake.js";
import { run } from "./lib/run.js";

const folder = buildCore("fuzz");
const [corpus, findings] = ["corpus", "findings"].map((name) => join(folder, name));
for (const path of [corpus, findings]) mkdirSync(path, { recursive: true });

// Of two flags with one name, libFuzzer takes the later.
const defaults = ["-max_total_time=60", "-max_len=8192", "-timeout=10", "-print_final_stats=1"];
const args = process.argv.slice(2);
const seeds = args.every((word) => word.startsWith("-")) ? [corpus, "tests/fixtures"] : [];
run(join(folder, "nextuse-fuzz"), [
  ...defaults,
  "-dict=tests/native/mir.dict",
  `-artifact_prefix=${findings}/`,
  ...args,
  ...seeds,
]);
