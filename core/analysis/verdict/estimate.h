// What a next-use spiller would store and reload to keep a function's vector values under a cap.
#ifndef NEXTUSE_ANALYSIS_VERDICT_ESTIMATE_H
#define NEXTUSE_ANALYSIS_VERDICT_ESTIMATE_H

#include "analysis/plan/plan.h"
#include "analysis/verdict/footprint.h"
#include "target/processor.h"

void count_transfer(SpillTraffic *traffic, const Transfer *transfer, uint32_t size);

// False when there is no estimate: without code, or when one instruction needs more than the cap.
bool estimate_spills(LoadedFunction *loaded, const Footprint *footprint, Cap cap, SpillTraffic *traffic);

#endif
