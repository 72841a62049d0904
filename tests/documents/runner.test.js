import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Interrupted } from "../../web/engine/engine.js";
import { Session } from "../../web/state/session.js";
import { Store } from "../../web/state/store.js";
import { readFixture } from "../support/nextuse.js";
import { Browser, kernel } from "./tabs.js";

/** A session whose engine never answers the calls that `isEndless` picks, until it is restarted. */
async function sessionOf(state, isEndless = () => false) {
  const { engine: real } = new Browser();
  const waiting = [];
  const engine = {
    call: (...call) =>
      isEndless(...call) ? new Promise((_, reject) => waiting.push(reject)) : real.call(...call),
    restart() {
      for (const reject of waiting.splice(0)) reject(new Interrupted());
    },
  };
  const session = new Session(new Store(state), engine);
  await setImmediate();
  return session;
}

test("a run that nobody wants any more is dropped, whatever has changed", async () => {
  const isEndless = (_, subject) => subject?.model === "compute" && subject.index === 0;
  for (const changes of [{ model: "exact" }, { function: "b" }]) {
    const session = await sessionOf({ mir: kernel("a") + kernel("b"), model: "compute" }, isEndless);
    session.store.set(changes);
    await setImmediate();
    assert.ok(session.busy);
    mock.timers.tick(1000);
    await setImmediate();
    assert.deepEqual([session.busy, session.result.entry.name], [false, changes.function ?? "a"]);
  }
});

test("after a cancel, an earlier text's error is not shown", async () => {
  const slow = kernel("slow");
  const session = await sessionOf({ mir: "not MIR" }, (_, __, text) => text === slow);
  assert.equal(session.diagnostics[0].severity, "error");
  session.store.set({ mir: slow });
  session.runner.cancel();
  await setImmediate();
  assert.deepEqual([session.runner.status.phase, session.diagnostics], ["stopped", []]);
});

test("the exact model is offered where it would help, and not for a syntax error", async () => {
  const isOffered = async (mir) => (await sessionOf({ mir, model: "compute" })).runner.outcome.isModelRefused;
  assert.equal(await isOffered(readFixture("samples/x86_64-ssa.mir")), true);
  assert.equal(await isOffered(kernel("a").replace("S_ENDPGM 0", "S_BRANCH %bb.9")), false);
});

test("a stored budget for `reg` on a CPU becomes one for its general registers", async () => {
  const session = await sessionOf({
    mir: readFixture("samples/x86_64-ssa.mir"),
    bank: "reg",
    budget: { reg: 4 },
  });
  assert.deepEqual([session.state.budget, session.bank], [{ gpr: 4 }, "gpr"]);
  assert.equal(session.plan.value.budget.gpr.resultingPeak, 4);
});
