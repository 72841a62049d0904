#include "analysis/fill/line_costs.h"

#include "support/map.h"

typedef struct {
  Arena *arena;
  LineCosts costs;
  NameMap by_place;
} Adder;

static LineCost *cost_of(Adder *adder, SourceLocation source) {
  Text holder = text_of(format_string(adder->arena, "%u:%.*s", source.line, TEXT_ARGS(source.file)));
  Id index = MIN(name_map_get(&adder->by_place, holder), adder->costs.lines.count);
  if (index == adder->costs.lines.count) {
    name_map_set(&adder->by_place, holder, index);
    PUSH(adder->arena, adder->costs.lines,
         (LineCost){.source = source, .kind = FILL_KIND_COUNT, .row = NO_ID});
  }
  return &adder->costs.lines.items[index];
}

static void add_spills(LineCost *cost, const SpilledValue *value) {
  add_traffic(&cost->spills, value->counts);
  if (cost->row == NO_ID)
    cost->row = value->made_row;
}

static uint32_t row_depth(const Flow *flow, Id row) {
  return block_loop_depth(&flow->loops, flow->rows.list.items[row].block);
}

static Id *find_code_rows(Arena *arena, const Charges *charges) {
  const Flow *flow = charges->flow;
  Id *rows = new_ids(arena, charges->lines.list.count);
  for (Id id = 0; id < flow->function->instructions.count; id++) {
    Id line = charges->lines.of_instruction[id], row = flow->rows.of_instruction[id];
    if (line != NO_ID && row != NO_ID &&
        (rows[line] == NO_ID || row_depth(flow, row) > row_depth(flow, rows[line])))
      rows[line] = row;
  }
  return rows;
}

LineCosts find_line_costs(Arena *arena, Charges *charges, Bank bank) {
  Adder adder = {
      arena, {find_fill(arena, charges, full_peak(charges->full, bank).row, bank)}, name_map(arena)};
  FillGroups groups = adder.costs.peak.groups[BY_LINE];
  for (uint32_t i = 0; i < groups.count; i++) {
    const FillGroup *group = &groups.items[i];
    LineCost *cost = cost_of(&adder, group->source);
    cost->size = group->size;
    cost->spilled = group->spilled;
    cost->kind = main_kind(group);
    cost->row = group->fillers.items[0].value.def_row;
  }
  const RealSpills *spills = charges->full->spills;
  for (uint32_t i = 0; i < spills->values.count; i++) {
    const SpilledValue *value = &spills->values.items[i];
    if (value->kind == SPILL_TO_MEMORY)
      add_spills(cost_of(&adder, value->source), value);
  }
  adder.costs.code_rows = find_code_rows(arena, charges);
  return adder.costs;
}
