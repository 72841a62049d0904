// A browser optimises WebAssembly only once it has run hot, and that takes longer than a large function's whole
// analysis. So while the page waits for the user's input, the worker analyses samples.
import { newHandle } from "../engine/engine.js";
import example from "../examples/kernel.mir";

/** @import { Engine } from "../engine/engine.js" */

const ROUNDS = 16;
const BRANCHES = 64;
/** The page is drawn first. */
const FIRST_PAUSE_MS = 200;

/** The example has few blocks, and so leaves cold all that goes block by block. */
function branchingSample() {
  const branches = Array.from({ length: BRANCHES }, (_, i) => {
    const [head, side, next] = [0, 1, 2].map((step) => 2 * i + 1 + step);
    const arriving = i ? `PHI %${head - 2}, %bb.${head - 2}, %${head - 1}, %bb.${head - 1}` : "COPY %0";
    return `bb.${head}:
  %${head}:vgpr_32 = ${arriving}
  S_CBRANCH_SCC1 %bb.${next}, implicit undef $scc
bb.${side}:
  %${side}:vgpr_32 = V_ADD_U32_e32 %${head}, %0, implicit $exec
`;
  });
  const body = `bb.0:\n  %0:vgpr_32 = COPY $vgpr0\n${branches.join("")}bb.${2 * BRANCHES + 1}:\n  S_ENDPGM 0`;
  return `---\nname: branches\nbody: |\n${body.replace(/^/gm, "  ")}\n...\n`;
}

/**
 * A round takes a few milliseconds, which is the most that an input has to wait.
 * @param {Engine} engine
 * @param {() => boolean} isWaiting
 */
export async function warmUp(engine, isWaiting) {
  await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS));
  const samples = [example, branchingSample()];
  for (let round = 0; round < ROUNDS && isWaiting(); round++) {
    const subject = { handle: newHandle(), index: 0, model: "auto" };
    await Promise.all([
      engine.call("open", subject.handle, samples[round % samples.length]),
      engine.call("function", subject, "verdict"),
      engine.call("facts", subject),
      engine.call("close", subject.handle),
    ]);
  }
}
