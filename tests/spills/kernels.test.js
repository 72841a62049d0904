// Real kernels against their compilers' own figures. `npm run conformance` runs this on all of the
// reference's kernels, and `npm test` on the few that are among the fixtures.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixturePath, runProgram, toolPath } from "../support/nextuse.js";
import { assertDemandAddsUp, spillsOf, trafficOf, withView } from "./support.js";

const FOLDER = process.env.NEXTUSE_KERNELS ?? fixturePath("kernels");
const [NAMES, ...ROWS] = readFileSync(join(FOLDER, "truth.tsv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const KERNELS = ROWS.map((row) => Object.fromEntries(NAMES.map((name, i) => [name, row[i]])));

const pathOf = (kernel, file) => join(FOLDER, kernel.folder, file);
const expectedOf = (kernel) =>
  ["stored", "reloaded", "stored_in_loops", "reloaded_in_loops"].map((name) => Number(kernel[name]));
const isFromTriton = (kernel) => kernel.assembly !== "final.s.gz";
const withinATenth = (found, expected) => Math.abs(found - expected) <= expected / 10;

/** Runs the check on each kernel that has the file. */
function forKernels(title, fileOf, check) {
  test(title, () => {
    const kernels = KERNELS.filter((kernel) => fileOf(kernel) && existsSync(pathOf(kernel, fileOf(kernel))));
    assert.ok(kernels.some((kernel) => kernel.stored > 0));
    for (const kernel of kernels)
      check(kernel, pathOf(kernel, fileOf(kernel)), `${kernel.folder}/${fileOf(kernel)} ${kernel.function}`);
  });
}

forKernels(
  "assembly gives exactly the compiler's spills",
  (kernel) => kernel.assembly,
  (kernel, path, name) => {
    const spills = spillsOf(readFileSync(path), kernel.function);
    assert.deepEqual([trafficOf(spills, "scratch"), spills.unsure], [expectedOf(kernel), false], name);
    const [toLanes] = trafficOf(spills, "lane");
    assert.equal(toLanes > 0, kernel.sgpr_spill_count > 0, name);
    assert.ok(toLanes <= kernel.sgpr_spill_count, name);
  },
);

forKernels(
  "a disassembly, which has no comments, gives the same",
  (kernel) => isFromTriton(kernel) && `${kernel.function}.hsaco`,
  (kernel, path, name) => {
    const spills = spillsOf(runProgram(toolPath("objdump22"), ["-d", path]).stdout, kernel.function);
    const commented = spillsOf(readFileSync(pathOf(kernel, kernel.assembly)), kernel.function);
    assert.deepEqual([trafficOf(spills, "scratch"), spills.unsure], [expectedOf(kernel), false], name);
    assert.deepEqual(trafficOf(spills, "lane"), trafficOf(commented, "lane"), name);
  },
);

forKernels(
  "allocated MIR is within a tenth, but for what a later pass moves to AGPRs",
  (kernel) => !isFromTriton(kernel) && "allocated.mir.gz",
  (kernel, path, name) => {
    const found = trafficOf(spillsOf(readFileSync(path), kernel.function), "scratch");
    if (kernel.stored === "0") assert.equal(found[0], Number(kernel.vgpr_spill_count), name);
    else
      assert.ok(
        expectedOf(kernel).every((expected, i) => withinATenth(found[i], expected)),
        `${name}: ${found}`,
      );
  },
);

forKernels(
  "the demand of assembly that spills is within a tenth of the peak before allocation",
  (kernel) => !isFromTriton(kernel) && kernel.stored > 0 && "scheduled.mir.gz",
  (kernel, path, name) => {
    const [before, after] = [path, pathOf(kernel, kernel.assembly)].map(
      (file) => spillsOf(readFileSync(file), kernel.function).peak.demand,
    );
    assert.ok(withinATenth(after, before), `${name}: ${after} and ${before}`);
  },
);

forKernels(
  "the values at a row add up to its demand, no reload is an origin, and a slot is next read by a reload",
  (kernel) => kernel.stored > 0 && kernel.assembly,
  (kernel, path, name) =>
    withView(
      readFileSync(path),
      (view) => {
        assertDemandAddsUp(view, 499);
        const { moves, values } = view.realSpills();
        const texts = (rows) => rows.map((row) => view.texts(row, 1)[0].text);
        const made = values.flatMap((value) => value.madeRow ?? []);
        assert.deepEqual(
          texts(made).filter((text) => /^scratch_|Reload|^v_accvgpr_read/.test(text)),
          [],
          name,
        );
        for (const move of moves.filter(({ kind, place }) => kind === "store" && place === "scratch"))
          assert.ok(
            move.nextRow === null || moves.some(({ row, kind }) => row === move.nextRow && kind === "reload"),
            name,
          );
      },
      kernel.function,
    ),
);
