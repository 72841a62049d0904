#include "analysis/values.h"

#include "flow/live_cursor.h"

#include <stdlib.h>

static int compare_defs(const void *left, const void *right) {
  const Value *a = left, *b = right;
  if (a->def_row != b->def_row)
    return a->def_row + 1 < b->def_row + 1 ? -1 : 1;
  return (a->reg > b->reg) - (a->reg < b->reg);
}

void add_needed_values(Arena *arena, Values *values, const Flow *flow, Id row, Bank bank) {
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
    add_needed_values(arena, values, flow, row, bank);
}
