// Once every block has been run: which arrivals keep their registers, which have been stored, and
// the spills and reloads that make the two ends of each edge agree.
#include "analysis/plan/simulation.h"
#include "support/progress.h"

typedef enum { UNMARKED, MARKED, BARRED } Mark;

static Id source_state(const Simulation *sim, const Feed *feed) {
  return sim->exit_states[feed->exit];
}

static bool is_kept_arrival(const Simulation *sim, Id state) {
  return state >= HOME_COUNT && home_of(sim, state) != IN_MEMORY;
}

// Passes marks on over the edges that carry a value from register to register.
static void spread(Simulation *sim, uint8_t *marks, bool forwards) {
  Arena *scratch = arena_new(sim->arena);
  Id *tails = new_ids(scratch, sim->feeds.count);
  for (Id i = 0; i < sim->feeds.count; i++) {
    const Feed *feed = &sim->feeds.items[i];
    if (is_kept_arrival(sim, source_state(sim, feed)) && is_kept_arrival(sim, feed->arrival))
      tails[i] = forwards ? source_state(sim, feed) : feed->arrival;
  }
  Groups feeds_by_tail = group_by(scratch, tails, sim->feeds.count, sim->arrivals.count);
  IdArray work = {0};
  for (Id arrival = HOME_COUNT; arrival < sim->arrivals.count; arrival++)
    if (marks[arrival] == MARKED)
      PUSH(scratch, work, arrival);
  while (work.count) {
    Ids feeds = group_members(feeds_by_tail, POP(work));
    count_steps(scratch, feeds.count);
    for (uint32_t i = 0; i < feeds.count; i++) {
      const Feed *feed = &sim->feeds.items[feeds.items[i]];
      Id head = forwards ? feed->arrival : source_state(sim, feed);
      if (marks[head] == UNMARKED) {
        marks[head] = MARKED;
        PUSH(scratch, work, head);
      }
    }
  }
  arena_free(scratch);
}

// Marks the arrivals that some edge brings from this home, and all that they pass into.
static void spread_from(Simulation *sim, uint8_t *marks, Home home) {
  for (Id i = 0; i < sim->feeds.count; i++) {
    const Feed *feed = &sim->feeds.items[i];
    if (source_state(sim, feed) == home && marks[feed->arrival] == UNMARKED)
      marks[feed->arrival] = MARKED;
  }
  spread(sim, marks, true);
}

// A block chooses its values without knowing what comes later. One that is evicted on every path
// before it is used is not worth a reload, so it stays in memory.
static void cancel_idle_reloads(Simulation *sim) {
  uint8_t *marks = NEW_ARRAY(sim->arena, uint8_t, sim->arrivals.count);
  for (Id i = HOME_COUNT; i < sim->arrivals.count; i++)
    marks[i] = sim->arrivals.items[i].used ? MARKED : UNMARKED;
  spread(sim, marks, false);
  for (Id i = HOME_COUNT; i < sim->arrivals.count; i++)
    marks[i] = marks[i] == MARKED ? BARRED : UNMARKED;
  spread_from(sim, marks, IN_MEMORY);

  // The steps over which a register turns out to be free, as differences.
  size_t step_count = 2 * (size_t)sim->flow->rows.list.count;
  int32_t *freed = NEW_ARRAY(sim->arena, int32_t, step_count + 1);
  for (Id i = HOME_COUNT; i < sim->arrivals.count; i++) {
    Arrival *arrival = &sim->arrivals.items[i];
    if (arrival->home == IN_MEMORY)
      continue;
    if (marks[i] == MARKED)
      arrival->home = IN_MEMORY;
    else if (arrival->phi_row == NO_ID)
      continue;
    int32_t weight = (int32_t)weigh(sim, arrival->reg, arrival->lanes);
    freed[2 * (size_t)sim->flow->rows.block_starts[arrival->block]] += weight;
    freed[arrival->home == IN_MEMORY ? arrival->last_step : 2 * arrival->phi_row] -= weight;
  }
  for (size_t step = 0; step < step_count; step++) {
    sim->taken_at_step[step] -= (uint32_t)freed[step];
    freed[step + 1] += freed[step];
  }
}

static Id edge_loop(const Simulation *sim, Id from, Id to) {
  const Loops *loops = &sim->flow->loops;
  return from == NO_ID ? NO_ID : common_loop(loops, loops->of_block[from], loops->of_block[to]);
}

