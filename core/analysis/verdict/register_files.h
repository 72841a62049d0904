// Holds each register file of a function's own code against its limit.
#ifndef NEXTUSE_ANALYSIS_VERDICT_REGISTER_FILES_H
#define NEXTUSE_ANALYSIS_VERDICT_REGISTER_FILES_H

#include "analysis/verdict/record.h"

// Fills in the verdict's files. On a GPU the limit is its launch's, and on a CPU each file's size.
void judge_files(Arena *arena, LoadedFunction *loaded, RegisterLimit gpu_limit, Verdict *verdict);

// The most that fits a GPU's limit with room to spare.
uint32_t comfortable_pressure(uint32_t room);
// For a GPU, before the allocator has run.
Outcome forecast_pressure(uint32_t pressure, RegisterLimit limit);

#endif
