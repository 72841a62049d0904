// Which value each holder holds. A value keeps its number through copies, spills and reloads, so one
// that is in a register and in a slot is known to be one value, and leads back to where it was made.
#ifndef NEXTUSE_ANALYSIS_SPILLS_TRACING_H
#define NEXTUSE_ANALYSIS_SPILLS_TRACING_H

#include "analysis/spills/holders.h"

// A holder that is live at the start of a block.
typedef struct {
  Id holder;
  Id value;
  Lanes lanes;
} LiveIn;

// The value of a holder at which different values arrive.
typedef struct {
  Id block;
  Id entry;
  Id origin;
} Merge;

// Values are numbered in three runs. Up to `first_outside`, each is the id of the def operand that makes
// it. Then comes one for each holder, which is what it holds when the function is entered. From
// `first_merge` on come the merges.
typedef struct {
  const Holders *holders;
  Id first_outside, first_merge;
  uint32_t value_count;
  ARRAY(Merge) merges;
  ARRAY(LiveIn) entries;
  Id *entry_starts;  // Those of block b run up to entry_starts[b + 1].
  Id *of_operand;    // What it reads or writes; NO_ID for a read of nothing, and for a clobber.
  Id *of_live_out;   // For each of the liveness's entries.
  bool *meets_other; // For each holder: its value from outside is merged with another somewhere.
} Tracing;

Tracing trace_values(Arena *arena, const Holders *holders);

// A value that is no merge. Of those that a merge joins it is the one that a loop computes, so that an
// accumulator goes by its update and not by its zeroing.
Id origin_of(const Tracing *tracing, Id value);
// These two take an origin. The row is NO_ID for a value from outside.
Id origin_row(const Tracing *tracing, Id origin);
Id origin_holder(const Tracing *tracing, Id origin);
// The bank that the value counts in while it waits in a slot.
Bank value_bank(const Tracing *tracing, Id value);

// Sets, in `held`, the value of each holder that the instruction writes.
void hold_results(const Tracing *tracing, const Instruction *instruction, Id *held);
// What a holder holds at the end of a block; NO_ID when it is not live there.
Id value_after_block(const Tracing *tracing, Id block, Id holder);

#endif
