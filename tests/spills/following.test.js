// Small functions whose spills, origins and demand can be worked out by eye.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mir } from "../read/support.js";
import { nextuse, readFixture } from "../support/nextuse.js";
import { assertDemandAddsUp, spillsOf, trafficOf, withView } from "./support.js";

const stack = (...objects) =>
  `stack:\n${objects.map((fields, id) => `  - { id: ${id}, ${fields} }\n`).join("")}`;
const SLOT = "type: spill-slot, size: 4";
const save = (reg, slot = 0) => `SI_SPILL_V32_SAVE ${reg}, %stack.${slot}, $sgpr32, 0, implicit $exec`;
const restore = (reg, slot = 0) => `${reg} = SI_SPILL_V32_RESTORE %stack.${slot}, $sgpr32, 0, implicit $exec`;
const make = (reg) => `${reg} = V_MBCNT_LO_U32_B32_e64 -1, 0, implicit $exec`;
const pick = (items, ...keys) => items.map((item) => keys.map((key) => item[key]));

const LOOP = mir(
  `bb.0:
    ${make("$vgpr0")}
    $vgpr1 = COPY $vgpr0
    ${save("$vgpr1")}
    S_NOP 0, implicit $vgpr1
  bb.1:
    ${make("$vgpr0")}
    ${restore("$vgpr2")}
    S_NOP 0
    S_NOP 0, implicit $vgpr2, implicit $vgpr0
    S_CBRANCH_SCC1 %bb.1, implicit undef $scc
  bb.2:
    S_ENDPGM 0`,
  stack(SLOT, "name: array, size: 64"),
);

test("a value is followed through a copy and a slot to its use", () => {
  const spills = spillsOf(LOOP);
  assert.deepEqual(spills.totals[0].byDepth, [
    { loopDepth: 0, stored: 1, reloaded: 0 },
    { loopDepth: 1, stored: 0, reloaded: 1 },
  ]);
  assert.deepEqual(pick(spills.moves, "row", "kind", "register", "slot", "nextRow", "useRow", "distance"), [
    [2, "store", "$vgpr1", "%stack.0+0", 5, 7, 4],
    [5, "reload", "$vgpr2", "%stack.0+0", 7, 7, 1],
  ]);
  assert.deepEqual(pick(spills.values, "madeRow", "size", "stores", "reloads", "uses"), [
    [0, 1, [2], [5], [7]],
  ]);
  assert.deepEqual([spills.worstRow, spills.spillBytes, spills.privateBytes], [5, 4, 64]);
});

test("demand counts a value in a slot, and one that is in a register too only once", () => {
  withView(LOOP, (view) => {
    assert.deepEqual(view.realSpills().demand, [1, 1, 1, 1, 2, 2, 2, 2, 1, 0]);
    assert.deepEqual(pick(view.demandAt(4).values, "name", "inSlot", "madeRow", "useRow"), [
      ["$vgpr0", false, 4, 7],
      ["%stack.0+0", true, 0, 7],
    ]);
    assertDemandAddsUp(view);
  });
});

test("a value that one branch of a loop reloads is still the same value", () => {
  const text = mir(
    `bb.0:
      ${make("$vgpr0")}
      ${save("$vgpr0")}
    bb.1:
      S_CBRANCH_SCC1 %bb.3, implicit undef $scc
    bb.2:
      ${restore("$vgpr0")}
    bb.3:
      S_NOP 0, implicit $vgpr0
      S_CBRANCH_SCC1 %bb.1, implicit undef $scc
    bb.4:
      S_ENDPGM 0`,
    stack(SLOT),
  );
  assert.equal(spillsOf(text).peak.demand, 1);
});

test("a spilled accumulator goes by its update, and by the user's own line", () => {
  const text = `# Machine code for function f: NoPHIs, NoVRegs
Frame Objects:
  fi#0: size=4, align=4, at location [SP]
bb.0:
  successors: %bb.1
  $vgpr0 = V_MOV_B32_e32 0, implicit $exec, debug-location !1; k.hip:3:1
  ${save("$vgpr0")} :: (store (s32) into %stack.0, addrspace 5)
bb.1:
  successors: %bb.1
  ${restore("$vgpr0")} :: (load (s32) from %stack.0, addrspace 5)
  $vgpr0 = V_ADD_F32_e32 1, $vgpr0, implicit $exec, debug-location !2; math.h:70:1 @[ k.hip:5:9 ]
  ${save("$vgpr0")} :: (store (s32) into %stack.0, addrspace 5)
  S_BRANCH %bb.1
# End machine code for function f.`;
  assert.deepEqual(pick(spillsOf(text).lines, "file", "line", "stored", "reloaded"), [["k.hip", 5, 2, 1]]);
});

test("a copy to an AGPR is a spill only if nothing computes with it there", () => {
  const spills = spillsOf(
    mir(`bb.0:
      ${make("$vgpr0")}
      $agpr0 = COPY $vgpr0
      $agpr1 = COPY $vgpr0
      $agpr2 = COPY $agpr1
      $agpr2 = V_MFMA_F32_4X4X1F32_e64 $vgpr0, $vgpr0, $agpr2, 0, 0, 0, implicit $exec
      $vgpr1 = COPY $agpr2
      $vgpr2 = V_ACCVGPR_READ_B32_e64 $agpr0, implicit $exec
      S_ENDPGM 0, implicit $vgpr1, implicit $vgpr2`),
  );
  assert.deepEqual(pick(spills.moves, "row", "place", "slot"), [
    [1, "agpr", "$agpr0"],
    [6, "agpr", "$agpr0"],
  ]);
});

