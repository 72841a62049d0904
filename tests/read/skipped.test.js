// What is skipped is said, and what only quotes code is not taken for it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse, readFixture, runProgram, toolPath } from "../support/nextuse.js";
import {
  BLOCKS,
  CLEAN,
  DUMP,
  eachLine,
  exact,
  messages,
  onlyError,
  onlyFunction,
  rowsOf,
} from "./support.js";

const limited = (text) => messages(nextuse.report(text, { max: { vgpr: 200 } }), "error");
const llc = (...flags) =>
  runProgram(toolPath("llc22"), ["-filetype=null", ...flags], { input: readFixture("samples/amdgpu.ll") })
    .stderr;

const LOSSES = {
  "a line that cannot be read": BLOCKS.replace("V_MOV_B32_e32 0,", "V_MOV_B32_e32 0 %9)"),
  "code beyond a paragraph": BLOCKS.replace(
    /.*S_ENDPGM|.*SI_RETURN/,
    `${"and so on and on\n".repeat(6)}  %9:vgpr_32 = COPY %1\n$&`,
  ),
  "code without the prefix": eachLine(DUMP, (line) => (line.includes("V_MOV") ? line : `> ${line}`)),
};

for (const [loss, text] of Object.entries(LOSSES))
  test(`a warning, and no maximum is met: ${loss}`, () => {
    assert.match(messages(exact(text), "warning").join(), /skipped/);
    assert.deepEqual(messages(exact(text), "error"), []);
    assert.match(limited(text).join(), /cannot be checked/);
  });

test("prose, and code outside a function whose end is marked, fail no maximum", () => {
  assert.deepEqual(limited(DUMP.replace("bb.2:", "Linking foo\nbb.2:")), []);
  const quoted = `${CLEAN}It dies here:\n\n  %9:vgpr_32 = COPY %1\n`;
  assert.deepEqual(limited(quoted), []);
  assert.match(messages(exact(quoted), "warning").join(), /1 line that looks like code/);
});

test("a pressure report is named, bare, fenced or without its top", () => {
  // LLVM prints the whole function after it, which is read.
  const [real] = llc("-amdgpu-print-max-reg-pressure-regusage-after-scheduler").split("# Machine code");
  const small = readFixture("misread/pressure-report-read-as-code.txt");
  for (const text of [small, real, `See:\n\`\`\`\n${small}\`\`\`\n`, small.slice(small.indexOf("Live reg"))])
    assert.match(onlyError(text).message, /register pressure report/);
});

test("of a scheduler's log, only each final schedule is code", () => {
  const log = readFixture("misread/scheduler-log.txt");
  const opcodes = ["COPY", "V_MOV_B32_e32", "V_ADD_U32_e32", "GLOBAL_STORE_DWORD_SADDR"];
  const opcodesOf = (fn) => rowsOf(fn).map((row) => row.text.match(/[A-Z]\w+/)[0]);
  assert.deepEqual(opcodesOf(onlyFunction(log)), opcodes);
  const verbose = log.replace("*** Final", "SU(0):   %1:vgpr_32 = COPY $vgpr0\n  # preds left : 0\n$&");
  assert.deepEqual(exact(verbose + verbose).functions.map(opcodesOf), [opcodes, opcodes]);
  assert.match(onlyError(log.slice(0, log.indexOf("*** Final"))).message, /log of the machine scheduler/);
});

test("passes have the same names under -print-changed", () => {
  const passes = (log) => {
    const input = nextuse.open(log);
    const names = input.functions.map((fn) => fn.pass);
    input.close();
    return names;
  };
  const changed = passes(llc("-print-changed"));
  assert.ok(changed.includes("virtregrewriter"));
  assert.deepEqual(
    changed.filter((pass) => !/^[-\w]+$/.test(pass)),
    [],
  );
  assert.deepEqual(passes(llc("-print-changed=diff")), changed);
});

test("a log that stops inside its last dump says so, wherever it stops", () => {
  const log = readFixture("samples/amdgpu-dump-two-passes.txt");
  const last = log.lastIndexOf("# Machine code for function ") + "# Machine code for function f".length;
  for (let end = last; end < log.lastIndexOf("# End"); end += 23)
    assert.match(
      messages(exact(log.slice(0, end)), "warning").join(),
      /cut off|may be missing/,
      log.slice(last, end),
    );
});

test("a second body is an error", () => {
  for (const text of [
    readFixture("misread/repeated-body-key.mir"),
    CLEAN.replace("...", `body: |\n  bb.0:\n    S_ENDPGM 0\n...`),
  ])
    assert.match(onlyError(text).message, /already has the key 'body'/);
});
