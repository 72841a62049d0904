// npm run build [-- STEP...]
import { build, PRODUCT } from "./lib/steps.js";

const names = process.argv.slice(2);
await build(names.length > 0 ? names : [...PRODUCT, "types"]);
