#include "flow/flow.h"

enum { MOST_NAMES_LISTED = 8 };

// The first row that names the register, or NO_ID unless it is live at the function's start.
static Id first_row_if_live_in(const Flow *flow, Id reg) {
  Ids accesses = group_members(flow->rows.accesses_by_register, reg);
  const Access *first = &flow->rows.accesses.items[accesses.items[0]];
  bool live_at_start = flow->rows.list.items[first->row].block == 0 ? first->live_before
                                                                    : live_out_lanes(&flow->liveness, 0, reg);
  return live_at_start ? first->row : NO_ID;
}

// The reader warns of the registers that have no def at all.
static void warn_of_values_from_outside(Arena *arena, const Flow *flow, Diagnostics *diagnostics) {
  Buffer names = {.arena = arena};
  uint32_t count = 0;
  Id first_row = NO_ID;
  for (Id reg = 0; reg < flow->function->registers.count; reg++) {
    const Register *info = &flow->function->registers.items[reg];
    if (info->physical || info->starts_empty ||
        group_members(flow->rows.def_rows_by_register, reg).count == 0)
      continue;
    Id row = first_row_if_live_in(flow, reg);
    first_row = MIN(first_row, row);
    if (row != NO_ID && count++ < MOST_NAMES_LISTED)
      put_format(&names, "%s%.*s", count > 1 ? ", " : "", TEXT_ARGS(info->name));
  }
  if (count > MOST_NAMES_LISTED)
    put_format(&names, " and %u more", count - MOST_NAMES_LISTED);
  if (count)
    diagnose(diagnostics, NU_WARNING, flow_row_instruction(flow, first_row)->position,
             "a register that can be read before the input writes it is taken to come from outside, with a "
             "value from the start: %s",
             buffer_string(&names));
}

Flow *flow_new(Arena *arena, const Function *function, Diagnostics *diagnostics) {
  Flow *flow = NEW(arena, Flow);
  flow->function = function;
  flow->order = order_blocks(arena, function, FIRST_SUCCESSOR_FIRST);
  flow->dominators = find_dominators(arena, function, &flow->order);
  flow->loops = find_loops(arena, function, &flow->order, &flow->dominators);
  flow->rows = find_rows(arena, function);
  flow->liveness = find_liveness(arena, function, &flow->order, &flow->rows, VALUES_FROM_DEFS);
  flow->pressure = find_pressure(arena, function, &flow->rows, &flow->liveness);
  flow->reaching_defs = reaching_defs_new(arena, function, &flow->rows, &flow->liveness, &flow->dominators);

  if (function->not_whole.reason)
    warn_of_values_from_outside(arena, flow, diagnostics);
  if (flow->loops.irreducible_block != NO_ID) {
    const Block *block = &function->blocks.items[flow->loops.irreducible_block];
    diagnose(
        diagnostics, NU_NOTE, block->position,
        "%.*s is in a cycle with several entries; that is not a natural loop, so leaving it costs nothing",
        TEXT_ARGS(block->name));
  }
  return flow;
}
