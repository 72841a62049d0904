#include "analysis/values.h"

#include "flow/live_cursor.h"
#include "support/map.h"

#include <stdlib.h>

enum { MOST_COPIES_FOLLOWED = 8 };

static int compare_defs(const void *left, const void *right) {
  const Value *a = left, *b = right;
  if (a->def_row != b->def_row)
    return a->def_row + 1 < b->def_row + 1 ? -1 : 1;
  return (a->reg > b->reg) - (a->reg < b->reg);
}

static void add_own_values(Arena *arena, Values *values, const Flow *flow, Id row, Bank bank) {
  if (row == NO_ID)
    return;
  const Register *registers = flow->function->registers.items;
  Arena *scratch = arena_new(arena);
  LiveCursor live = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  live_cursor_seek(&live, row);
  const Access *first = flow->rows.accesses.items + flow->rows.list.items[row].first_access;
  const Access *end = first + flow->rows.list.items[row].access_count;

  // The need is the greater of two counts, and the values are those of that one.
  RowCounts counts = count_row(&live);
  bool writing = counts.reading[bank] < counts.writing[bank];
  uint32_t start = values->count;
  for (const Access *access = first; access < end; access++) {
    Lanes made = writing ? access->written : access->early_clobber;
    live.lanes[access->reg] = made | (writing ? access->live_after : access->live_before);
    if (made && registers[access->reg].bank == bank) {
      PUSH(arena, *values,
           (Value){access->reg, register_weight(&registers[access->reg], live.lanes[access->reg]), row});
      live.lanes[access->reg] = 0;
    }
  }
  for (uint32_t i = 0; i < live.count; i++) {
    Id reg = live.registers[i];
    if (live.lanes[reg] && registers[reg].bank == bank)
      PUSH(arena, *values,
           (Value){reg, register_weight(&registers[reg], live.lanes[reg]), flow_def_row(flow, row, reg)});
  }
  if (values->count > start)
    qsort(values->items + start, values->count - start, sizeof(Value), compare_defs);
  arena_free(scratch);
}

void add_values_of_all_banks(Arena *arena, Values *values, const Flow *flow, Id row) {
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    add_own_values(arena, values, flow, row, bank);
}

void add_needed_values(Arena *arena, Values *values, const Flow *flow, Id row, Bank bank) {
  if (bank == BANK_REG && reg_is_sum(flow_machine(flow)))
    add_values_of_all_banks(arena, values, flow, row);
  else
    add_own_values(arena, values, flow, row, bank);
}

// The copies and PHIs that the compiler adds have no location, so they take that of their last input,
// which for a loop's PHI is mostly the one that the loop computes.
static SourceLocation source_of_def(const Flow *flow, Id row) {
  for (int copies = 0; row != NO_ID && copies < MOST_COPIES_FOLLOWED; copies++) {
    const Instruction *def = flow_row_instruction(flow, row);
    if (def->source.line)
      return def->source;
    if (!def->phi && !(def->kinds & INSTRUCTION_COPY))
      break;
    Id input = NO_ID;
    for (uint32_t i = 0; i < def->operand_count; i++) {
      const Operand *operand = &flow->function->operands.items[def->first_operand + i];
      if (!(operand->flags & (OPERAND_DEF | OPERAND_UNDEF)))
        input = operand->reg;
    }
    row = input == NO_ID ? NO_ID : flow_def_row(flow, row, input);
  }
  return (SourceLocation){0};
}

// An accumulator starts as a constant without a location, so it goes by the line that last updates it.
static SourceLocation source_of_value(const Flow *flow, Value value) {
  SourceLocation source = source_of_def(flow, value.def_row);
  Ids defs = group_members(flow->rows.def_rows_by_register, value.reg);
  if (flow->function->registers.items[value.reg].physical)
    return source;
  for (uint32_t i = defs.count; !source.line && i-- > 0;)
    source = flow_row_instruction(flow, defs.items[i])->source;
  return source;
}

static int compare_groups(const void *left, const void *right) {
  const SourceGroup *a = left, *b = right;
  if (!a->source.line != !b->source.line)
    return a->source.line ? -1 : 1;
  if (a->total != b->total)
    return a->total > b->total ? -1 : 1;
  return compare_defs(a->values.items, b->values.items);
}

SourceGroups group_by_source(Arena *arena, const Flow *flow, const Values *values) {
  SourceGroups groups = {0};
  NameMap by_place = name_map(arena);
  for (uint32_t i = 0; i < values->count; i++) {
    Value value = values->items[i];
    SourceLocation source = source_of_value(flow, value);
    Text place = text_of(format_string(arena, "%u:%.*s", source.line, TEXT_ARGS(source.file)));
    Id index = MIN(name_map_get(&by_place, place), groups.count);
    if (index == groups.count) {
      name_map_set(&by_place, place, index);
      PUSH(arena, groups, (SourceGroup){.source = source});
    }
    SourceGroup *group = &groups.items[index];
    PUSH(arena, group->values, value);
    group->weights[flow->function->registers.items[value.reg].bank] += value.weight;
    group->total += value.weight;
  }
  if (groups.count)
    qsort(groups.items, groups.count, sizeof(SourceGroup), compare_groups);
  return groups;
}
