// What each line of the user's source costs: its registers at the peak, and the spills of its values.
#ifndef NEXTUSE_ANALYSIS_FILL_LINE_COSTS_H
#define NEXTUSE_ANALYSIS_FILL_LINE_COSTS_H

#include "analysis/fill/fill.h"

typedef struct {
  SourceLocation source;  // Line 0 for what has no line.
  uint32_t size, spilled; // At the peak; `spilled` is the part that waits in slots.
  FillKind kind;          // Of most of that; FILL_KIND_COUNT when it has nothing there.
  SpillTraffic spills;    // To memory, as the compiler made them.
  Id row;                 // Where its widest value at the peak is made, or else a spilled one; or NO_ID.
} LineCost;

typedef struct {
  Fill peak;
  ARRAY(LineCost) lines; // Those of the peak, the largest first, and then those that only spill.
  Id *code_rows;         // For each charged line, its first row in its deepest loop; or NO_ID.
} LineCosts;

// The sizes add up to the peak, and the spills to the function's.
LineCosts find_line_costs(Arena *arena, Charges *charges, Bank bank);

#endif
