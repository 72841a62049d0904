// A line of the user's source, opened into the calls that were inlined below it.
#ifndef NEXTUSE_ANALYSIS_FILL_INLINED_CALLS_H
#define NEXTUSE_ANALYSIS_FILL_INLINED_CALLS_H

#include "analysis/fill/fill.h"

// A line of something that was inlined, with the registers that are defined there or further below.
typedef struct {
  SourceLocation source;
  uint32_t depth; // 0 is in what the user's line calls.
  uint32_t size, spilled;
} InlinedCall;

typedef ARRAY(InlinedCall) InlinedCalls;

// For the fillers of one source line. Each call comes before those below it, and the largest first.
InlinedCalls find_inlined_calls(Arena *arena, const Charges *charges, Fillers fillers);

// The deepest call that has over half of `size`, or else the largest. There must be a call.
const InlinedCall *main_call(InlinedCalls calls, uint32_t size);

#endif
