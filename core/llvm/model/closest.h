// A register's closest use from one instruction, for the whole of it and for each of its slots. A slot is a
// set of lanes that LLVM keeps a distance for. trip.h, gaps.h and laps.h explain the other words.
#ifndef NEXTUSE_LLVM_MODEL_CLOSEST_H
#define NEXTUSE_LLVM_MODEL_CLOSEST_H

#include "distance/model.h"
#include "llvm/model/filter.h"

typedef struct {
  int64_t distance;
  Id use; // An operand; NO_ID when no use counts.
  DistanceKind kind;
  bool relative;
} Closest;

typedef struct {
  Trip trip;
  CountedUse counted;
} PendingTrip;

// A register that lives long has many uses far down the function, and each row would have to rule them out
// one by one. This remembers that it was done: every group of uses from `first` to the register's last lies
// outside the row's loop nest, is filed under the same slots, and has a path from the block `from`. None has
// a milestone below `least_milestone`. While trips go on starting their gap at `from`, as those of one loop
// nest mostly do, a single comparison with that number rules them all out again.
typedef struct {
  const UseGroup *first; // Or NULL.
  Id from;
  int64_t least_milestone;
} FarTail;

typedef struct {
  Closest main;
  Closest slots[MOST_LANE_PARTS]; // As the register's `slot_masks`.
  Id first_crash;                 // The first instruction at which LLVM would have crashed, or NO_ID.

  Arena *arena;
  Gaps gaps;
  Laps laps;
  const Uses *uses;   // For each register.
  FarTail *far_tails; // For each register.
  CountedUse *counted;
  ARRAY(PendingTrip) pending;
} ClosestFinder;

ClosestFinder *closest_finder_new(Arena *arena, const LlvmGraph *graph);
// Fills in `main` and `slots`. The order of calls matters, as for gap_rule.
void find_closest(ClosestFinder *finder, Id instruction, Id reg, Lanes live);

#endif
