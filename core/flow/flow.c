#include "flow/flow.h"

Flow *flow_new(Arena *arena, const Function *function, Diagnostics *diagnostics) {
  Flow *flow = NEW(arena, Flow);
  flow->function = function;
  flow->order = order_blocks(arena, function, FIRST_SUCCESSOR_FIRST);
  flow->dominators = find_dominators(arena, function, &flow->order);
  flow->loops = find_loops(arena, function, &flow->order, &flow->dominators);
  flow->rows = find_rows(arena, function);
  flow->liveness = find_liveness(arena, function, &flow->rows, VALUES_FROM_DEFS);
  flow->pressure = find_pressure(arena, function, &flow->rows, &flow->liveness);

  if (flow->loops.irreducible_block != NO_ID) {
    const Block *block = &function->blocks.items[flow->loops.irreducible_block];
    diagnose(
        diagnostics, NU_NOTE, block->place,
        "bb.%u is in a cycle with several entries; that is not a natural loop, so leaving it costs nothing",
        block->number);
  }
  return flow;
}

Id flow_def_row(const Flow *flow, Id row, Id reg) {
  Ids defs = group_members(flow->rows.def_rows_by_register, reg);
  if (defs.count <= 1)
    return defs.count ? defs.items[0] : NO_ID;

  const Row *rows = flow->rows.list.items;
  uint32_t earlier_count = ids_lower_bound(defs, row);
  Id closest_in_text = defs.items[earlier_count ? earlier_count - 1 : 0];
  if (earlier_count && rows[closest_in_text].block == rows[row].block)
    return closest_in_text;

  Id closest = NO_ID;
  for (uint32_t i = 0; i < defs.count; i++) {
    Id block = rows[defs.items[i]].block;
    if (block != rows[row].block && dominates(&flow->dominators, block, rows[row].block) &&
        (closest == NO_ID || dominates(&flow->dominators, rows[closest].block, block)))
      closest = defs.items[i];
  }
  return closest == NO_ID ? closest_in_text : closest;
}
