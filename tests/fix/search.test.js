// The search's choices, on kernels whose figures are a formula.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../../wasm/api/core.js";
import { Session } from "../../wasm/api/session.js";
import { Search } from "../../wasm/cli/fix/search.js";

const session = new Session(await Core.load(), "");
const traffic = (all, inLoops = 0) => ({
  stored: 0,
  reloaded: all,
  storedInLoops: 0,
  reloadedInLoops: inLoops,
});

const TUNABLES = [
  { name: "warps", value: 4, movement: "warps" },
  { name: "stages", value: 3, movement: "stages" },
  { name: "waves", value: 0, movement: "waves" },
  { name: "hint", value: "no hint; at all", movement: "told", choices: ["a b"] },
  { name: "BM", value: 64, movement: "size" },
  { name: "BN", value: 128, movement: "size" },
];

/** `figuresOf` takes the value of each tunable, and gives null for a build that fails. */
async function search(figuresOf, { minWaves = 0, tries = [] } = {}) {
  function buildOf(change) {
    const figures = figuresOf({
      ...Object.fromEntries(TUNABLES.map(({ name, value }) => [name, value])),
      ...change,
    });
    if (!figures) return undefined;
    const { spills = 0, inLoops = 0, sgprs = 0, waves = 1, lds = 0, registers = 0 } = figures;
    const outcome = lds > 64 ? "cannot-launch" : spills ? "spills" : "fits";
    const record = {
      outcome,
      spills: traffic(spills, inLoops),
      sgprSpills: traffic(sgprs),
      waves,
      lds,
      used: { vgpr: registers },
    };
    return {
      record,
      verdict: () => ({ advice: { tries: tries.map((step) => ({ with: [], ...step })) }, thresholds: [] }),
    };
  }
  const subject = {
    tunables: TUNABLES,
    compile: async (change) => ({ build: buildOf(change) }),
    follow: ({ lever, value }) => ({ [lever]: value }),
    spell: () => ({}),
  };
  const { cured, candidates, tried } = await new Search(session, minWaves).run(subject, buildOf({}));
  const changes = (list) => list.map(({ change }) => change);
  return { cured, best: changes(candidates), tried: changes(tried) };
}

test("the verdict's advice is tried first, in its order, and a cure there ends the search", async () => {
  const tries = [
    { lever: "waves", value: 2, with: [{ lever: "stages", value: 1 }] },
    { lever: "unknown", value: 1 },
    { lever: "*", value: 9 },
  ];
  const { tried, best } = await search(({ BN }) => ({ spills: BN > 64 ? 9 : 0 }), { tries });
  assert.deepEqual(tried, [{ stages: 1, waves: 2 }, { BN: 64 }, { BM: 32 }]);
  assert.deepEqual(best, [{ BN: 64 }]);
});

test("without advice, other single steps are tried, and values may be any text", async () => {
  const { best } = await search(({ hint }) => ({ spills: hint === "a b" ? 0 : 9 }));
  assert.deepEqual(best, [{ hint: "a b" }]);
});

test("steps that help are combined", async () => {
  const { cured, best, tried } = await search(({ warps, stages, BN }) => ({
    spills: (warps < 8 ? 30 : 0) + (stages > 1 ? 20 : 0) + (BN > 64 ? 10 : 0),
  }));
  assert.deepEqual([cured, best[0]], [true, { warps: 8, stages: 1, BN: 64 }]);
  assert.ok(tried.length <= 16);
});

test("a build that cannot launch is no candidate, but is built on", async () => {
  const { best } = await search(({ warps, stages }) => ({
    spills: warps < 8 ? 9 : 0,
    lds: warps * stages * 5,
  }));
  assert.deepEqual(best, [{ warps: 8, stages: 1 }]);
});

test("a kernel that cannot launch is cured, though that takes several steps", async () => {
  const { cured, best } = await search(({ BN }) => ({ lds: BN * 4 }));
  assert.deepEqual([cured, best], [true, [{ BN: 16 }]]);
});

test("cures are ranked by occupancy, and then by the size of the change", async () => {
  const tries = [
    { lever: "stages", value: 1, with: [{ lever: "waves", value: 1 }] },
    { lever: "warps", value: 8 },
    { lever: "BM", value: 32 },
  ];
  const figuresOf = ({ warps, stages, BM }) => ({
    spills: warps + stages + BM === 71 ? 9 : 0,
    waves: BM < 64 ? 2 : 1,
  });
  assert.deepEqual((await search(figuresOf, { tries })).best, [
    { BM: 32 },
    { warps: 8 },
    { stages: 1, waves: 1 },
  ]);
});

test("without a cure, the nearest have the fewest spills in loops, and then the fewest", async () => {
  const { cured, best } = await search(({ warps, stages, BM }) => {
    if ([warps !== 4, stages !== 3, BM !== 64].filter(Boolean).length > 1) return null;
    if (warps === 8) return { spills: 40, inLoops: 2 };
    return stages === 1
      ? { spills: 5, inLoops: 5 }
      : BM === 32
        ? { spills: 30, inLoops: 2 }
        : { spills: 50, inLoops: 9 };
  });
  assert.deepEqual([cured, best], [false, [{ BM: 32 }, { warps: 8 }, { stages: 1 }]]);
});

test("a search that keeps gaining a little is cut off", async () => {
  const { cured, tried } = await search(({ BM, BN, stages, warps }) => ({
    spills: 99 + BM + BN + stages - warps,
  }));
  assert.deepEqual([cured, tried.length], [false, 47]);
  assert.equal(new Set(tried.map((change) => JSON.stringify(change))).size, 47);
});

test("a wanted occupancy is reached without spills", async () => {
  const figuresOf = ({ waves, BN }) => ({
    waves: waves || 1,
    spills: waves && BN > 64 ? 9 : 0,
    registers: waves ? 9 : BN,
  });
  assert.deepEqual((await search(figuresOf)).tried, []);
  const { cured, best } = await search(figuresOf, { minWaves: 3 });
  assert.deepEqual([cured, best], [true, [{ waves: 3, BN: 64 }]]);
});

test("spills of SGPRs alone are cured too, and count against any other cure", async () => {
  assert.deepEqual((await search(({ warps }) => ({ sgprs: warps < 8 ? 46 : 0 }))).best, [{ warps: 8 }]);
  const figuresOf = ({ warps, BN }) => (warps === 8 ? { sgprs: 5, waves: 2 } : { spills: BN > 64 ? 9 : 0 });
  const { best } = await search(figuresOf, { tries: [{ lever: "warps", value: 8 }] });
  assert.deepEqual(best, [{ BN: 64 }, { warps: 8 }]);
});

test("builds that are not well formed are refused", () => {
  for (const builds of [
    "goal 1;",
    "build fits 0;",
    "tunable a size; build fits 0 0 0 0 0 0 0 0;",
    "try a 1;",
  ])
    assert.throws(() => session.json({ name: "search", options: { builds } }), { kind: "request" });
});
