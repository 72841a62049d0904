// npm test [-- PATH...]
import { build, PRODUCT } from "./lib/steps.js";
import { needTestTools, testsPass } from "./lib/tests.js";

needTestTools();
await build([...PRODUCT, "sanitized"]);
process.exitCode = testsPass(process.argv.slice(2)) ? 0 : 1;
