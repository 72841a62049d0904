// Control-flow graphs for the layout's tests. A graph is a list of each block's successors.

/** A seeded source of whole numbers below a bound. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 4) % bound;
  };
}

export function toMir(graph, rowsOf = (block) => block % 4) {
  const blocks = graph.map((successors, block) => {
    const names = [...new Set(successors)].map((successor) => `%bb.${successor}`);
    return `  bb.${block}:\n    successors: ${names.join(", ")}\n${"    S_NOP 0\n".repeat(rowsOf(block))}`;
  });
  return `---\nname: graph\nbody: |\n${blocks.join("")}...\n`;
}

/** Edges at random: cycles with several entries, self loops, unreachable blocks, edges to the entry. */
export function tangledGraph(seed) {
  const random = seeded(seed);
  const count = 1 + random(30);
  return Array.from({ length: count }, (_, block) =>
    Array.from({ length: [0, 1, 1, 2, 2, 2, 2, 3, 5][random(9)] }, () =>
      random(3) ? Math.min(count - 1, block + 1 + random(4)) : random(count),
    ),
  );
}

/**
 * What a program of branches, switches and loops compiles to. With `jumps` it also returns early, and
 * breaks out of or continues any loop around it.
 */
export function structuredGraph(seed, { jumps = false, size = 12 } = {}) {
  const random = seeded(seed);
  const graph = [[]];
  const link = (from, to) => graph[from].push(to) && to;
  const add = () => graph.push([]) - 1;

  // Each statement starts in the block `at`, and gives the block where it ends.
  function branch(at, budget, loops, arms, canSkip) {
    const ends = Array.from({ length: arms }, () => sequence(link(at, add()), budget / arms, loops));
    const join = add();
    for (const end of canSkip ? [...ends, at] : ends) link(end, join);
    return join;
  }
  function loop(at, budget, loops) {
    const header = link(at, add());
    const breaks = [];
    const latch = sequence(link(header, add()), budget, [...loops, { header, breaks }]);
    link(latch, header);
    const exit = add();
    for (const from of [random(2) ? header : latch, ...breaks]) link(from, exit);
    return exit;
  }
  function jump(at, loops) {
    const target = loops[random(loops.length + 1)];
    if (!target) link(at, add());
    else if (random(2)) link(at, target.header);
    else target.breaks.push(at);
    return link(at, add());
  }
  function sequence(start, total, loops) {
    let at = start;
    for (let budget = Math.floor(total); budget > 0; ) {
      const share = random(budget);
      const kind = random(jumps ? 9 : 6);
      budget -= share + 1;
      if (kind < 2) at = branch(at, share, loops, 1, true);
      else if (kind < 4) at = branch(at, share, loops, random(4) ? 2 : 4, false);
      else if (kind < 6) at = loop(at, share, loops);
      else at = jump(at, loops);
    }
    return at;
  }
  sequence(0, size, []);
  return graph;
}
