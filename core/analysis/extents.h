// The rows from the first to the last at which each register is named or live.
#ifndef NEXTUSE_ANALYSIS_EXTENTS_H
#define NEXTUSE_ANALYSIS_EXTENTS_H

#include "flow/flow.h"

typedef struct {
  Id first, last; // NO_ID for a register that no row names.
} Extent;

// One for each register.
Extent *find_extents(Arena *arena, const Flow *flow);

#endif
