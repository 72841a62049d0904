// What one GPU function's own code takes, whatever processor and launch it is then held against.
#ifndef NEXTUSE_ANALYSIS_VERDICT_FOOTPRINT_H
#define NEXTUSE_ANALYSIS_VERDICT_FOOTPRINT_H

#include "analysis/loaded_function.h"
#include "analysis/verdict/stated.h"

typedef enum { CODE_VIRTUAL, CODE_ALLOCATED, CODE_ASSEMBLY, CODE_COUNTS } CodeStage;
CodeStage code_stage(const Flow *flow);

typedef struct {
  uint32_t vgprs, agprs, sgprs;
} RegisterCounts;

// It holds no pointer into the function, so that it can outlive it.
typedef struct {
  CodeStage stage;
  Peak demand; // VGPRs and AGPRs at one row, with the values that wait in scratch.
  Peak held;   // The most of these that a loop carries into a trip, at the loop's first row.
  // After allocation the highest of each bank, plus one. Before it, what is needed at `demand`, and
  // the peak of the SGPRs.
  RegisterCounts registers;
  bool calls;
  bool
      calls_by_convention; // Some call keeps just what the calling convention says, whatever its callee does.
  uint32_t across_calls;   // The most vector registers that are live across one call.

  SpillTraffic to_scratch, to_agprs, to_lanes;
  Id spill_row; // A reload, or else a store, in the deepest loop that has one; or NO_ID.
  uint32_t spill_bytes, private_bytes; // Of scratch.
  bool unsure_of_spills;               // Some of them may be accesses of a private array.

  bool callable, halves_file, takes_thread_id; // As in Stated.
} Footprint;

Footprint measure_footprint(LoadedFunction *loaded, const Stated *stated);

#endif
