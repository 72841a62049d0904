// The cost of following spills stays in step with the input, and what is given up for that is said.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onlyError } from "../read/support.js";
import { spillsOf, trafficOf } from "./support.js";

const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("");
const store = (i) => `scratch_store_dword off, v0, off offset:${4 * i} ; 4-byte Folded Spill\n`;
const skipping = (code) => (i) => `s_cbranch_scc1 .LBB0_${i}\n${code(i)}.LBB0_${i}:\n`;
const reload = (i) =>
  `scratch_load_dword v1, off, off offset:${4 * i} ; 4-byte Folded Reload\nds_write_b32 v1, v1\n`;
const waiting = (count) =>
  `k:\n${repeat(count, (i) => `v_add_u32 v0, 1, v0\n${store(i)}`)}${repeat(count, skipping(reload))}s_endpgm\n`;

test("very many slots that wait through very many blocks are counted, and not followed", () => {
  for (const [count, withinBlocks] of [
    [100, false],
    [1200, true],
  ]) {
    const spills = spillsOf(waiting(count));
    assert.deepEqual(
      [trafficOf(spills, "scratch"), spills.withinBlocks],
      [[count, count, 0, 0], withinBlocks],
    );
    assert.equal(spills.peak.demand >= count, !withinBlocks);
  }
});

test("spilling code of too many blocks and registers is refused", () => {
  const writes = repeat(256, (i) => `v_mov_b32 v${i}, 0\nv_accvgpr_write_b32 a${i}, 0\n`);
  const blocks = repeat(
    8000,
    skipping(() => "s_nop 0\n"),
  );
  assert.match(onlyError(`k:\n${writes}${store(0)}${blocks}s_endpgm\n`).message, /limit of 8000000/);
});
