// A GPU function's traffic to scratch that is no spill: private arrays, and arguments on the stack.
#ifndef NEXTUSE_ANALYSIS_FILL_PRIVATE_ACCESSES_H
#define NEXTUSE_ANALYSIS_FILL_PRIVATE_ACCESSES_H

#include "analysis/fill/fill.h"

// The accesses of one source line, or of the code that has none. They are counted in instructions.
typedef struct {
  SourceLocation source;
  Id row; // The first in its deepest loop.
  uint32_t loads, stores;
  uint32_t loop_depth;     // The deepest.
  bool has_run_time_index; // Which keeps an array out of registers, however small it is.
} PrivateLine;

typedef ARRAY(PrivateLine) PrivateLines;

// Those with a run-time index first, then those in the deepest loops, then those with most accesses.
PrivateLines find_private_lines(Arena *arena, Charges *charges);

#endif
