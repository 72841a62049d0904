// A register's closest use from one instruction, for the whole of it and for each slot.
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

// A register's groups from `first` to its last, when all are far, share their slots, and are reached
// from `from`. All blocks of a loop nest mostly leave it from one block, so this serves the next too.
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
