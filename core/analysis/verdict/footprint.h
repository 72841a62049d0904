// What one function's own code takes, whatever processor and launch it is then held against.
#ifndef NEXTUSE_ANALYSIS_VERDICT_FOOTPRINT_H
#define NEXTUSE_ANALYSIS_VERDICT_FOOTPRINT_H

#include "analysis/loaded_function.h"

CodeStage code_stage(const Flow *flow);

// Why not all of a function's spills may have been counted.
typedef enum {
  OMISSION_NONE,
  OMISSION_FRAGMENT,     // Its reader found that a part is missing.
  OMISSION_FEWER_SPILLS, // The code shows fewer than the compiler counted, so it has lost lines.
  OMISSION_SCRATCH,      // It has scratch, and nothing tells what for.
} Omission;

// It holds no pointer into the function, so that it can outlive it.
typedef struct {
  CodeUse use; // On a GPU.
  Omission omission;
  bool pressure_is_least; // Spilled values were too many to follow from block to block.
  SpillTraffic to_memory, to_agprs, to_lanes;
  Id spill_row; // A reload, or else a store, in the deepest loop that has one; or NO_ID.
  uint32_t spill_bytes, private_bytes;
} Footprint;

Footprint measure_footprint(LoadedFunction *loaded, const Stated *stated);

static inline bool is_whole(const Footprint *footprint) {
  return footprint->omission != OMISSION_FRAGMENT && footprint->omission != OMISSION_FEWER_SPILLS;
}

#endif
