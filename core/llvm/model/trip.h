// The way from an instruction to one use, as LLVM's models choose it. A trip leaves its last gap
// unmeasured, since most trips turn out to be too long to matter.
#ifndef NEXTUSE_LLVM_MODEL_TRIP_H
#define NEXTUSE_LLVM_MODEL_TRIP_H

#include "llvm/model/laps.h"

typedef enum {
  TRIP_WITHIN_BLOCK,
  TRIP_DIRECT,      // `before` is the rest of this block.
  TRIP_AROUND_LOOP, // `before` is the way to the end of the latch `from`, and on to this block.
  TRIP_LEAVING,     // `before` is the cost of the loops that are left from `from`.
  TRIP_CRASHES,     // LLVM's rules need something that is not there.
} TripShape;

// Its distance is `before`, the gap from `from` to `to`, and `after`.
typedef struct {
  int64_t before;
  int32_t after;
  Id from, to;
  Id goal; // The use's instruction, or the one that stands in for it.
  TripShape shape;
  GapRule gap_rule;
  GapKind gap_kind;
} Trip;

// The order of calls matters, as for gap_rule.
Trip plan_trip(Laps *laps, Id instruction, const Operand *use);

// A use is far from an instruction when it is in another block and no loop holds both. A trip to it then ends
// at a block that depends on the use alone, which is kept here. Its start depends on the instruction alone,
// so all far trips from one instruction have the same `before`, `from` and `gap_kind`.
typedef struct {
  Id block; // NO_ID where LLVM crashes.
  Id loop;  // The use's own, which the start must not share an outermost loop with.
} FarGoal;

FarGoal far_goal(const LlvmGraph *graph, const Operand *use);

// Such a distance falls as the instruction moves down its block; the others stay the same.
static inline bool is_relative(TripShape shape) {
  return shape != TRIP_LEAVING && shape != TRIP_CRASHES;
}

#endif
