// How far a value travels before something uses it, through any reloads and copies on the way.
#ifndef NEXTUSE_ANALYSIS_SPILLS_USE_DISTANCES_H
#define NEXTUSE_ANALYSIS_SPILLS_USE_DISTANCES_H

#include "analysis/spills/full_pressure.h"
#include "distance/exact_paths.h"

// By the exact model. The rows are NO_ID when nothing reads it, and the distance is then 0.
typedef struct {
  Id next_row;              // The next to read the holder; for a slot, that is its reload.
  Id use_row;               // The first that does more than move the value.
  uint32_t distance, exits; // To `use_row`.
} UseDistance;

typedef struct {
  const Flow *flow; // With the cells.
  ExactPaths *paths;
} UseFinder;

UseFinder use_finder_new(Arena *arena, const RealSpills *spills);
// From just after the store or reload.
UseDistance use_after_move(const UseFinder *uses, const SpillMove *move);
// One for each of the moves.
const UseDistance *uses_after_moves(Arena *arena, const RealSpills *spills);
// One for each item, from just before the row, or from just after it for what the row writes.
const UseDistance *uses_of_live_values(Arena *arena, const RealSpills *spills, Id row,
                                       const LiveValues *list);

#endif
