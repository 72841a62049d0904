// One register at a time, so the cost is the sum of the live ranges and not blocks times registers:
// first where its lanes are wanted, backwards from the reads, and then where among those places
// they hold a value, forwards from the defs.
#include "flow/liveness.h"

#include "support/progress.h"

typedef struct {
  Lanes ended; // Somewhere in the block.
  Lanes made;  // Given a value in the block that lasts to its end.
  Lanes wanted_in, wanted_out;
  Lanes live_in, live_out;
  bool touched, queued;
} BlockState;

typedef struct {
  Lanes lanes;
  Id block, reg;
} LiveOut;

typedef struct {
  Arena *arena;
  const Function *function;
  const Order *order;
  Rows *rows;
  ValueRule rule;
  BlockState *blocks;
  IdArray touched, queue;
  ARRAY(LiveOut) found;
} Solver;

static BlockState *touch(Solver *solver, Id block) {
  BlockState *state = &solver->blocks[block];
  if (!state->touched)
    PUSH(solver->arena, solver->touched, block);
  state->touched = true;
  return state;
}

static void enqueue(Solver *solver, Id block) {
  if (!solver->blocks[block].queued)
    PUSH(solver->arena, solver->queue, block);
  solver->blocks[block].queued = true;
}

static Id dequeue(Solver *solver) {
  Id block = POP(solver->queue);
  solver->blocks[block].queued = false;
  return block;
}

static Id block_of(const Solver *solver, const Access *access) {
  return solver->rows->list.items[access->row].block;
}

static void want_at_start(Solver *solver, Id block, Lanes lanes) {
  BlockState *state = touch(solver, block);
  if (lanes & ~state->ended & ~state->wanted_in)
    enqueue(solver, block);
  state->wanted_in |= lanes & ~state->ended;
}

static void want_at_end(Solver *solver, Id block, Lanes lanes) {
  solver->blocks[block].wanted_out |= lanes;
  want_at_start(solver, block, lanes);
}

static void find_wanted(Solver *solver, Id reg) {
  const Rows *rows = solver->rows;
  Ids accesses = group_members(rows->accesses_by_register, reg);
  for (uint32_t i = 0; i < accesses.count; i++) {
    const Access *access = &rows->accesses.items[accesses.items[i]];
    want_at_start(solver, block_of(solver, access), access->read);
    BlockState *state = &solver->blocks[block_of(solver, access)];
    state->ended |= access->ended;
    state->made = (state->made & ~access->ended) | access->written;
  }
  Ids edge_reads = group_members(rows->edge_reads_by_register, reg);
  for (uint32_t i = 0; i < edge_reads.count; i++) {
    const EdgeRead *read = &rows->edge_reads.items[edge_reads.items[i]];
    want_at_end(solver, read->from, read->lanes);
  }
  while (solver->queue.count) {
    Id block = dequeue(solver);
    Ids predecessors = solver->function->blocks.items[block].predecessors;
    for (uint32_t i = 0; i < predecessors.count; i++)
      want_at_end(solver, predecessors.items[i], solver->blocks[block].wanted_in);
  }
}

static void bring_value(Solver *solver, Id block, Lanes lanes) {
  BlockState *state = &solver->blocks[block];
  state->live_in |= lanes & state->wanted_in;
  Lanes live_out = ((state->live_in & ~state->ended) | state->made) & state->wanted_out;
  if (live_out != state->live_out)
    enqueue(solver, block);
  state->live_out = live_out;
}

static void find_values(Solver *solver, Id reg) {
  const Register *info = &solver->function->registers.items[reg];
  bool everywhere = solver->rule == VALUES_EVERYWHERE ||
                    (!info->physical && group_members(solver->rows->def_rows_by_register, reg).count == 0);
  for (uint32_t i = 0; i < solver->touched.count; i++) {
    Id block = solver->touched.items[i];
    // Nothing tells how a block is entered that the entry does not reach.
    bool is_start = block == 0 || !is_reachable(solver->order, block);
    bring_value(solver, block, everywhere || (!info->starts_empty && is_start) ? info->lanes : 0);
  }
  while (solver->queue.count) {
    Id block = dequeue(solver);
    Ids successors = solver->function->blocks.items[block].successors;
    for (uint32_t i = 0; i < successors.count; i++)
      bring_value(solver, successors.items[i], solver->blocks[block].live_out);
  }
}

// Drops the reads of lanes that hold no value, so that liveness inside a block is a plain
// backward walk, and records that walk. This uses up the blocks' `live_in` and `live_out`.
static void complete_accesses(Solver *solver, Id reg) {
  Ids accesses = group_members(solver->rows->accesses_by_register, reg);
  for (uint32_t i = 0; i < accesses.count; i++) {
    Access *access = &solver->rows->accesses.items[accesses.items[i]];
    Lanes *holding = &solver->blocks[block_of(solver, access)].live_in;
    access->read &= *holding;
    access->ended |= access->written & ~*holding;
    *holding = (*holding & ~access->ended) | access->written;
  }
  for (uint32_t i = accesses.count; i-- > 0;) {
    Access *access = &solver->rows->accesses.items[accesses.items[i]];
    Lanes *live = &solver->blocks[block_of(solver, access)].live_out;
    access->live_after = *live;
    access->live_before = *live = (*live & ~access->ended) | access->read;
  }
}

static void solve_register(Solver *solver, Id reg) {
  find_wanted(solver, reg);
  find_values(solver, reg);
  for (uint32_t i = 0; i < solver->touched.count; i++) {
    Id block = solver->touched.items[i];
    if (solver->blocks[block].live_out)
      PUSH(solver->arena, solver->found, (LiveOut){solver->blocks[block].live_out, block, reg});
  }
  complete_accesses(solver, reg);
  count_steps(solver->arena,
              solver->touched.count + group_members(solver->rows->accesses_by_register, reg).count);
  while (solver->touched.count)
    solver->blocks[POP(solver->touched)] = (BlockState){0};
}

Liveness find_liveness(Arena *arena, const Function *function, const Order *order, Rows *rows,
                       ValueRule rule) {
  uint32_t block_count = function->blocks.count;
  Arena *scratch = arena_new(arena);
  Solver solver = {.arena = scratch,
                   .function = function,
                   .order = order,
                   .rows = rows,
                   .rule = rule,
                   .blocks = NEW_ARRAY(scratch, BlockState, block_count)};
  for (Id reg = 0; reg < function->registers.count; reg++)
    solve_register(&solver, reg);

  Liveness liveness = {NEW_ARRAY(arena, uint32_t, block_count + 1), NEW_ARRAY(arena, Id, solver.found.count),
                       NEW_ARRAY(arena, Lanes, solver.found.count)};
  for (uint32_t i = 0; i < solver.found.count; i++)
    liveness.starts[solver.found.items[i].block]++;
  for (Id block = 1; block <= block_count; block++)
    liveness.starts[block] += liveness.starts[block - 1];
  while (solver.found.count) {
    LiveOut found = POP(solver.found);
    uint32_t entry = --liveness.starts[found.block];
    liveness.registers[entry] = found.reg;
    liveness.lanes[entry] = found.lanes;
  }
  arena_free(scratch);
  return liveness;
}

Id live_out_entry(const Liveness *liveness, Id block, Id reg) {
  uint32_t start = liveness->starts[block];
  Ids registers = {liveness->registers + start, liveness->starts[block + 1] - start};
  uint32_t index = ids_lower_bound(registers, reg);
  return index < registers.count && registers.items[index] == reg ? start + index : NO_ID;
}
