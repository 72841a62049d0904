// What it costs, in LLVM's models, to stay in the loops around a block before leaving them. A lap is the
// way from a loop's header, through the block, to the nearest exit, weighted as if the loop ran 128 times.
#ifndef NEXTUSE_LLVM_MODEL_LAPS_H
#define NEXTUSE_LLVM_MODEL_LAPS_H

#include "llvm/model/gaps.h"

typedef struct {
  int64_t cost;
  Id exiting; // The block that the path leaves from; NO_ID where LLVM finds none, and crashes.
} Lap;

// The laps of one block at a time, from its own loop outwards, each found when first needed.
typedef struct {
  Gaps *gaps;
  Id block;
  ARRAY(Lap) unweighted;
  Id outermost_done;
} Laps;

static inline Laps laps_new(Gaps *gaps) {
  return (Laps){.gaps = gaps, .block = NO_ID};
}

// Round each loop from the block's own out to `outer`.
Lap lap(Laps *laps, Id block, Id outer);
// The same, but for LLVM's own way with a loop of one block. `around` is the loop left for, or NO_ID.
Lap leave(Laps *laps, Id block, Id outer, Id around);

#endif
