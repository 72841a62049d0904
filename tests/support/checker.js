// The exact model and register pressure, straight from their definitions in docs/models.md, one
// lane and one row at a time. It is slow on purpose, and works on the structure of a generated
// function, so it shares nothing with the core, not even the reader.

import { reachableBlocks } from "./random-function.js";

/** Each natural loop, as the set of its blocks. */
export function naturalLoops(blocks) {
  const reachable = reachableBlocks(blocks);
  const loops = [];
  for (const header of reachable) {
    const undominated = reachableBlocks(blocks, header);
    const latches = [...reachable].filter(
      (from) => !undominated.has(from) && blocks[from].successors.includes(header),
    );
    if (latches.length === 0) continue;
    const body = new Set([header, ...latches]);
    for (const block of body)
      for (const from of reachable)
        if (block !== header && blocks[from].successors.includes(block)) body.add(from);
    loops.push(body);
  }
  return loops;
}

export const compareCosts = (a, b) => a.exits - b.exits || a.distance - b.distance;

/** One lane of one register. A point is just before a row, or the end of a block. */
class Lane {
  constructor(subject, loops, register, lane) {
    Object.assign(this, { blocks: subject.blocks, loops, register, lane });
    this.hasValueFromStart = subject.fragment || register.physical;
    this.pointsWithValue = this.findPointsWithValue();
  }

  named(row) {
    return row.operands.filter((operand) => operand.register === this.register);
  }

  readers(row) {
    return this.named(row).filter(({ def, undef, lanes }) => !def && !undef && lanes.includes(this.lane));
  }

  writers(row) {
    return this.named(row).filter(({ def, lanes }) => def && lanes.includes(this.lane));
  }

  isEndedBy(row) {
    if (row.clobbers?.(this.register, this.lane)) return true;
    return this.named(row).some(({ def, undef, subregister, partial, lanes }) => {
      if (!def) return false;
      if (subregister && undef) return true;
      return lanes.includes(this.lane) && !partial;
    });
  }

  /** Null stands for every point. */
  findPointsWithValue() {
    const rows = this.blocks.flatMap((block) => block.rows);
    const hasDef = rows.some((row) => this.named(row).some((operand) => operand.def));
    if (!hasDef && !this.register.physical) return null;
    const reachable = reachableBlocks(this.blocks);
    const starts = [...this.blocks.keys()].filter((block) => block === 0 || !reachable.has(block));
    const fromStart = this.hasValueFromStart ? starts.map((block) => ({ block, index: 0 })) : [];
    return this.pointsReachedFrom([...fromStart, ...this.pointsAfterDefs()]);
  }

  pointsAfterDefs() {
    return this.blocks.flatMap(({ rows }, block) =>
      rows.flatMap((row, index) =>
        this.writers(row).length > 0 ? [{ block, index: index + 1, line: row.line }] : [],
      ),
    );
  }

  /** The points to which a value comes from these without being ended. */
  pointsReachedFrom(starts) {
    const points = new Map();
    const add = (block, index) => points.set(`${block}:${index}`, { block, index });
    for (const { block, index } of starts) add(block, index);
    for (const { block, index } of points.values()) {
      const { rows, successors } = this.blocks[block];
      if (index === rows.length) for (const to of successors) add(to, 0);
      else if (!this.isEndedBy(rows[index])) add(block, index + 1);
    }
    return points;
  }

  /** Where a path can go from a point; a step without a block has reached a read. */
  steps({ block, index, exits, distance }) {
    const { rows, successors } = this.blocks[block];
    const row = rows[index];
    if (row && !row.phi && this.readers(row).length > 0) return [{ exits, distance }];
    if (row)
      return this.isEndedBy(row) ? [] : [{ block, index: index + 1, exits, distance: distance + !row.phi }];
    return successors.map((to) => {
      const cost = {
        exits: exits + this.loops.filter((loop) => loop.has(block) && !loop.has(to)).length,
        distance,
      };
      const read = this.blocks[to].rows.some(
        (phi) => phi.phi && this.readers(phi).some(({ from }) => from === block),
      );
      return read ? cost : { ...cost, block: to, index: 0 };
    });
  }

