// AMDGPU assembly of any size, in shapes that strain different things.

const times = (count, make) => Array.from({ length: Math.round(count) }, (_, i) => make(i)).join("\n");

const TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\n';
const kernel = (name, body) => `.type ${name},@function\n${name}:\n${body}\ns_endpgm\n`;

const spill = (register, slot) =>
  `scratch_store_dword off, v${register}, off offset:${4 * slot} ; 4-byte Folded Spill`;
const reload = (register, slot) =>
  `scratch_load_dword v${register}, off, off offset:${4 * slot} ; 4-byte Folded Reload`;

/** One block of `count` instructions over 32 VGPRs, which spills and reloads now and then. */
export function straightAssembly(count) {
  const instruction = (i) => {
    if (i % 50 === 0) return spill(i % 32, 0);
    return i % 50 === 25 ? reload(i % 32, 0) : `v_fma_f32 v${i % 32}, v${(i + 7) % 32}, v${i % 32}, v3`;
  };
  return TARGET + kernel("straight", times(count, instruction));
}

/**
 * Divergent loops that spill, one after another, in about `count` instructions. A loop of `length` instructions
 * makes three blocks, and `live` VGPRs and as many spill slots are live through nearly all of them.
 */
export function spillingLoops(count, length = 110, live = 200) {
  const loop = (i) => {
    const register = i % live;
    return `v_cmp_lt_f32_e32 vcc, v${register}, v1
s_and_saveexec_b64 s[0:1], vcc
s_cbranch_execz .LBB1_${i}
.LBB0_${i}:
${reload(2, register)}
${times(length - 10, (k) => `v_fma_f32 v${(register + k) % live}, v2, v${register + 1}, v3`)}
${spill(register, register)}
s_add_i32 s2, s2, 1
s_cmp_lt_i32 s2, s3
s_cbranch_scc1 .LBB0_${i}
.LBB1_${i}:
s_or_b64 exec, exec, s[0:1]
s_waitcnt vmcnt(0)`;
  };
  return TARGET + kernel("loops", times(count / length, loop));
}

/** `count` values that are all spilled, and then reloaded in a loop. */
export function spillSlots(count) {
  const stores = times(count, (slot) => `v_add_f32_e32 v1, v0, v0\n${spill(1, slot)}`);
  const loads = times(count, (slot) => `${reload(1, slot)}\nv_add_f32_e32 v0, v0, v1`);
  return (
    TARGET + kernel("slots", `${stores}\n.LBB0_1:\n${loads}\ns_cmp_lt_i32 s2, s3\ns_cbranch_scc1 .LBB0_1`)
  );
}

/** `count` values that are all spilled, and then each reloaded in a block of its own. */
export function slotsAcrossBlocks(count) {
  const add = (i) => `v_add_f32_e32 v${i % 100}, v${(i + 1) % 100}, v${(i + 37) % 100}`;
  const stores = times(count, (i) => `${add(i)}\n${spill(i % 100, i)}`);
  const loads = times(
    count,
    (i) => `s_cbranch_scc1 .LBB0_${i}\n${reload((i + 1) % 100, i)}\n${add(i)}\n.LBB0_${i}:`,
  );
  return TARGET + kernel("slots", `${stores}\n${loads}`);
}

/** `count` small kernels in one text. */
export function kernels(count, prefix = "kernel") {
  const body = times(20, (i) => `v_add_f32_e32 v${i % 4}, v${(i + 1) % 4}, v0`);
  return TARGET + times(count, (i) => kernel(`${prefix}_${i}`, body));
}
