// Whether a function spills, with all that it calls, and how well that is known.
#ifndef NEXTUSE_ANALYSIS_VERDICT_SPILLING_H
#define NEXTUSE_ANALYSIS_VERDICT_SPILLING_H

#include "analysis/verdict/record.h"

// For a verdict that has its files. Gives it its pressure, spills, scratch, doubt and `spilling`.
void judge_spilling(Verdict *verdict);

// The limit that a callee was compiled under, where the input shows that it is not just its kernel's. Else 0.
RegisterLimit own_limit_of(const Gpu *gpu, const Launch *kernel, const Footprint *callee);

#endif
