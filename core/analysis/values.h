// The values that take a bank's registers at a row.
#ifndef NEXTUSE_ANALYSIS_VALUES_H
#define NEXTUSE_ANALYSIS_VALUES_H

#include "flow/flow.h"

typedef struct {
  Id reg;
  uint32_t weight;
  Id def_row; // NO_ID when it has no def.
} Value;

typedef ARRAY(Value) Values;

// Adds the values that make up the row's need, by rising def. NO_ID, for a peak of 0, has none.
void add_needed_values(Arena *arena, Values *values, const Flow *flow, Id row, Bank bank);
void add_values_of_all_banks(Arena *arena, Values *values, const Flow *flow, Id row);

static inline uint32_t value_halves(const Function *function, Value value) {
  return value.weight * (function->registers.items[value.reg].shares_register ? 1 : 2);
}

#endif
