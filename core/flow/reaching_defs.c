#include "flow/reaching_defs.h"

// The def that reaches these lanes at the start of the block.
typedef struct {
  Lanes lanes;
  Id block, def;
} Answer;

struct ReachingDefs {
  Arena *arena;
  const Function *function;
  const Rows *rows;
  const Liveness *liveness;
  const Dominators *dominators;
  Answer *last_answers; // For each register. Views ask about one row after another.
  // For each block, during one search: the lanes whose def is looked for from its end.
  Lanes *sought;
  IdArray queue; // A block is added again whenever more lanes are sought in it.
};

ReachingDefs *reaching_defs_new(Arena *arena, const Function *function, const Rows *rows,
                                const Liveness *liveness, const Dominators *dominators) {
  ReachingDefs *search = NEW(arena, ReachingDefs);
  *search = (ReachingDefs){arena, function, rows, liveness, dominators};
  return search;
}

// How many of the register's accesses come before the row, which may be one past the last.
static uint32_t accesses_before(const Rows *rows, Id row, Id reg) {
  Id first = row < rows->list.count ? rows->list.items[row].first_access : rows->accesses.count;
  return ids_lower_bound(group_members(rows->accesses_by_register, reg), first);
}

static Lanes live_lanes(const ReachingDefs *search, Id row, Id reg) {
  const Rows *rows = search->rows;
  Ids accesses = group_members(rows->accesses_by_register, reg);
  uint32_t next = accesses_before(rows, row, reg);
  Id block = rows->list.items[row].block;
  if (next < accesses.count && rows->accesses.items[accesses.items[next]].row < rows->block_starts[block + 1])
    return rows->accesses.items[accesses.items[next]].live_before;
  return live_out_lanes(search->liveness, block, reg);
}

// The block's last def of any of the lanes before row `end`, or NO_ID. Takes from `lanes` those
// that the block ends on the way, so that the rest come from its start.
static Id last_def(const Rows *rows, Id block, Id end, Id reg, Lanes *lanes) {
  Ids accesses = group_members(rows->accesses_by_register, reg);
  for (uint32_t i = accesses_before(rows, end, reg); i-- > 0 && *lanes;) {
    const Access *access = &rows->accesses.items[accesses.items[i]];
    if (access->row < rows->block_starts[block])
      break;
    if (access->written & *lanes)
      return access->row;
    *lanes &= ~access->ended;
  }
  return NO_ID;
}

static void seek_in_predecessors(ReachingDefs *search, Id block, Id reg, Lanes lanes) {
  Ids predecessors = search->function->blocks.items[block].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    Id from = predecessors.items[i];
    Lanes more = lanes & ~search->sought[from] & live_out_lanes(search->liveness, from, reg);
    search->sought[from] |= more;
    if (more)
      PUSH(search->arena, search->queue, from);
  }
}

// Higher for a def that better explains a value at the start of the block.
static uint64_t closeness(const ReachingDefs *search, Id def, Id block) {
  Id def_block = search->rows->list.items[def].block;
  if (def_block != block && dominates(search->dominators, def_block, block))
    return (uint64_t)3 << 32 | search->dominators->number[def_block];
  return def < search->rows->block_starts[block] ? (uint64_t)2 << 32 | def : (uint64_t)1 << 32 | ~def;
}

static Id search_before_block(ReachingDefs *search, Id block, Id reg, Lanes lanes) {
  Id best = NO_ID;
  seek_in_predecessors(search, block, reg, lanes);
  for (uint32_t next = 0; next < search->queue.count; next++) {
    Id from = search->queue.items[next];
    Lanes passing = search->sought[from];
    Id def = last_def(search->rows, from, search->rows->block_starts[from + 1], reg, &passing);
    if (def == NO_ID)
      seek_in_predecessors(search, from, reg, passing);
    else if (best == NO_ID || closeness(search, def, block) > closeness(search, best, block))
      best = def;
  }
  while (search->queue.count)
    search->sought[POP(search->queue)] = 0;
  return best;
}

Id reaching_def(ReachingDefs *search, Id row, Id reg) {
  const Function *function = search->function;
  Ids defs = group_members(search->rows->def_rows_by_register, reg);
  if (defs.count == 0)
    return NO_ID;
  if (defs.count == 1 && function->registers.items[reg].starts_empty)
    return defs.items[0];

  Lanes lanes = live_lanes(search, row, reg);
  lanes = lanes ? lanes : function->registers.items[reg].lanes;
  Id block = search->rows->list.items[row].block;
  Id def = last_def(search->rows, block, row, reg, &lanes);
  if (def != NO_ID || !lanes)
    return def;

  if (!search->sought) {
    search->sought = NEW_ARRAY(search->arena, Lanes, function->blocks.count);
    search->last_answers = NEW_ARRAY(search->arena, Answer, function->registers.count);
  }
  Answer *last = &search->last_answers[reg];
  if (last->lanes != lanes || last->block != block)
    *last = (Answer){lanes, block, search_before_block(search, block, reg, lanes)};
  return last->def;
}
