// Whether a GPU function spills, whose fault that is, and how many waves it gets. docs/verdict.md
// gives the rules.
#ifndef NEXTUSE_ANALYSIS_VERDICT_VERDICT_H
#define NEXTUSE_ANALYSIS_VERDICT_VERDICT_H

#include "analysis/verdict/record.h"

// It points into the arena, the loaded function and the graph.
Verdict find_verdict(Arena *arena, LoadedFunction *loaded, CallGraph *graph, const WhatIf *what_if);

#endif
