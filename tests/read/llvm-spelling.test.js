// Instructions as `nextuse llc` prints them. The expected texts are LLVM 23.1's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse, readFixture } from "../support/nextuse.js";
import { mir } from "./support.js";

function printed(text) {
  const flags = ["-run-pass=amdgpu-next-use-printer", "-amdgpu-next-use-analysis-dump-distance-as-json=-"];
  return [...nextuse.llc(text, flags).matchAll(/"instr": (".*"),?$/gm)].map((match) => JSON.parse(match[1]));
}

const SPELLINGS = [
  ["%p:vreg_64 = COPY   killed $vgpr0_vgpr1 ; hi", "%p:vreg_64 = COPY $vgpr0_vgpr1"],
  [
    "%9:vgpr_32 = nofpexcept nnan V_ADD_F32_e32 killed $sgpr5 ,%p.sub0:vreg_64, implicit $mode, implicit $exec",
    "%1:vgpr_32 = nnan nofpexcept V_ADD_F32_e32 killed $sgpr5, %p.sub0, implicit $mode, implicit $exec",
  ],
  ["early-clobber %8:sreg_32 = COPY killed $vcc_lo", "dead early-clobber %2:sreg_32 = COPY $vcc_lo"],
  [
    "%7:vgpr_32 = V_MAC_F32_e32 /* c */ 010, undef %77:vgpr_32, killed %9(tied-def 0), implicit $mode, implicit $exec",
    "%3:vgpr_32 = V_MAC_F32_e32 10, undef %4:vgpr_32, %1, implicit $mode, implicit $exec",
  ],
  [
    "%6:vgpr_32 = GLOBAL_LOAD_DWORD %p, 0, 0, implicit $exec :: (load (s32), align 4,addrspace 1), (load (s64), addrspace 1, align 4)",
    "dead %5:vgpr_32 = GLOBAL_LOAD_DWORD %p, 0, 0, implicit $exec :: (load (s32), addrspace 1), (load (s64), align 4, addrspace 1)",
  ],
  [
    'INLINEASM &"; $0", sideeffect attdialect, regdef:VGPR_32, def %5:vgpr_32, reguse tiedto:$0, %7(tied-def 3), imm, 4',
    'INLINEASM &"; $0" [sideeffect] [attdialect], $0:[regdef:VGPR_32], def dead %6, $1:[reguse tiedto:$0], %3(tied-def 3), $2:[imm], 4',
  ],
  ["INLINEASM &nop, 13, 13, 5", "INLINEASM &nop [sideeffect] [mayload] [inteldialect], $0:[imm], 5"],
  ["$vgpr3 = V_MOV_B32_e32 %stack.3, implicit $exec", "$vgpr3 = V_MOV_B32_e32 %stack.0, implicit $exec"],
  ["S_BRANCH %bb.5", "S_BRANCH %bb.1"],
];

test("text written by hand takes LLVM's numbers and spelling", () => {
  const code = SPELLINGS.map(([written]) => written).join("\n");
  const text = mir(`bb.9:\nliveins: $vgpr0_vgpr1, $vcc\n${code}\nbb.5:`, "stack:\n  - { id: 3, size: 4 }\n");
  assert.deepEqual(
    printed(text),
    SPELLINGS.map(([, expected]) => expected),
  );
});

test("`registers:` is numbered before `liveins:`, wherever it stands", () => {
  const keys = `liveins:\n  - { reg: '$vgpr0', virtual-reg: '%5' }
registers:\n  - { id: 7, class: vgpr_32, preferred-register: '%6' }\n`;
  const code = [4, 5, 6, 7].map((number) => `%${number}:vgpr_32 = IMPLICIT_DEF`).join("\n");
  assert.deepEqual(
    printed(mir(`bb.0:\n${code}`, keys)).map((text) => text.match(/%\d/)[0]),
    ["%3", "%2", "%1", "%0"],
  );
});

test("a register that kept its type is printed with it", () => {
  const code = "%0:sgpr_64(p4) = COPY $sgpr8_sgpr9\nS_ENDPGM 0, implicit %0.sub0(p4)";
  assert.deepEqual(printed(mir(`bb.0:\n${code}`)), code.split("\n"));
});

test("a register mask names 33 registers and counts the rest", () => {
  const [text] = printed(mir("bb.0:\nS_NOP 0, csr_amdgpu_gfx90ainsts"));
  assert.match(text, /^S_NOP 0, <regmask \$sgpr_null .* \$agpr50 \$agpr51 and 4395 more\.\.\.>$/);
  assert.equal(text.match(/\$/g).length, 33);
});

test("debug information is printed by name and place", () => {
  const texts = printed(readFixture("samples/amdgpu-ssa-debug-info.mir"));
  assert.match(
    texts[0],
    /^DBG_VALUE \$vgpr4, \$noreg, !"n", .*, debug-location !33; kernel\.cl:0 line no:5$/,
  );
  assert.match(texts.at(-1), /^SI_RETURN debug-location !50; kernel\.cl:16:1$/);
});
