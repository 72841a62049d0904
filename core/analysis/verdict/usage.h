// How many registers a function is given: as its compiler counted them, or as it is likely to.
#ifndef NEXTUSE_ANALYSIS_VERDICT_USAGE_H
#define NEXTUSE_ANALYSIS_VERDICT_USAGE_H

#include "analysis/verdict/callees.h"
#include "target/processor.h"

// With the callees' registers and the special SGPRs. A count that nothing tells is NO_ID. The
// processor may be NULL.
RegisterCounts used_registers(const Footprint *own, const Callees *callees, const CompilerCounts *counts,
                              const Processor *processor);

// With -stop-after, LLVM does not learn which registers a callee leaves alone, and so puts the values
// that outlive a call higher than a full compile does. Whether that decides this function's count.
bool overlooks_callees(const Footprint *own, const Callees *callees);

typedef struct {
  uint32_t vgprs; // As counted_vgprs counts.
  uint32_t sgprs;
  const Callee *widest; // The callee that takes the most VGPRs, if that is more than the caller does.
} Usage;

// The least that an allocator is likely to use under the cap.
Usage expected_usage(const Footprint *own, const Callees *callees, const Launch *launch, Cap cap);
// The callee that uses most after allocation, if that is more than the caller does.
const Callee *widest_callee(const Footprint *own, const Callees *callees);

#endif
