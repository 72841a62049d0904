// A plan for code that the compiler has already spilled. What is left in its registers fits the compiler's
// limit, so a plan for that alone would find nothing to do: it must start from all that is live.
#ifndef NEXTUSE_ANALYSIS_PLAN_REPLAN_H
#define NEXTUSE_ANALYSIS_PLAN_REPLAN_H

#include "analysis/plan/plan.h"
#include "analysis/spills/full_pressure.h"

// Whether the compiler spilled values that count in this bank.
bool is_spilled_bank(const RealSpills *spills, Bank bank);

// Plans one such bank anew, and adds that to `plan`. Its rows are those of the code as it was compiled, and
// each value goes by the holder that it was defined in.
void replan_bank(Arena *arena, SpillPlan *plan, const FullPressure *full, Bank bank, uint32_t budget);

#endif
