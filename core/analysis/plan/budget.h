// A budget as the user gave it, with its spill plan and the plan's totals.
#ifndef NEXTUSE_ANALYSIS_PLAN_BUDGET_H
#define NEXTUSE_ANALYSIS_PLAN_BUDGET_H

#include "analysis/loaded_function.h"
#include "analysis/plan/plan.h"

typedef struct {
  uint32_t spills, reloads, cheap_reloads;   // Transfers, whatever their widths.
  uint32_t stored, reloaded, cheap_reloaded; // In the unit of the compiler's own spills: see SpillTraffic.
} TransferCounts;

typedef struct {
  const char *name;
  Bank bank; // NO_ID when the machine has none of that name.
  uint32_t budget, peak, resulting_peak;
  bool replanned;    // The compiler spilled in this bank, and the plan takes the place of those spills.
  Peak least;        // The smallest budget that works.
  const char *error; // Why this one is too small, or NULL.
  TransferCounts all;
  ARRAY(TransferCounts) by_depth;
} BankBudget;

typedef struct {
  Model *model;
  const Function
      *function; // Has the registers that the transfers name. It is the model's, with any spill slots.
  SpillPlan plan;
  ARRAY(BankBudget) banks; // One for each limit.
} Budget;

// What every answer that shows a plan says of it.
#define PLAN_NOTE "This is what a next-use spiller would do, and no prediction of the compiler's allocator."

// A limit that is too small is an error, and one for a bank that the function lacks is a warning.
Budget *apply_budget(Arena *arena, LoadedFunction *loaded, Model *model, const BankLimits *limits,
                     Diagnostics *diagnostics);

// The line to show it at.
uint32_t transfer_line(const Flow *flow, const Transfer *transfer);

#endif
