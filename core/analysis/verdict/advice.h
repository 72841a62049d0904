// What to change: levers and their values, where the figures show that they could help.
#ifndef NEXTUSE_ANALYSIS_VERDICT_ADVICE_H
#define NEXTUSE_ANALYSIS_VERDICT_ADVICE_H

#include "analysis/verdict/record.h"

// For a verdict that has its outcome.
Advice choose_advice(const Verdict *verdict);

// The way to more waves, taking the launch as known. There is one only where one thing alone limits them,
// since lifting one of two gains nothing.
Advice gain_waves(const Verdict *verdict);

// The value that is to be tried for that lever, or 0.
uint32_t advised_value(const Advice *advice, const Lever *lever);

#endif
