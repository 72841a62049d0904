// The verdict on a CPU function, bank by bank. docs/cpu.md gives the rules.
#ifndef NEXTUSE_ANALYSIS_VERDICT_BANK_VERDICT_H
#define NEXTUSE_ANALYSIS_VERDICT_BANK_VERDICT_H

#include "analysis/verdict/record.h"

// Completes a verdict that has its flow and its stage. The machine must have conventions.
void judge_banks(Arena *arena, LoadedFunction *loaded, Verdict *verdict);

#endif
