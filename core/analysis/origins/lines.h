// The line of the user's source that each instruction's result is charged to.
#ifndef NEXTUSE_ANALYSIS_ORIGINS_LINES_H
#define NEXTUSE_ANALYSIS_ORIGINS_LINES_H

#include "analysis/origins/origins.h"

typedef struct {
  ARRAY(SourceLocation) list; // Without columns, and none twice.
  Id *of_instruction;         // Its own, or NO_ID.
  Id *of_maker;               // For each instruction; NO_ID when no line can be told.
  Id *lender;                 // For each instruction, the one whose own line that is.
} ChargedLines;

// An accumulator's zeroing goes to the line that updates it. What the compiler has hoisted or added has no
// location, and goes to the line that first uses it.
ChargedLines find_charged_lines(Arena *arena, const Flow *flow, const Origins *origins);

#endif
