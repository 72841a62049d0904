// For a GPU: the launch that a function was compiled for, the one that the user asks about, and the register
// limit and occupancy under it.
#ifndef NEXTUSE_ANALYSIS_VERDICT_LAUNCHING_H
#define NEXTUSE_ANALYSIS_VERDICT_LAUNCHING_H

#include "analysis/verdict/record.h"
#include "analysis/verdict/setting.h"

// Gives the verdict the launch that its code was compiled for, as far as that can be told, and its `use`.
void find_own_launch(Arena *arena, const WhatIf *what_if, Stated *stated, Verdict *verdict);

typedef enum {
  SAME_SETTINGS, // The what-if is empty, or only supplies what the input lacks.
  SAME_CODE,     // It changes them, and the code would do as it is.
  OTHER_CODE,    // The compiler would have made other code.
  OTHER_TILE,    // And Triton would have shared out its tile otherwise.
} Departure;

Departure find_departure(const Verdict *own, const Launch *asked);

// Sets the verdict's `limit`, and gives it in full.
RegisterLimit find_register_limit(Verdict *verdict);
// For a verdict that has its files. Gives it its waves and its shortage.
void judge_launch(Verdict *verdict);

#endif
