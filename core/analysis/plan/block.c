// Belady's rule inside one block: to make room, evict the value whose next use is furthest.
#include "analysis/plan/simulation.h"
#include "support/progress.h"

static bool is_in_register(const Held *held) {
  return held->lanes && held->state != IN_MEMORY;
}

static Id pop_furthest(Simulation *sim) {
  while (sim->unqueued.count) {
    Id reg = POP(sim->unqueued);
    if (is_in_register(&sim->held[reg]))
      heap_push(sim->arena, &sim->furthest, ~farness(sim, reg), reg);
  }
  while (true) {
    HeapItem item = heap_pop(&sim->furthest);
    if (is_in_register(&sim->held[item.id]) && item.cost == ~farness(sim, item.id))
      return item.id;
  }
}

// The budget is known to hold the row's own registers, and those are the last to be popped.
static void make_room(Simulation *sim, uint32_t room, Id step) {
  uint32_t first = sim->evictions.count;
  while (sim->taken + room > sim->budget) {
    Id reg = pop_furthest(sim);
    Held *held = &sim->held[reg];
    PUSH(sim->arena, sim->evictions, (Eviction){held->lanes, reg, step / 2, held->state});
    sim->taken -= weigh(sim, reg, held->lanes);
    held->state = IN_MEMORY;
  }
  // A wide value may have freed so much that narrower ones, popped before it, can stay.
  for (uint32_t i = sim->evictions.count; i-- > first;) {
    Eviction eviction = sim->evictions.items[i];
    uint32_t weight = weigh(sim, eviction.reg, eviction.lanes);
    if (sim->taken + weight + room > sim->budget) {
      sim->arrivals.items[eviction.state].last_step = step;
      continue;
    }
    sim->taken += weight;
    sim->held[eviction.reg].state = eviction.state;
    PUSH(sim->arena, sim->unqueued, eviction.reg);
    sim->evictions.items[i] = POP(sim->evictions);
  }
}

static void read_operands(Simulation *sim, Id row, const Access *first, const Access *end) {
  uint32_t reloaded = 0, clobbered = 0;
  for (const Access *access = first; access < end; access++) {
    if (!needs_register(sim->flow, access, sim->bank))
      continue;
    uint32_t weight = weigh(sim, access->reg, access->live_before);
    clobbered += weigh(sim, access->reg, access->live_before | access->early_clobber) - weight;
    if (sim->held[access->reg].state == IN_MEMORY)
      reloaded += weight;
  }
  make_room(sim, reloaded + clobbered, 2 * row);
  sim->taken += reloaded;
  sim->taken_at_step[2 * (size_t)row] = sim->taken + clobbered;

  for (const Access *access = first; access < end; access++) {
    Held *held = &sim->held[access->reg];
    if (!needs_register(sim->flow, access, sim->bank) || !access->live_before)
      continue;
    if (held->state == IN_MEMORY) {
      add_row_transfer(sim, true, access->reg, access->live_before, row);
      held->state = IN_BOTH;
    }
    sim->arrivals.items[held->state].used = true;
  }
}

static void hold_after(Simulation *sim, const Access *access) {
  Held *held = &sim->held[access->reg];
  held->lanes = access->live_after;
  held->next_row = sim->next_rows[access - sim->flow->rows.accesses.items];
  sim->taken += weigh(sim, access->reg, held->lanes);
  PUSH(sim->arena, sim->unqueued, access->reg);
}

// An operand that stays live may give its register to a result, once it has been read.
static void write_results(Simulation *sim, Id row, const Access *first, const Access *end) {
  uint32_t results = 0;
  for (const Access *access = first; access < end; access++) {
    if (!needs_register(sim->flow, access, sim->bank))
      continue;
    sim->taken -= weigh(sim, access->reg, access->live_before);
    if (access->written) {
      results += weigh(sim, access->reg, access->live_after | access->written);
      sim->held[access->reg].lanes = 0;
      sim->held[access->reg].state = IN_REGISTER;
    } else {
      hold_after(sim, access);
    }
  }
  make_room(sim, results, 2 * row + 1);
  sim->taken_at_step[2 * (size_t)row + 1] = sim->taken + results;
  for (const Access *access = first; access < end; access++)
    if (access->written && needs_register(sim->flow, access, sim->bank))
      hold_after(sim, access);
}

static void find_next_rows(Simulation *sim, Id end_row) {
  const Rows *rows = &sim->flow->rows;
  for (uint32_t i = 0; i < sim->live.count; i++)
    sim->held[sim->live.registers[i]].next_row = NO_ID;
  if (sim->first_row == end_row)
    return;
  const Row *last = &rows->list.items[end_row - 1];
  Id first = rows->list.items[sim->first_row].first_access, end = last->first_access + last->access_count;
  for (Id i = first; i < end; i++)
    sim->held[rows->accesses.items[i].reg].next_row = NO_ID;
  for (Id i = end; i-- > first;) {
    const Access *access = &rows->accesses.items[i];
    sim->next_rows[i] = sim->held[access->reg].next_row;
    if (needs_register(sim->flow, access, sim->bank))
      sim->held[access->reg].next_row = access->row;
  }
}

void run_block(Simulation *sim, Id block) {
  const Flow *flow = sim->flow;
  Id start = flow->rows.block_starts[block], end = flow->rows.block_starts[block + 1];
  sim->block = block;
  sim->first_row = start;
  while (sim->first_row < end && flow_row_instruction(flow, sim->first_row)->phi)
    sim->first_row++;
  if (sim->first_row < end)
    live_cursor_seek(&sim->live, sim->first_row);
  else
    live_cursor_to_end(&sim->live, block);
  find_next_rows(sim, end);
  choose_entry(sim);

  // All PHIs have run by now; settle_edges takes each off the steps before its own.
  for (Id step = 2 * start; step < 2 * sim->first_row; step++)
    sim->taken_at_step[step] = sim->taken;
  for (Id row = sim->first_row; row < end; row++) {
    const Access *first = flow->rows.accesses.items + flow->rows.list.items[row].first_access;
    progress_to(sim->arena, PHASE_ANALYSIS, sim->rows_run++, flow->rows.list.count);
    read_operands(sim, row, first, first + flow->rows.list.items[row].access_count);
    write_results(sim, row, first, first + flow->rows.list.items[row].access_count);
  }
  for (Id entry = flow->liveness.starts[block]; entry < flow->liveness.starts[block + 1]; entry++)
    sim->exit_states[entry] = sim->held[flow->liveness.registers[entry]].state;
}
