// The values that take a bank's registers at a row, and where in the source they were made.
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

typedef struct {
  SourceLocation source; // Line 0 for the values that have none.
  Values values;
  uint32_t weights[BANK_COUNT], total;
} SourceGroup;

typedef ARRAY(SourceGroup) SourceGroups;

// Heaviest first, and the one without a location last.
SourceGroups group_by_source(Arena *arena, const Flow *flow, const Values *values);

#endif
