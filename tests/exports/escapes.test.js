import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { test } from "node:test";
import { FORMATS } from "../../wasm/api/index.js";
import { shown } from "../../wasm/api/shown.js";
import { nextuse, readFixture } from "../support/nextuse.js";

const BAD_ESCAPE = readFixture("escapes/bad-escape.mir");
const withFile = (name) => BAD_ESCAPE.replace(/filename: "[^"]*"/, `filename: "${name}"`);
const SHOWN_FORMATS = FORMATS.filter((format) => format !== "lit");

function bytesOf(text, format) {
  const analysis = nextuse.open(text);
  const pieces = [];
  analysis.write(format, {}, (bytes) => pieces.push(bytes));
  analysis.close();
  return Buffer.concat(pieces);
}

const fileOf = (text) => nextuse.report(text).functions[0].blocks[0].instructions[0].source.file;

test("bytes of a file name that are not UTF-8 are spelled out", () => {
  // Latin-1, an overlong form, a surrogate, one beyond Unicode, and a character that is cut short.
  for (const name of ["caf\\E9.c", "\\C0\\AF", "\\ED\\A0\\80", "\\F4\\90\\80\\80", "a\\E2\\82"]) {
    assert.equal(fileOf(withFile(name)), name);
    for (const format of SHOWN_FORMATS) assert.ok(isUtf8(bytesOf(withFile(name), format)), format);
  }
  assert.equal(fileOf(withFile("caf\\C3\\A9\\F0\\9F\\98\\80.c")), "café😀.c");
});

test("every format is UTF-8 where an escape is malformed", () => {
  for (const format of SHOWN_FORMATS) assert.ok(isUtf8(bytesOf(BAD_ESCAPE, format)), format);
});

test("direction marks and C1 controls in a name are spelled out, and either spelling finds it", () => {
  const text = BAD_ESCAPE.replace(/^name: .*/m, String.raw`name: "a\u202Eb\u009Bc\u2066"`);
  const spelled = String.raw`a\E2\80\AEb\C2\9Bc\E2\81\A6`;
  for (const format of SHOWN_FORMATS)
    assert.doesNotMatch(bytesOf(text, format).toString(), /[\u202e\u009b\u2066]/, format);
  assert.ok(nextuse.format(text, "summary").startsWith(spelled));
  for (const name of [spelled, "a\u202Eb\u009Bc\u2066"])
    assert.equal(nextuse.report(text, { function: name }).functions[0].name, spelled);
});

test("JS spells out just the characters that the core does", () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter(
    (character) => character > "\x7f" && character.isWellFormed(),
  );
  const name = characters.join("");
  assert.equal(fileOf(withFile(encodeURIComponent(name).replaceAll("%", "\\"))), shown(name));
  assert.equal(shown("a\tb\x1b\n"), String.raw`a b\1B\0A`);
});
