// npm start [-- --port N] [FILE]
import { build, PRODUCT } from "./lib/steps.js";

await build(PRODUCT);
// npm runs scripts in the project's folder, but FILE is relative to the user's.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, "serve");
await import("../wasm/cli/main.js");
