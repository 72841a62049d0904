// The package as its users reach it, and the fields that the release's docs show. A build may add to these.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fixturePath, ROOT, readFixture, runProgram } from "../support/nextuse.js";

export const PACKAGE = process.env.NEXTUSE_PACKAGE ?? ROOT;
export const { resolve } = createRequire(join(PACKAGE, "package.json"));
export const CLI = join(PACKAGE, JSON.parse(readFileSync(resolve("nextuse/package.json"))).bin.nextuse);

/** Runs the command line among the fixtures. */
export const run = (words, input = "") =>
  runProgram(process.execPath, [CLI, ...words.split(" ")], { cwd: fixturePath(""), input });

export const MIR = "pasted/clean.mir";
export const LOG = "compare/horner.log.gz";
export const FITS = "kernels/attention-half-tile/attn.amdgcn.gz";
export const SPILLS = "kernels/attention-spills/attn.amdgcn.gz";
export const BROKEN_TEXT = readFixture(MIR).replace("S_BRANCH %bb.2", "S_BRANCH %bb.9");

export const words = (text) => text.trim().split(/\s+/);

/** Each path is a member's name, or several with dots between them. */
export function assertHas(object, paths) {
  const isMissing = (path) => path.split(".").reduce((parent, key) => parent?.[key], object) === undefined;
  assert.deepEqual(words(paths).filter(isMissing), []);
}

export const RECORD_FIELDS = `name pass line stage cpu outcome fault message assumed whole peaks demand cap capSetBy
  used.vgpr used.agpr used.sgpr scratch lds workgroup wavesPerEu waveSize waves limitedBy agprSpills sgprSpills
  spills.counted spills.stored spills.reloaded spills.storedInLoops spills.reloadedInLoops`;
export const HISTORY_FIELDS =
  "function banks spilling biggestJump.pass passes.0.pass passes.0.peaks passes.0.change";
export const COMPARISON_FIELDS = `before.peaks after.peaks verdicts.before verdicts.after fill namesKept caveat blocks
  banks.vgpr.change banks.vgpr.newlyLive banks.vgpr.noLongerLive banks.vgpr.unmatchedAfter banks.vgpr.unmatchedBefore`;
