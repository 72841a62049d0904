// Allocated code taken back to what it was before allocation, so that a spill plan can be made for it.
#ifndef NEXTUSE_ANALYSIS_SPILLS_UNSPILLED_H
#define NEXTUSE_ANALYSIS_SPILLS_UNSPILLED_H

#include "analysis/spills/spills.h"

// A function in SSA form with a virtual register for each value, and with no spill, reload or copy. Its
// blocks are the same, and its rows are not. All vector values are VGPRs. Each value is one register
// wide, so a plan for it knows nothing of the tuples that the allocator had to keep together.
typedef struct {
  const Flow *flow; // NULL when the code has no spill.
  IdArray rows;     // For each of its rows, the original's; NO_ID for a PHI.
  IdArray holders;  // For each of its registers, the holder that the value was made in.
} Unspilled;

Unspilled unspill(Arena *arena, const RealSpills *spills);

#endif
