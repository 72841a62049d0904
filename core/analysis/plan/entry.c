// Which values a block starts with in registers, after Braun and Hack (2009).
#include "analysis/plan/simulation.h"
#include "support/progress.h"

// Makes an arrival, in memory so far, of each live value.
static void add_arrivals(Simulation *sim) {
  const Rows *rows = &sim->flow->rows;
  Id last_step = 2 * rows->block_starts[sim->block + 1];
  sim->first_arrival = sim->arrivals.count;
  for (uint32_t i = 0; i < sim->live.count; i++) {
    Id reg = sim->live.registers[i];
    if (simulated_register(sim, reg)->bank != sim->bank)
      continue;
    sim->held[reg].lanes = sim->live.lanes[reg];
    sim->held[reg].state = sim->arrivals.count;
    PUSH(sim->arena, sim->arrivals,
         (Arrival){sim->live.lanes[reg], reg, sim->block, NO_ID, last_step, IN_MEMORY, false});
  }
  for (Id row = rows->block_starts[sim->block]; row < sim->first_row; row++)
    for (uint32_t i = 0; i < rows->list.items[row].access_count; i++) {
      const Access *access = &rows->accesses.items[rows->list.items[row].first_access + i];
      if (!access->live_after)
        continue;
      // A PHI of another bank takes no room in this one, but its operands may have to be reloaded.
      if (simulated_register(sim, access->reg)->bank == sim->bank)
        sim->arrivals.items[sim->held[access->reg].state].phi_row = row;
      else
        PUSH(sim->arena, sim->arrivals, (Arrival){0, access->reg, sim->block, row, last_step, IN_BOTH, true});
    }
}

// Lanes that hold no value on an edge are not carried over it.
static void add_feed(Simulation *sim, Id arrival, Id from, Id reg, Lanes lanes) {
  const Liveness *liveness = &sim->flow->liveness;
  Id exit = live_out_entry(liveness, from, reg);
  if (exit == NO_ID || !(lanes &= liveness->lanes[exit]))
    return;
  // A PHI may take its operand from another bank, whose budget is another matter.
  if (simulated_register(sim, reg)->bank != sim->bank)
    exit = sim->outside_exit;
  PUSH(sim->arena, sim->feeds, (Feed){lanes, arrival, from, reg, exit});
}

static void add_feeds(Simulation *sim, Id index) {
  const Arrival *arrival = &sim->arrivals.items[index];
  if (arrival->phi_row != NO_ID) {
    Ids reads = group_members(sim->reads_by_phi, arrival->phi_row);
    for (uint32_t i = 0; i < reads.count; i++) {
      const EdgeRead *read = &sim->flow->rows.edge_reads.items[reads.items[i]];
      add_feed(sim, index, read->from, read->reg, read->lanes);
    }
    return;
  }
  Ids predecessors = sim->flow->function->blocks.items[sim->block].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++)
    add_feed(sim, index, predecessors.items[i], arrival->reg, arrival->lanes);
  if (sim->block == 0 || predecessors.count == 0)
    PUSH(sim->arena, sim->feeds, (Feed){arrival->lanes, index, NO_ID, arrival->reg, sim->outside_exit});
}

static uint32_t arrival_weight(const Simulation *sim, Id index) {
  return weigh(sim, sim->arrivals.items[index].reg, sim->arrivals.items[index].lanes);
}

// Gives registers to the nearest of the candidates, as far as `room` and the budget allow.
static void take_nearest(Simulation *sim, const IdArray *candidates, uint32_t room) {
  uint32_t limit = MIN(sim->budget, sim->taken + room), wanted = sim->taken;
  for (uint32_t i = 0; i < candidates->count; i++)
    wanted += arrival_weight(sim, candidates->items[i]);
  Heap *nearest = &sim->furthest;
  nearest->count = 0;
  for (uint32_t i = 0; i < candidates->count && sim->taken < limit; i++) {
    Id index = candidates->items[i];
    heap_push(sim->arena, nearest, wanted > limit ? farness(sim, sim->arrivals.items[index].reg) : 0, index);
  }
  while (nearest->count) {
    Id index = heap_pop(nearest).id;
    if (sim->taken + arrival_weight(sim, index) > limit)
      continue;
    sim->taken += arrival_weight(sim, index);
    sim->arrivals.items[index].home = IN_BOTH;
  }
}

// A loop's header takes what the loop uses, and keeps the values that only pass through if they fit
// beside the loop's own peak. Any other block takes what all its predecessors have in registers, and
// then what some have.
void choose_entry(Simulation *sim) {
  add_arrivals(sim);
  count_steps(sim->arena, STEPS_PER_ITEM * (sim->arrivals.count - sim->first_arrival));
  Id loop = headed_loop(sim, sim->block);
  uint32_t passing = 0;
  sim->first_choice.count = sim->second_choice.count = 0;
  for (Id index = sim->first_arrival; index < sim->arrivals.count; index++) {
    Id feed = sim->feeds.count, reg = sim->arrivals.items[index].reg;
    add_feeds(sim, index);
    bool in_all = true, in_some = sim->arrivals.items[index].phi_row != NO_ID;
    for (; feed < sim->feeds.count; feed++) {
      Id state = sim->exit_states[sim->feeds.items[feed].exit];
      in_all &= state != IN_MEMORY;
      in_some |= state != IN_MEMORY && state != NO_ID;
    }
    bool first = in_all, second = in_some;
    if (loop != NO_ID) {
      first = loop_has_mark(&sim->flow->loops, &sim->read_in_loop, reg, loop) ||
              loop_has_mark(&sim->flow->loops, &sim->written_in_loop, reg, loop);
      second = in_all;
      passing += first ? 0 : arrival_weight(sim, index);
    }
    if (first || second)
      PUSH(sim->arena, *(first ? &sim->first_choice : &sim->second_choice), index);
  }
  uint32_t own_peak = loop == NO_ID ? 0 : MAX(sim->loop_peaks[loop], passing) - passing;
  sim->taken = 0;
  take_nearest(sim, &sim->first_choice, sim->budget);
  take_nearest(sim, &sim->second_choice, sim->budget - MIN(sim->budget, own_peak));

  sim->unqueued.count = 0;
  for (Id index = sim->first_arrival; index < sim->arrivals.count; index++) {
    Id reg = sim->arrivals.items[index].reg;
    if (home_of(sim, index) == IN_MEMORY)
      sim->held[reg].state = IN_MEMORY;
    else
      PUSH(sim->arena, sim->unqueued, reg);
  }
}
