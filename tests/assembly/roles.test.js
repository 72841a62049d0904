// One instruction for each rule. `npm run conformance` holds 18,917 against LLVM's tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readFunctions } from "./support.js";

const ROLES = [
  ["v_add_f32_e64 v0, -|v1|, s2 clamp", "v0", "s2 v1"],
  ["v_add_f32 v0 v1 v2", "v0", "v1 v2"],
  ["v_mov_b32 v[4+1], acc3", "v5", "a3"],
  ["v_fmac_f32_e32 v0, v1, v2", "v0", "v0 v1 v2"],
  ["v_smfmac_f32_16x16x32_f16 a[0:1], v2, v3, v4", "a0 a1", "a0 a1 v2 v3 v4"],
  ["v_mfma_f32_4x4x1f32 a[0:1], v2, v3, a[2:3]", "a0 a1", "a2 a3 v2 v3"],
  ["v_cvt_pk_fp8_f32 v0, v1, v2", "v0", "v0 v1 v2"],
  ["v_cvt_pk_u8_f32 v0, v1, v2, v3", "v0", "v1 v2 v3"],
  ["v_add_co_u32_e64 v0, s[0:1], v1, v2", "s0 s1 v0", "v1 v2"],
  ["v_mad_u64_u32 v[0:1], null, s2, v3, 0", "v0 v1", "s2 v3"],
  ["v_add_u32_e32 v0, s1, v2", "v0", "s1 v2"],
  ["v_swap_b32 v0, v1", "v0 v1", "v0 v1"],
  ["v_cmp_lt_f32_e32 vcc, v0, v1", "", "v0 v1"],
  ["v_cmpx_eq_f32_e32 s4, v1", "", "s4 v1"],
  ["v_cmpx_eq_f32_e64 s[0:1], s4, v1", "s0 s1", "s4 v1"],
  ["v_dual_fmac_f32 v1, s0, v4 :: v_dual_mov_b32 v2, v3", "v1 v2", "s0 v1 v3 v4"],
  ["v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf", "v0", "v0 v1"],
  ["v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1", "v0", "v1"],
  ["ds_write2_b32 v0, v1, v2 offset1:4", "", "v0 v1 v2"],
  ["ds_add_rtn_u32 v0, v1, v2", "v0", "v1 v2"],
  ["ds_read_u16_d16_hi v0, v1", "v0", "v0 v1"],
  ["global_store_dword v[0:1], v2, off", "", "v0 v1 v2"],
  ["global_atomic_add v0, v1, s[2:3]", "", "s2 s3 v0 v1"],
  ["global_atomic_add v4, v0, v1, s[2:3] sc0", "v4", "s2 s3 v0 v1"],
  ["buffer_atomic_add_u32 v0, off, s[0:3], null th:TH_ATOMIC_RETURN", "v0", "s0 s1 s2 s3 v0"],
  ["buffer_load_dword v0, s[0:3], 0 offen lds", "", "s0 s1 s2 s3 v0"],
  ["image_load v0, [v1, v2], s[0:3] dmask:0x1 r128 a16", "v0", "s0 s1 s2 s3 v1 v2"],
  ["global_load_dword v0, v1, s[2:3] glc scc", "v0", "s2 s3 v1"],
  ["s_cmp_lt_i32 s0, s1", "", "s0 s1"],
  ["s_addk_i32 s0, 0x10", "s0", "s0"],
  ["s_load_dwordx2 s[0:1], s[2:3], 0x0", "s0 s1", "s2 s3"],
];

test("each family's operands have their roles", () => {
  const [{ rows, outline }] = readFunctions(ROLES.map(([text]) => text).join("\n"));
  assert.deepEqual(
    rows.map(({ text, writes, reads }) => [text, writes.join(" "), reads.join(" ")]),
    ROLES,
  );
  assert.deepEqual(outline.diagnostics, []);
});

function isLiveBefore(...instructions) {
  const { rows } = readFunctions(
    [...instructions, "ds_write_b32 v9, v0", "s_cmp_eq_u32 s0, 0"].join("\n"),
  )[0];
  return rows[0].distances.some(({ register }) => register === rows[0].writes[0]);
}

test("a write to a part of a register, or one that may not happen, leaves the old value live", () => {
  const partial = [
    "v_mov_b16_e32 v0.h, v1.l",
    "v_add_f16_sdwa v0, v1, v2 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE",
    "buffer_load_short_d16 v0, v1, s[4:7], 0 offen",
    "global_load_d16_hi_b16 v0, v[2:3], off",
    "v_pk_fmac_f16 v0, v1, v2",
    "s_cmov_b32 s0, s1",
    "s_bitset1_b32 s0, 3",
  ];
  for (const text of partial) assert.ok(isLiveBefore(text), text);
  assert.ok(!isLiveBefore("v_add_f16_sdwa v0, v1, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD"));
  assert.ok(!isLiveBefore("v_mov_b16_e32 v0.l, 0", "v_mov_b16_e32 v0.h, 0"));
});

test("an unknown mnemonic gets its family's rule, and one warning that names it", () => {
  const text = "v_frobnicate_f32 v0, v1\nv_frobnicate_f32 v2, v0\nglobal_store_quux v[4:5], v2, off";
  const [{ rows, outline }] = readFunctions(text);
  assert.deepEqual(
    rows.map(({ writes }) => writes),
    [["v0"], ["v2"], []],
  );
  assert.deepEqual(
    outline.diagnostics.map(({ severity, line, message }) => [severity, line, /'(\w+)'/.exec(message)[1]]),
    [
      ["warning", 1, "v_frobnicate_f32"],
      ["warning", 3, "global_store_quux"],
    ],
  );
});

test("indirect access is warned of, with the way to a form that names the registers", () => {
  for (const text of ["v_movrels_b32_e32 v0, v1", "s_set_gpr_idx_on s0, gpr_idx(SRC0)", "s_set_vgpr_msb 1"]) {
    const [warning] = readFunctions(`v_mov_b32 v1, 0\n${text}`)[0].outline.diagnostics;
    assert.deepEqual([warning.severity, warning.line], ["warning", 2]);
    assert.ok(warning.message.startsWith(text.split(" ")[0]));
    assert.match(warning.command, /^llc -stop-after/);
  }
});
