import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse } from "../support/nextuse.js";
import { edgesOf, exact, liveOf, messages, mir, onlyError, onlyFunction, rowsOf } from "./support.js";

const pressureAtEnd = (text) => rowsOf(onlyFunction(text)).at(-1).pressure;

test("successors are inferred from operands and from falling through", () => {
  const fn = onlyFunction(
    mir(`bb.4:
      %0:sreg_64 = SI_IF undef %9:sreg_64, %bb.1, implicit-def $exec
    bb.2:
    bb.7.name (align 16):
      S_BRANCH %bb.4
      DBG_VALUE %0
    bb.1:
      successors:
      S_TRAP 2
    bb.3:
      successors: %bb.4(0x40000000)
      successors: %bb.7.name(1), %bb.4
    bb.5:
      S_ENDPGM 0
    bb.6:`),
  );
  assert.deepEqual(edgesOf(fn), {
    "bb.4": ["bb.1", "bb.2"],
    "bb.2": ["bb.7"],
    "bb.7": ["bb.4"],
    "bb.1": [],
    "bb.3": ["bb.4", "bb.7"],
    "bb.5": [],
    "bb.6": [],
  });
});

test("a barrier is a fact of the target", () => {
  const successors = (triple) =>
    edgesOf(onlyFunction(`# RUN: llc -mtriple=${triple}\n${mir("bb.0:\nBLR\nbb.1:")}`))["bb.0"];
  assert.deepEqual([successors("powerpc64le-linux"), successors("aarch64")], [[], ["bb.1"]]);
});

test("as in LLVM, a bundle's barrier is seen and its branch is not", () => {
  const report = exact(mir("bb.0:\nBUNDLE { S_NOP 0\nS_BRANCH %bb.2\n}\nbb.1:\nbb.2:\nS_ENDPGM 0"));
  assert.deepEqual(edgesOf(report.functions[0])["bb.0"], []);
  assert.match(messages(report, "warning").join(), /inside a bundle/);
});

test("what only looks like a register is no use", () => {
  const lookalikes = String.raw`INLINEASM &"; use $0 %0 { \22", 1 /* %0, sideeffect */
    S_NOP %stack.0.x, %fixed-stack.0, %const.0, %jump-table.0, %subreg.sub0, $noreg, _, !"%0"
    S_NOP target-flags(amdgpu-rel32-lo) @g + 4, blockaddress(@f, %ir-block.0), float 1.0, i64 -1 ; %0
    S_NOP 0, debug-location !3 :: (load (<2 x s32>) from %ir."p; %0"), (store (s32) into %stack.0)
    DBG_VALUE <4 x float> zeroinitializer, $noreg, !1, !DIExpression()
    DBG_VALUE ptr null, $noreg, !1, !DIExpression()
    CFI_INSTRUCTION offset $sgpr4, -16
    S_NOP undef %0`;
  assert.deepEqual(liveOf(mir(`bb.0:\n%0:vgpr_32 = IMPLICIT_DEF\n${lookalikes}`)), Array(7).fill(""));
});

test("registers may be named, and defined on the right", () => {
  const text = mir(`bb.0:
    %stack:vreg_64, early-clobber %a-$b:vgpr_32 = some-new-flag nsw tBR_x implicit-def %4000000000:vgpr_32
    S_NOP %stack.sub0, killed %a-$b (tied-def 0), implicit %4000000000`);
  assert.deepEqual(liveOf(text), ["", "%4000000000 %a-$b %stack"]);
});

test("a class gives bank and width, whether or not LLVM has it yet", () => {
  const classes = {
    sreg_32_xexec_hi_and_sreg_32_xm0: { sgpr: 1 },
    vreg_64_with_sub0_in_vgpr_32_lo128: { vgpr: 2 },
    gfx_ccr_sgpr_64: { sgpr: 2 },
    av_96_align2: { vgpr: 3 },
    areg_1024: { agpr: 32 },
    vreg_1: { vgpr: 1 },
    sgpr_lo16: { sgpr: 1 },
    "vgpr(<3 x s32>)": { vgpr: 3 },
    "sgpr(p3)": { sgpr: 1 },
    "sgpr(p8)": { sgpr: 4 },
    "_(s64)": { reg: 1 },
  };
  for (const [name, expected] of Object.entries(classes))
    assert.deepEqual(
      pressureAtEnd(mir(`bb.0:\n%0:${name} = IMPLICIT_DEF\nS_ENDPGM 0, implicit %0`)),
      { sgpr: 0, vgpr: 0, agpr: 0, ...expected },
      name,
    );
});

