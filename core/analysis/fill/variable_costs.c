#include "analysis/fill/variable_costs.h"

#include "support/map.h"

// Lines have the first keys, and names those after them.
static Id key_of(const Charges *charges, NameMap *names, Id maker) {
  Text name = variable_of(&charges->variables, maker).name;
  if (!name.length)
    return maker == NO_ID ? NO_ID : charges->lines.of_maker[maker];
  if (name_map_get(names, name) == NO_ID)
    name_map_set(names, name, charges->lines.list.count + names->entries.count);
  return name_map_get(names, name);
}

static VariableCost cost_of_group(Arena *arena, const Charges *charges, FillGroup group) {
  FillGroup main = group_fillers(arena, charges, group.fillers, BY_LINE, NO_ID).items[0];
  return (VariableCost){variable_of(&charges->variables, main.fillers.items[0].maker), main.source, group};
}

VariableCosts find_variable_costs(Arena *arena, const Fill *fill) {
  const Charges *charges = fill->charges;
  NameMap names = name_map(arena);
  Fillers fillers = {0};
  for (uint32_t i = 0; i < fill->fillers.count; i++) {
    PUSH(arena, fillers, fill->fillers.items[i]);
    LAST(fillers).variable = key_of(charges, &names, LAST(fillers).maker);
  }
  FillGroups groups = group_fillers(arena, charges, fillers, BY_VARIABLE, NO_ID);
  VariableCosts costs = {0};
  NumberMap by_key = {.arena = arena};
  for (uint32_t i = 0; i < groups.count; i++) {
    number_map_set(&by_key, groups.items[i].key, i);
    PUSH(arena, costs, cost_of_group(arena, charges, groups.items[i]));
  }

  const RealSpills *spills = charges->full->spills;
  for (uint32_t i = 0; i < spills->values.count; i++) {
    const SpilledValue *value = &spills->values.items[i];
    if (value->kind != SPILL_TO_MEMORY)
      continue;
    Id maker = row_maker(charges, value->made_row), key = key_of(charges, &names, maker);
    Id index = MIN(number_map_get(&by_key, key), costs.count);
    if (index == costs.count) {
      number_map_set(&by_key, key, index);
      PUSH(arena, costs,
           (VariableCost){variable_of(&charges->variables, maker), value->source, {.key = key}});
    }
    add_traffic(&costs.items[index].spills, value->counts);
  }
  return costs;
}

// Boyer and Moore's vote finds the only one that can have, and a count tells whether it has.
Variable main_variable(const Charges *charges, Fillers fillers) {
  Variable leader = {0};
  int64_t lead = 0, margin = 0;
  for (uint32_t i = 0; i < fillers.count; i++) {
    Variable variable = variable_of(&charges->variables, fillers.items[i].maker);
    int64_t weight = fillers.items[i].value.weight;
    lead += text_equal(variable.name, leader.name) ? weight : -weight;
    if (lead < 0) {
      leader = variable;
      lead = -lead;
    }
  }
  for (uint32_t i = 0; i < fillers.count; i++) {
    int64_t weight = fillers.items[i].value.weight;
    margin += text_equal(variable_of(&charges->variables, fillers.items[i].maker).name, leader.name)
                  ? weight
                  : -weight;
  }
  return margin > 0 ? leader : (Variable){0};
}