static LoopMarks find_evicted_in_loop(Simulation *sim) {
  LoopMarks evicted = {0};
  for (Id i = 0; i < sim->evictions.count; i++) {
    const Eviction *eviction = &sim->evictions.items[i];
    if (is_kept_arrival(sim, eviction->state))
      mark_loop(sim->arena, &evicted, eviction->reg,
                sim->flow->loops.of_block[sim->flow->rows.list.items[eviction->row].block]);
  }
  for (Id i = 0; i < sim->feeds.count; i++) {
    const Feed *feed = &sim->feeds.items[i];
    const Arrival *arrival = &sim->arrivals.items[feed->arrival];
    if (arrival->home == IN_MEMORY && arrival->phi_row == NO_ID &&
        is_kept_arrival(sim, source_state(sim, feed)))
      mark_loop(sim->arena, &evicted, feed->reg, edge_loop(sim, feed->from, arrival->block));
  }
  sort_keys(evicted.items, evicted.count);
  return evicted;
}

// A value counts as stored unless some path brings it unstored. One that a loop evicts and never
// writes is stored on the way in, and not on each turn.
static void find_unstored(Simulation *sim) {
  LoopMarks evicted = find_evicted_in_loop(sim);
  uint8_t *marks = NEW_ARRAY(sim->arena, uint8_t, sim->arrivals.count);
  for (Id i = HOME_COUNT; i < sim->arrivals.count; i++) {
    const Arrival *arrival = &sim->arrivals.items[i];
    Id loop = headed_loop(sim, arrival->block);
    if (arrival->home == IN_MEMORY ||
        (loop != NO_ID && loop_has_mark(&sim->flow->loops, &evicted, arrival->reg, loop) &&
         !loop_has_mark(&sim->flow->loops, &sim->written_in_loop, arrival->reg, loop)))
      marks[i] = BARRED;
    else if (arrival->phi_row != NO_ID)
      marks[i] = MARKED;
  }
  spread_from(sim, marks, IN_REGISTER);
  for (Id i = HOME_COUNT; i < sim->arrivals.count; i++)
    if (marks[i] == MARKED)
      sim->arrivals.items[i].home = IN_REGISTER;
}

void add_row_transfer(Simulation *sim, bool reload, Id reg, Lanes lanes, Id row) {
  Id block = sim->flow->rows.list.items[row].block;
  uint32_t depth = block_loop_depth(&sim->flow->loops, block);
  PUSH(sim->plan_arena, sim->plan->transfers,
       (Transfer){lanes, reg, row, block, NO_ID, NO_ID, NO_ID, NO_ID, depth, reload, false});
}

// It is shown at the end that lies in fewer loops; of equals, at the one where the code would go.
static void add_edge_transfer(Simulation *sim, bool reload, const Feed *feed) {
  const Flow *flow = sim->flow;
  const Arrival *arrival = &sim->arrivals.items[feed->arrival];
  Id from = feed->from, to = arrival->block;
  uint32_t depth = loop_depth(&flow->loops, edge_loop(sim, from, to));
  bool at_from =
      from != NO_ID && block_loop_depth(&flow->loops, from) == depth &&
      (block_loop_depth(&flow->loops, to) > depth || flow->function->blocks.items[to].predecessors.count > 1);
  Id block = at_from ? from : to;
  const Id *starts = flow->rows.block_starts + block;
  Id row = at_from ? starts[1] - 1 : starts[0];
  Transfer transfer = {
      feed->lanes, feed->reg, starts[0] < starts[1] ? row : NO_ID, block, from, to, NO_ID, NO_ID, depth,
      reload,      false};
  if (arrival->phi_row != NO_ID) {
    transfer.phi_result = arrival->reg;
    transfer.phi_operand = feed->reg;
    if (!reload) {
      transfer.reg = arrival->reg;
      transfer.lanes = arrival->lanes;
    }
  }
  PUSH(sim->plan_arena, sim->plan->transfers, transfer);
}

void settle_edges(Simulation *sim) {
  cancel_idle_reloads(sim);
  find_unstored(sim);
  for (Id i = 0; i < sim->evictions.count; i++) {
    const Eviction *eviction = &sim->evictions.items[i];
    if (home_of(sim, eviction->state) == IN_REGISTER)
      add_row_transfer(sim, false, eviction->reg, eviction->lanes, eviction->row);
  }
  for (Id i = 0; i < sim->feeds.count; i++) {
    const Feed *feed = &sim->feeds.items[i];
    const Arrival *arrival = &sim->arrivals.items[feed->arrival];
    Home before = home_of(sim, source_state(sim, feed));
    if (arrival->home != IN_REGISTER && (before == IN_REGISTER || arrival->phi_row != NO_ID))
      add_edge_transfer(sim, false, feed);
    if (arrival->home != IN_MEMORY && before == IN_MEMORY)
      add_edge_transfer(sim, true, feed);
  }
}
