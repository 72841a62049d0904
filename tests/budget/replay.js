// Replays a spill plan along every edge, slowly and with none of the planner's ideas.
//
// The plan is spliced into the program as stores and loads. A forward analysis then shows that no path
// reads a stale register or slot, and a backward one gives the lanes that must be kept in registers.
import assert from "node:assert/strict";
import { dwords, lanesNamed, readProgram } from "./program.js";

const get = (state, key) => state.get(key) ?? 0n;
const add = (state, key, lanes) => lanes && state.set(key, get(state, key) | lanes);
const remove = (state, key, lanes) =>
  get(state, key) & ~lanes ? state.set(key, get(state, key) & ~lanes) : state.delete(key);
const slot = (name) => `slot of ${name}`;

// A graph with a node for each row, spill and reload, and one on each edge for its PHIs.
function splice({ registers, blocks }, spills) {
  const nodes = [];
  const unplaced = new Set(spills);
  const link = (from, to) => {
    from.next.push(to);
    to.previous.push(from);
  };
  const append = (last, fields) => {
    const node = { next: [], previous: [], ...fields };
    nodes.push(node);
    if (last) link(last, node);
    return node;
  };
  const places = new Map(spills.map((spill) => [placeOf(spill), []]));
  for (const spill of spills) places.get(placeOf(spill)).push(spill);
  const take = (place) =>
    (places.get(place) ?? []).map((spill) => {
      unplaced.delete(spill);
      return { ...spill, lanes: spill.lanes ? lanesNamed(spill.lanes) : registers.get(spill.register).lanes };
    });
  const appendAll = (last, transfers) =>
    transfers.reduce((node, transfer) => append(node, { transfer }), last);

  const ends = new Map();
  for (const block of blocks) {
    const first = append(null, {});
    let last = first;
    for (const row of block.rows.filter(({ phi }) => !phi)) {
      const transfers = take(row.line);
      for (const { loopDepth } of transfers) assert.equal(loopDepth, block.loopDepth);
      last = append(appendAll(last, transfers), { row });
    }
    ends.set(block.name, { block, first, last });
  }
  const edges = blocks.flatMap(({ name, successors }) => successors.map((to) => [name, to]));
  const starts = blocks.filter(({ name }, i) => i === 0 || !edges.some(([, to]) => to === name));
  for (const [from, to] of [...starts.map(({ name }) => [null, name]), ...edges]) {
    const transfers = take(`${from} ${to}`);
    const of = (kind, forPhi) => transfers.filter((item) => item.kind === kind && !!item.phi === forPhi);
    // Of two PHIs for one register, the later counts.
    const inputsByResult = new Map(
      ends.get(to).block.rows.flatMap(({ phi }) => (phi ? [[phi.result, phi.inputs]] : [])),
    );
    const phis = [...inputsByResult].map(([result, inputs]) => ({
      result,
      input: inputs.get(from),
      spill: of("spill", true).find(({ phi }) => phi.result === result),
      reload: of("reload", true).find(({ phi }) => phi.result === result),
    }));
    const start = from ? ends.get(from).last : append(null, { start: true });
    const moves = append(appendAll(start, of("spill", false)), { phis });
    link(appendAll(moves, of("reload", false)), ends.get(to).first);
  }
  assert.deepEqual([...unplaced], [], "every spill and reload is at a row or on an edge");
  return nodes;
}

function placeOf({ edge, line }) {
  return edge ? `${edge.from} ${edge.to}` : line;
}

// Gives each node's state on the side that the flow comes from, as the union over all paths.
function solve(nodes, direction, step) {
  const states = new Map(nodes.map((node) => [node, new Map()]));
  const work = new Set(direction === "next" ? nodes : nodes.toReversed());
  for (const node of work) {
    work.delete(node);
    const state = new Map(states.get(node));
    step(node, state);
    for (const neighbour of node[direction]) {
      const known = states.get(neighbour);
      for (const [key, lanes] of state) {
        if (!(lanes & ~get(known, key))) continue;
        add(known, key, lanes);
        work.add(neighbour);
      }
    }
  }
  return states;
}

// The lanes that hold a value on some path, before and after each node.
function findValues(nodes, registers, undefinedRegisters) {
  const step = ({ row, phis }, state) => {
    for (const [name, lanes] of row?.ends ?? []) remove(state, name, lanes);
    for (const [name, lanes] of row?.writes ?? []) add(state, name, lanes);
    for (const name of [...undefinedRegisters, ...(phis ?? []).map(({ result }) => result)])
      add(state, name, registers.get(name).lanes);
  };
  const before = solve(nodes, "next", step);
  const after = new Map(nodes.map((node) => [node, new Map(before.get(node))]));
  for (const [node, state] of after) step(node, state);
  return { before, after };
}

