// What each variable costs: its registers at a row, and its spills in the whole function.
#ifndef NEXTUSE_ANALYSIS_FILL_VARIABLE_COSTS_H
#define NEXTUSE_ANALYSIS_FILL_VARIABLE_COSTS_H

#include "analysis/fill/fill.h"

// The values that have no name go together by their source line.
typedef struct {
  Variable variable;
  SourceLocation source; // The line that defines most of it; line 0 when there is none.
  FillGroup group;       // It has no fillers when the variable only spills.
  SpillTraffic spills;   // To memory.
} VariableCost;

typedef ARRAY(VariableCost) VariableCosts;

// The largest first, and then those that only spill. The sizes add up to the fill's, and the spills to the
// function's.
VariableCosts find_variable_costs(Arena *arena, const Fill *fill);

// The one that has over half of the fillers, if any has.
Variable main_variable(const Charges *charges, Fillers fillers);

#endif
