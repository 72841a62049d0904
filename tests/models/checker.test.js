// The exact model and register pressure against the checker. NEXTUSE_CHECKER_RUNS asks for a longer run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { expectedBlocks } from "../support/checker.js";
import { nextuse } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";

const RUNS = Number(process.env.NEXTUSE_CHECKER_RUNS ?? 600);
const KINDS = {
  "not in SSA form": {},
  "with bundles and debug instructions": { bundles: true, debug: true },
  "with up to 25 blocks": { mostBlocks: 25 },
  "in SSA form": { ssa: true, mostBlocks: 8 },
  "pasted as fragments": { fragment: true },
  "of another target": { amdgpu: false, bundles: true },
};

/** "sub0_sub1+sub3_lo16" is the lanes 0, 1, 2, 3 and 7. */
function lanesOf(subregister) {
  return [...subregister.matchAll(/sub(\d+)(?:_(hi|lo)16)?|(hi|lo)16/g)].flatMap(
    ([, dword = 0, half, only = half]) =>
      [only !== "lo" && 2 * dword, only !== "hi" && 2 * dword + 1].filter((lane) => lane !== false),
  );
}

function comparableRow({ line, pressure, need, distances }) {
  const comparable = ({ register, exits, distance, lanes = [] }) => {
    const entries = lanes.flatMap(({ subregister, ...cost }) =>
      lanesOf(subregister).map((lane) => [lane, cost]),
    );
    return { register, exits, distance, byLane: Object.fromEntries(entries) };
  };
  return { line, pressure, need, distances: distances.map(comparable) };
}

for (const [index, [kind, options]] of Object.entries(KINDS).entries())
  test(`the exact model agrees with the checker on functions ${kind}`, () => {
    for (let seed = index + 1; seed <= RUNS; seed += Object.keys(KINDS).length) {
      const subject = randomFunction(seed, options);
      const { functions, diagnostics } = nextuse.report(subject.text, { model: "exact" });
      assert.equal(functions.length, 1, `seed ${seed}: ${diagnostics.at(-1)?.message}`);
      const found = functions[0].blocks.map(({ loopDepth, instructions }) => ({
        loopDepth,
        rows: instructions.map(comparableRow),
      }));
      assert.deepEqual({ seed, blocks: found }, { seed, blocks: expectedBlocks(subject) });
    }
  });