const kernel = (code) => `k:\n${code.trim().replace(/^ */gm, "\t")}\n\ts_endpgm\n`;

test("reading a lane is a reload only where an SGPR was put there", () => {
  const text = kernel(`s_load_dword s4, s[0:1], 0x0
    v_writelane_b32 v9, s4, 3
    s_mov_b32 s4, 0
    v_readlane_b32 s5, v9, 3
    v_add_u32_e32 v9, s5, v0
    v_readlane_b32 s6, v9, 3
    s_add_u32 s6, s6, s4`);
  withView(text, (view) => {
    const { moves, values, demand } = view.realSpills({ bank: "sgpr" });
    assert.deepEqual(pick(moves, "row", "place", "slot"), [
      [1, "lane", "v9 lane 3"],
      [3, "lane", "v9 lane 3"],
    ]);
    assert.deepEqual([values[0].madeRow, demand[2]], [0, 2]);
    assertDemandAddsUp(view, 1, { bank: "sgpr" });
  });
});

const UNMARKED = `v_add_u32_e32 v1, 1, v0
  v_add_u32_e32 v2, 2, v0
  scratch_store_dwordx2 off, v[1:2], off offset:8
  scratch_load_dword v3, off, off offset:12
  v_add_u32_e32 v3, v3, v3`;
const MANY_REGISTERS = "ds_write_b128 v0, v[8:11]\nv_mfma_f32_32x32x1f32 a[0:31], v0, v0, 0";
const ARRAY = "scratch_store_dword off, v0, off offset:64\nscratch_load_dword v4, v0, off";

test("without comments, a fixed place is a spill slot where registers could be full", () => {
  const spills = spillsOf(kernel(`${UNMARKED}\n${MANY_REGISTERS}`));
  assert.deepEqual(
    [trafficOf(spills, "scratch"), spills.inferred, spills.unsure],
    [[2, 1, 0, 0], true, false],
  );
  assert.equal(spills.values[spills.moves.at(-1).value].madeRow, 1);
  const few = spillsOf(kernel(UNMARKED));
  assert.deepEqual([few.moves, few.unsure], [[], true]);
});

test("a private array is no spill, and beside one the answer says that it cannot tell", () => {
  assert.deepEqual(spillsOf(kernel(ARRAY)).moves, []);
  const text = kernel(`${UNMARKED}\n${ARRAY}\n${MANY_REGISTERS}`);
  assert.deepEqual([spillsOf(text).moves, spillsOf(text).unsure], [[], true]);
  const marked = spillsOf(
    text.replace("offset:8", "$& ; 8-byte Folded Spill").replace("offset:12", "$& ; 4-byte Folded Reload"),
  );
  assert.deepEqual([trafficOf(marked, "scratch"), marked.unsure], [[2, 1, 0, 0], false]);
});

test("saving a register for the caller is no spill, but saving an argument is", () => {
  const text = mir(
    `bb.0:
      ${save("$vgpr40")}
      ${save("$vgpr0", 1)}
      ${restore("$vgpr40", 1)}
      S_NOP 0, implicit $vgpr40
      ${restore("$vgpr40")}
      SI_RETURN implicit $vgpr40`,
    stack(SLOT, SLOT),
  );
  assert.deepEqual(pick(spillsOf(text).values, "register", "madeRow", "stores"), [["$vgpr0", null, [1]]]);
  withView(text, (view) => {
    assert.deepEqual(view.realSpills().demand, [1, 1, 1, 1, 0, 0]);
    assertDemandAddsUp(view);
  });
});

test("on a CPU each access counts once, also when it is folded into another instruction", () => {
  const text = mir(
    `bb.0:
      $ymm0 = VBROADCASTSSYrm $rdi, 1, $noreg, 0, $noreg :: (load (s32))
      VMOVUPSYmr %stack.0, 1, $noreg, 0, $noreg, $ymm0 :: (store (s256) into %stack.0)
      MOV32mi %stack.1, 1, $noreg, 0, $noreg, 7 :: (store (s32) into %stack.1)
      $ymm1 = VADDPSYrm $ymm1, %stack.0, 1, $noreg, 0, $noreg :: (load (s256) from %stack.0)
      RET 0, $ymm1`,
    stack("type: spill-slot, size: 32", "size: 4"),
  );
  assert.deepEqual(
    pick(spillsOf(`# RUN: llc -mtriple=x86_64\n${text}`).moves, "row", "place", "size", "useRow", "value"),
    [
      [1, "stack", 1, 3, 0],
      [3, "stack", 1, 3, 0],
    ],
  );
});

test("a dump does not say what its slots are for, and its spills are found all the same", () => {
  const text = readFixture("samples/x86_64-dump-spills.txt");
  const count = (word) => text.match(new RegExp(`${word} %stack`, "g")).length;
  assert.deepEqual(trafficOf(spillsOf(text), "stack").slice(0, 2), [count("into"), count("from")]);
});

test("before allocation there are no spills, and demand is the need", () => {
  withView(readFixture("samples/amdgpu-non-ssa.mir"), (view) => {
    const { moves, demand } = view.realSpills();
    assert.deepEqual([moves, demand], [[], [...view.profile().need.vgpr]]);
    assertDemandAddsUp(view);
  });
});

test("the summary and the report have the spills", () => {
  assert.match(
    nextuse.open(LOOP).format("summary", { verbose: true }),
    /to scratch, at loop depth 1 +0 +1\n/,
  );
  assert.deepEqual(nextuse.report(LOOP).functions[0].realSpills.moves, spillsOf(LOOP).moves);
});