  /** The cost of the cheapest path from the point to a read, or null when the lane is not live there. */
  nextUse(block, index) {
    if (this.pointsWithValue && !this.pointsWithValue.has(`${block}:${index}`)) return null;
    const visited = new Set();
    const paths = [{ block, index, exits: 0, distance: 0 }];
    while (paths.length > 0) {
      const path = paths.sort(compareCosts).shift();
      if (path.block === undefined) return path;
      if (!visited.has(`${path.block}:${path.index}`)) paths.push(...this.steps(path));
      visited.add(`${path.block}:${path.index}`);
    }
    return null;
  }
}

function countByBank(subject, lanes) {
  const counts = Object.fromEntries(subject.banks.map((bank) => [bank, 0]));
  const holderOf = ({ register, lane }) =>
    `${register.name}.${Math.floor(lane / (register.lanesPerRegister ?? Infinity))}`;
  for (const bank of new Map(lanes.map((lane) => [holderOf(lane), lane.register.bank])).values())
    counts[bank]++;
  return counts;
}

function expectedRow(subject, lanes, registers, block, index) {
  const row = subject.blocks[block].rows[index];
  const costs = new Map(lanes.map((lane) => [lane, lane.nextUse(block, index)]));
  const live = lanes.filter((lane) => costs.get(lane));
  const clobbered = lanes.filter((lane) => lane.writers(row).some((def) => def.earlyClobber));
  const reading = countByBank(subject, [...live, ...clobbered]);
  const writing = countByBank(
    subject,
    lanes.filter((lane) => lane.writers(row).length > 0 || lane.nextUse(block, index + 1)),
  );
  const distances = registers.flatMap((register) => {
    const own = live.filter((lane) => lane.register === register);
    const [best] = own.map((lane) => costs.get(lane)).sort(compareCosts);
    const differing = own.filter((lane) => compareCosts(costs.get(lane), best) !== 0);
    const byLane = Object.fromEntries(differing.map((lane) => [lane.lane, costs.get(lane)]));
    return best ? [{ register: register.name, ...best, byLane }] : [];
  });
  return {
    line: row.line,
    pressure: countByBank(subject, live),
    need: Object.fromEntries(
      Object.keys(reading).map((bank) => [bank, Math.max(reading[bank], writing[bank])]),
    ),
    // The sort is stable, so of equals the one mentioned first stays first.
    distances: distances.sort((a, b) => compareCosts(b, a)),
  };
}

function lanesOf(subject, loops) {
  const operands = subject.blocks.flatMap(({ rows }) => rows.flatMap((row) => row.operands));
  const registers = [...new Set(operands.map((operand) => operand.register))];
  const lanes = registers.flatMap((register) =>
    Array.from({ length: register.laneCount }, (_, lane) => new Lane(subject, loops, register, lane)),
  );
  return { registers, lanes };
}

/** For each row and each register's name, the lines of the defs that reach a live lane of it. */
export function reachingDefLines(subject) {
  const { registers, lanes } = lanesOf(subject, []);
  const defs = lanes.flatMap((lane) =>
    lane.pointsAfterDefs().map((def) => ({ lane, line: def.line, points: lane.pointsReachedFrom([def]) })),
  );
  const linesAt = (register, block, index) =>
    defs
      .filter(({ lane, points }) => lane.register === register && points.has(`${block}:${index}`))
      .filter(({ lane }) => lane.nextUse(block, index))
      .map(({ line }) => line);
  return subject.blocks.flatMap(({ rows }, block) =>
    rows.map((_, index) =>
      Object.fromEntries(registers.map((each) => [each.name, linesAt(each, block, index)])),
    ),
  );
}

/** For each block, its loop depth and rows. `byLane` holds the lanes that differ from their register. */
export function expectedBlocks(subject) {
  const loops = naturalLoops(subject.blocks);
  const { registers, lanes } = lanesOf(subject, loops);
  return subject.blocks.map(({ rows }, block) => ({
    loopDepth: loops.filter((loop) => loop.has(block)).length,
    rows: rows.map((_, index) => expectedRow(subject, lanes, registers, block, index)),
  }));
}
