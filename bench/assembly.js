// node bench/assembly.js: how reading assembly grows with its size. docs/assembly.md has the results.
import { load } from "../wasm/api/index.js";

const nextuse = await load();

/**
 * A kernel of divergent loops that spill, over 200 VGPRs.
 * @param {number} size In instructions.
 */
function kernel(size) {
  const perLoop = 110;
  const loops = Array.from({ length: Math.round(size / perLoop) }, (_, loop) => {
    const register = loop % 200;
    const work = Array.from(
      { length: perLoop - 10 },
      (_, i) => `v_fma_f32 v${(register + i) % 200}, v2, v${register + 1}, v3`,
    );
    return `v_cmp_lt_f32_e32 vcc, v${register}, v1
s_and_saveexec_b64 s[0:1], vcc
s_cbranch_execz .LBB1_${loop}
.LBB0_${loop}:
scratch_load_dword v2, off, off offset:${4 * register} ; 4-byte Folded Reload
${work.join("\n")}
scratch_store_dword off, v${register}, off offset:${4 * register} ; 4-byte Folded Spill
s_add_i32 s2, s2, 1
s_cmp_lt_i32 s2, s3
s_cbranch_scc1 .LBB0_${loop}
.LBB1_${loop}:
s_or_b64 exec, exec, s[0:1]
s_waitcnt vmcnt(0)
`;
  });
  return `kernel:\n${loops.join("")}s_endpgm\n`;
}

/**
 * Processor time, which a busy machine disturbs less than it does the clock.
 * @param {() => unknown} work
 */
function seconds(work) {
  const start = process.cpuUsage();
  work();
  return (process.cpuUsage(start).user / 1e6).toFixed(2);
}

nextuse.format(kernel(20_000), "summary");
console.log(
  "| Instructions | Reading, liveness and pressure | The rest of the summary |\n| --- | --- | --- |",
);
for (const size of [10_000, 100_000, 1_000_000]) {
  const analysis = nextuse.open(kernel(size));
  const [reading, rest] = [() => analysis.size(0), () => analysis.format("summary")].map(seconds);
  console.log(`| ${size.toLocaleString("en")} | ${reading} s | ${rest} s |`);
  analysis.close();
}
