// npm test [-- [--quick] PATH...]
import { build, PRODUCT } from "./lib/steps.js";
import { needTestTools, testsPass } from "./lib/tests.js";

const args = process.argv.slice(2);
const quick = args.includes("--quick");
needTestTools({ quick });
await build([...PRODUCT, "sanitized", ...(quick ? [] : ["types"])]);
process.exitCode = testsPass(args) ? 0 : 1;
