// npm run record:llvm -- LLC: runs the tests of LLVM's models against LLVM 23's llc, and keeps what it answers.
import { resolve } from "node:path";
import { fail } from "./lib/run.js";
import { build } from "./lib/steps.js";
import { testsPass } from "./lib/tests.js";

const [llc] = process.argv.slice(2);
if (!llc) fail("Usage: npm run record:llvm -- LLC, the path of an llc that has amdgpu-next-use-printer");
await build(["wasm"]);
const variables = { NEXTUSE_RECORD_FROM: resolve(process.env.INIT_CWD ?? "", llc) };
process.exitCode = testsPass(["tests/models/llvm-rules.test.js"], variables) ? 0 : 1;
