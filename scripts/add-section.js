// node scripts/add-section.js MODULE NAME FILE
// Appends a file to a WebAssembly module as a custom section. Not every Emscripten comes with llvm-objcopy.
import { appendFileSync, readFileSync } from "node:fs";

/** @param {Buffer} bytes */
function withLength(bytes) {
  // LEB128, which may be padded to five bytes.
  const length = [0, 7, 14, 21, 28].map(
    (shift) => ((bytes.length >> shift) & 0x7f) | (shift < 28 ? 0x80 : 0),
  );
  return Buffer.concat([Buffer.from(length), bytes]);
}

const CUSTOM_SECTION = Buffer.of(0);
const [module, name, file] = process.argv.slice(2);
const content = Buffer.concat([withLength(Buffer.from(name)), readFileSync(file)]);
appendFileSync(module, Buffer.concat([CUSTOM_SECTION, withLength(content)]));