// The lanes of each register and slot that, on some path, do not hold the latest value.
function findStale(nodes, registers, undefinedRegisters) {
  return solve(nodes, "next", ({ start, row, transfer, phis }, state) => {
    if (start) for (const name of undefinedRegisters) add(state, slot(name), registers.get(name).lanes);
    for (const [name, lanes] of row?.ends ?? [])
      for (const key of [name, slot(name)]) remove(state, key, lanes);
    for (const [name, lanes] of row?.writes ?? []) add(state, slot(name), lanes);
    if (transfer)
      remove(state, transfer.kind === "spill" ? slot(transfer.register) : transfer.register, transfer.lanes);
    for (const { result, input, spill } of phis ?? []) {
      state.delete(result);
      state.delete(slot(result));
      if (!input || input.empty) continue;
      add(state, slot(result), registers.get(result).lanes & ~(spill?.lanes ?? 0n));
      if (spill) add(state, result, registers.get(result).lanes);
    }
  });
}

/**
 * Asserts that the plan in a report's function is sound and keeps to the budget. Gives the least that
 * each row can need under it, by line and bank.
 */
export function replay(mir, reported, budget) {
  const program = readProgram(mir, reported);
  const { registers } = program;
  const nodes = splice(program, reported.spills);
  const written = new Set(
    program.blocks.flatMap(({ rows }) => rows.flatMap(({ writes }) => [...writes.keys()])),
  );
  const undefinedRegisters = [...registers.keys()].filter((name) => !written.has(name));
  const values = findValues(nodes, registers, undefinedRegisters);
  for (const node of nodes)
    for (const { input } of node.phis ?? [])
      if (input)
        input.empty = !(get(values.before.get(node), input.name) & input.lanes) && written.has(input.name);
  const stale = findStale(nodes, registers, undefinedRegisters);

  const keepBefore = (node, kept) => {
    const { row, transfer, phis } = node;
    const isStale = (key, lanes) => get(stale.get(node), key) & lanes;
    const reads = [...(row?.reads ?? [])];
    for (const [name, lanes] of row?.ends ?? []) remove(kept, name, lanes);
    if (transfer?.kind === "spill") reads.push([transfer.register, transfer.lanes]);
    if (transfer?.kind === "reload") {
      assert.ok(
        !isStale(slot(transfer.register), transfer.lanes),
        `line ${transfer.line} reloads ${transfer.register} with no spill before it`,
      );
      remove(kept, transfer.register, transfer.lanes);
    }
    for (const { result, input, spill, reload } of phis ?? []) {
      if (!input) continue;
      const stored = !isStale(slot(input.name), input.lanes);
      const slotToSlot = stored && registers.get(input.name).bank === registers.get(result).bank;
      if (reload) assert.ok(stored, `${result} takes ${input.name} from a stale slot`);
      else if (spill ? !slotToSlot : kept.has(result)) reads.push([input.name, input.lanes]);
    }
    for (const { result } of phis ?? []) kept.delete(result);
    for (const [name, lanes] of reads) {
      assert.ok(!isStale(name, lanes), `${name} is read while it is not in a register`);
      add(kept, name, lanes);
    }
    // No register is needed for lanes that hold no value yet.
    for (const name of kept.keys())
      if (written.has(name)) remove(kept, name, ~get(values.before.get(node), name));
  };
  const keptAfter = solve(nodes, "previous", keepBefore);

  // Each bank is planned alone, so an operand is kept ready for a PHI of another even if that is idle.
  const crossesBanks = new Set(
    nodes
      .flatMap(({ phis = [] }) =>
        phis.filter(
          ({ result, input }) => input && registers.get(input.name).bank !== registers.get(result).bank,
        ),
      )
      .map(({ input }) => input.name),
  );
  const needs = new Map();
  for (const [node, kept] of keptAfter) {
    const [before, after] = [new Map(kept), new Map(kept)];
    keepBefore(node, before);
    for (const name of kept.keys()) remove(after, name, ~get(values.after.get(node), name));
    if (node.transfer?.kind === "reload" && !crossesBanks.has(node.transfer.register))
      assert.ok(
        after.has(node.transfer.register) || isReadBeforeNextReload(node),
        `nothing uses the reload of ${node.transfer.register} at line ${node.transfer.line}`,
      );
    for (const [name, lanes] of node.row?.early ?? []) add(before, name, lanes);
    for (const [name, lanes] of node.row?.writes ?? []) add(after, name, lanes);
    // A function starts with all its arguments in registers, and spills those that are too many at once.
    if (isAtStart(node)) continue;
    const need = {};
    for (const bank of Object.keys(budget)) {
      const count = (state) =>
        [...state].reduce(
          (sum, [name, lanes]) => sum + (registers.get(name).bank === bank ? dwords(lanes) : 0),
          0,
        );
      need[bank] = Math.max(count(before), count(after));
      assert.ok(
        need[bank] <= budget[bank],
        `${need[bank]} ${bank}s are taken at line ${(node.row ?? node.transfer)?.line}`,
      );
    }
    if (node.row) needs.set(node.row.line, need);
  }
  return needs;
}

// A register is brought in as a whole, even for a read of lanes that only another path gives a value.
function isReadBeforeNextReload({ transfer: { register }, next }) {
  const reached = new Set(next);
  for (const node of reached) {
    if (node.row?.reads.has(register)) return true;
    if (node.transfer?.register !== register && !node.row?.ends.has(register))
      for (const later of node.next) reached.add(later);
  }
  return false;
}

function isAtStart({ start, transfer }) {
  return start || transfer?.edge?.from === null;
}