test("classes come from `registers:` in any style and at any place", () => {
  const body = "bb.0:\n%0 = IMPLICIT_DEF\n%1 = IMPLICIT_DEF\nS_ENDPGM 0, implicit %0, implicit %1";
  const styles = [
    "registers:\n  - { id: 0, class: vreg_64 }\n  - {class: 'sgpr_32', id: 1, flags: [ WWM_REG ]} # why\n",
    "registers: [{id: 0, class: vreg_64},\n  {id: 1, class: sgpr_32}]\n",
    "registers:\n- id: 0\n  class: vreg_64\n- id: 1\n  class: sgpr_32\n",
  ];
  for (const keys of styles)
    for (const text of [
      mir(body, keys),
      mir(body, keys).replace(/^ +/gm, ""),
      mir(body).replace("...", keys),
    ])
      assert.deepEqual(pressureAtEnd(text), { sgpr: 1, vgpr: 2, agpr: 0 }, text);
});

test("physical registers count, by their parts, in a bank without virtual ones", () => {
  const text = mir(
    "bb.0:\n%0:vgpr_32 = COPY $vgpr0\n$sgpr5 = S_MOV_B32 0\nS_NOP $sgpr4_sgpr5, implicit $vcc",
  );
  assert.deepEqual(liveOf(text), ["$sgpr4", "$sgpr4", "$sgpr4 $sgpr5"]);
});

test("old YAML has % on physical registers and : before subregisters", () => {
  const text = mir(
    "bb.0:\nliveins: %edi\n%0 = COPY %edi\n%al = COPY %0:sub_8bit\nRET 0, %al",
    "registers:\n  - { id: 0, class: gr32 }\n",
  );
  assert.deepEqual(liveOf(text), ["", "%0", ""]);
});

test("old dumps: flags in brackets, blocks as BB#, starred bundles", () => {
  const text = `# Machine code for function f: Post SSA
BB#0: derived from LLVM BB %entry
\t%vreg0:sub0<def,read-undef> = V_MOV_B32_e32 0, %EXEC<imp-use>; VReg_64:%vreg0 dbg:a.cl:3:7
\tBUNDLE %vreg0<imp-use>; VReg_64:%vreg0
\t  * S_NOP <fi#0>, <ga:@g>; mem:LD4[%p]
\tS_BRANCH <BB#1>
    Successors according to CFG: BB#1(0x80000000 / 0x80000000 = 100.00%)
BB#1:
\tS_ENDPGM %vreg0:sub1<undef>
# End machine code for function f.`;
  const fn = onlyFunction(text);
  assert.deepEqual([edgesOf(fn), liveOf(text)], [{ "bb.0": ["bb.1"], "bb.1": [] }, ["", "%vreg0", "", ""]]);
  assert.deepEqual(rowsOf(fn)[0].source, { file: "a.cl", line: 3, column: 7 });
});

test("names may be quoted or odd, and a file has many functions", () => {
  const text = ["'a: it''s'", '"b\\x41" # c', "c # d"].map((name) =>
    mir("bb.0.a b:c:\nS_ENDPGM 0").replace(" f", ` ${name}`),
  );
  assert.deepEqual(
    exact(text.join("").replaceAll("...\n", "")).functions.map((fn) => fn.name),
    ["a: it's", "bA", "c"],
  );
});

test("what is in a string is not cleaned away", () => {
  const line = 'INLINEASM &"x &amp; y\u00a0\u201d", 1';
  const report = exact(mir(`bb.0:\n${line}`).replace(" f", ' "a&quot;[b"'));
  assert.deepEqual(
    [report.functions[0].name, rowsOf(report.functions[0])[0].text, report.diagnostics],
    ["a&quot;[b", line, []],
  );
});

