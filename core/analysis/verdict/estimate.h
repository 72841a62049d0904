// What a next-use spiller would store and reload to keep a register file under its limit.
#ifndef NEXTUSE_ANALYSIS_VERDICT_ESTIMATE_H
#define NEXTUSE_ANALYSIS_VERDICT_ESTIMATE_H

#include "analysis/verdict/record.h"

// False when there is no estimate: without code or a limit, or when one instruction needs more than that.
bool estimate_spills(LoadedFunction *loaded, const Footprint *own, const FileVerdict *file,
                     SpillTraffic *traffic);

// For a function that spills: beside the real spills, it shows how much of them the allocator added. It takes
// as long as all the rest of a verdict, so a table of kernels goes without.
void add_estimate(LoadedFunction *loaded, Verdict *verdict);

#endif
