// Whether a function spills or cannot be launched, why, and what to change. It knows no machine: a GPU
// answers through target/gpu.h, and a CPU through its register files. docs/verdict.md gives the rules.
#ifndef NEXTUSE_ANALYSIS_VERDICT_VERDICT_H
#define NEXTUSE_ANALYSIS_VERDICT_VERDICT_H

#include "analysis/verdict/record.h"
#include "analysis/verdict/setting.h"

// It points into the arena, the loaded function and the graph.
Verdict find_verdict(Arena *arena, LoadedFunction *loaded, CallGraph *graph, const WhatIf *what_if);

#endif