test("the IR section and comments are never read as MIR", () => {
  const ir = "--- |\n  define void @f() {\n  bb.1:\n    %0 = add i32 1, 2\n    ret void\n  }\n...\n";
  const report = exact(
    `${ir}# CHECK: bb.0:\n# CHECK: %1 = COPY %0\n${mir("; CHECK: bb.3:\nbb.0:\n; S_NOP 0\nS_ENDPGM 0")}`,
  );
  assert.deepEqual([report.functions.map((fn) => rowsOf(fn).length), report.diagnostics], [[1], []]);
});

test("what is not SSA", () => {
  const def = "%0:vreg_64 = IMPLICIT_DEF\n";
  const isSsa = (body, keys) => onlyFunction(mir(`bb.0:\n${body}`, keys)).ssa;
  assert.deepEqual(
    [
      isSsa(def),
      isSsa(def + def),
      isSsa(`undef ${def.replace(":", ".sub0:")}`),
      isSsa(def, "isSSA: false\n"),
    ],
    [true, false, false, false],
  );
});

// The faulty line is line 6, and "^" marks the column.
const FAULTS = [
  ["%1:vgpr_32 ^COPY %0", /expected '='/],
  ["%1:vgpr_32 = V_ADD %0 ^%0", /expected ','/],
  ["%1:vgpr_32 = V_ADD 0 ^%0", /expected ','/],
  ["%1:vgpr_32 = V_ADD %0, ^, 1", /expected an operand/],
  ["%1:vgpr_32 = ^%0", /expected an opcode/],
  ["%1:vgpr_32 = COPY ^% 0", /expected an operand/],
  ["^this is not an instruction", /expected an opcode/],
  ["^this is not MIR", /expected an instruction/],
  ["^Hello world", /expected an instruction/],
  ["S_NOP kiled^%0", /expected ','/],
  ["S_NOP ^[%0]", /expected an operand/],
  ["S_NOP ^$0", /expected an operand/],
  ["^%1:vgpr32 = COPY %0", /no register class 'vgpr32'/],
  ["^%1:vgpr_33 = COPY %0", /no register class/],
  ["^@@@ ???", /expected an opcode/],
  ["S_NOP implicit ^5", /expected a register/],
  ['S_NOP &^"abc', /closing quote/],
  ["S_NOP 0 :: ^(load (s32)", /never closed/],
  ["S_NOP 0^)", /never opened/],
  ["S_NOP ^%99999999999", /32 bits/],
  ["S_BRANCH ^%bb.9", /no block bb\.9/],
  ["S_BRANCH ^%bb.x", /block's number/],
  ["successors: ^bb.0", /expected a block/],
  ["^bb.0:", /already a block bb\.0/],
  ["^bb.1", /label/],
  ["S_NOP ^%0.sub_x", /no subregister 'sub_x'/],
  ["S_NOP ^%0.sub2", /%0 has no sub2.*vreg_64/],
  ["S_NOP ^%0:sreg_64", /class sreg_64 here, and vreg_64 before/],
  ["^%1:vreg_64 = PHI %0", /PHI/],
  ["^%1:vreg_64 = PHI %bb.0, %0", /PHI/],
  ["^S_NOP 0 {", /no '}'/],
  ["^}", /closes no bundle/],
];

for (const [marked, message] of FAULTS)
  test(`in a complete function, an error: ${marked}`, () => {
    const error = onlyError(mir(`bb.0:\n%0:vreg_64 = IMPLICIT_DEF\n${marked.replace("^", "")}\nS_ENDPGM 0`));
    assert.match(error.message, message);
    assert.deepEqual([error.line, error.column], [6, marked.indexOf("^") + 3]);
  });

test("more errors: a PHI's block, code before a label, broken YAML, an open end", () => {
  assert.match(
    onlyError(mir("bb.0:\nS_ENDPGM 0\nbb.1:\n%1:vgpr_32 = PHI undef %1, %bb.0")).message,
    /no edge/,
  );
  assert.match(onlyError(mir("S_NOP 0\nbb.0:")).message, /label/);
  const yaml = onlyError(mir("bb.0:", "frameInfo: { a: [1 }\n"));
  assert.deepEqual([yaml.line, /YAML/.test(yaml.message)], [3, true]);
  assert.match(onlyError(mir("bb.0:\nS_BRANCH %bb.9").replace("...\n", "")).message, /no block bb\.9/);
});

test("what LLVM's parser refuses in bundles, live-ins and numbers is an error at its line", () => {
  for (const [text, line, cause] of [
    [mir("bb.0:\nBUNDLE {\nBUNDLE {\nS_NOP 0\n}\n}"), 6, /inside another/],
    [mir("bb.0:\nbb.1:\nBUNDLE {\n%1:vgpr_32 = PHI undef %1, %bb.0\n}"), 7, /PHI cannot be in a bundle/],
    [mir("bb.0:\nliveins: vgpr0\nS_ENDPGM 0"), 5, /physical register/],
    [mir("bb.0:\nliveins: $vgpr0 %0:vgpr_32 = COPY $vgpr0\nS_ENDPGM 0"), 5, /line of its own/],
    [mir("bb.4294967296:\nS_ENDPGM 0"), 4, /32 bits/],
    [mir("bb.0:", "registers:\n  - { id: 4294967296, class: vgpr_32 }\n"), 4, /below 2\^32/],
    [mir("bb.0:", `registers:\n${"  - { id: 0, class: vgpr_32 }\n".repeat(2)}`), 5, /listed twice/],
  ]) {
    const error = exact(text).diagnostics.find(({ severity }) => severity === "error");
    assert.match(String(error?.message), cause);
    assert.equal(error.line, line, text);
  }
});

test("broken YAML is an error at its line", () => {
  for (const keys of ["legalized true", "legalized:true", 'legalized: "true', "legalized: true: 1"]) {
    const error = onlyError(mir("bb.0:", `${keys}\n`));
    assert.deepEqual([error.line, /YAML/.test(error.message)], [3, true], keys);
  }
  assert.match(onlyError(mir("bb.0:", "frameInfo:\n  stackSize 1\n  hasCalls: true\n")).message, /YAML/);
});

test("keys that are not read may be in any style", () => {
  for (const keys of [
    "constants:\n  - id: 0\n    value: |\n      i32 1\n",
    "stack:\n  - { id: 0, name: '\n' }\nlegalized: true\n",
    "machineFunctionInfo:\n  wwmReservedRegs:\n    ['$vgpr0',\n     '$vgpr1']\n  mode:\n    ieee: true # a: b\n",
  ])
    assert.deepEqual(exact(mir("bb.0:\nS_ENDPGM 0", keys)).diagnostics, [], keys);
});

test("without '...', a mistake is not taken for a cut", () => {
  const open = (body) => mir(body).replace("...\n", "");
  for (const [label, line] of [
    ["bb.1", 6],
    ["bb1:", 6],
    ["bb.0:", 5],
  ])
    assert.equal(onlyError(open(`bb.0:\nS_BRANCH %bb.1\n${label}\nS_ENDPGM 0`)).line, line);
  assert.equal(onlyError(open("bb.0:\nS_BRANCH %bb.2\nbb.1:\nS_ENDPGM 0")).line, 5);
  assert.match(messages(exact(open("bb.0:\nS_BRANCH %bb.1")), "warning").join(), /cut off/);
});

test("a branch to a block that the successors leave out gets a warning", () => {
  const report = exact(mir("bb.0:\nsuccessors: %bb.1\nS_BRANCH %bb.0\nbb.1:\nS_ENDPGM 0"));
  assert.match(messages(report, "warning").join(), /bb\.0 is not among this block's successors/);
});

test("in a fragment the same faults are warnings, gathered by kind", () => {
  const lines = Array.from(
    { length: 500 },
    (_, i) => `%${i}:vgpr_32 = V_ADD %${i + 1000}, %bb.${i + 1}\nV_ADD %0 %0`,
  );
  const report = exact(`bb.0:\n${lines.join("\n")}\nS_ENDPGM 0`);
  assert.equal(rowsOf(report.functions[0]).length, 501);
  assert.equal(messages(report, "warning").length, 3);
  assert.match(messages(report, "warning").join("\n"), /and 488 more.*499 more like it/s);
});

test("a broken function does not hide the others", () => {
  const report = nextuse.report(mir("bb.0:\nS_NOP ,") + mir("bb.0:\nS_ENDPGM 0"));
  assert.deepEqual([report.functions.length, messages(report, "error").length], [1, 1]);
});
