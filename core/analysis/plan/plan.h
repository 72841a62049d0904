// What a furthest-first spiller would do to fit a register budget. docs/budget.md gives the method.
#ifndef NEXTUSE_ANALYSIS_PLAN_PLAN_H
#define NEXTUSE_ANALYSIS_PLAN_PLAN_H

#include "distance/model.h"
#include "target/machines.h"

// A store or a load, just before a row or on an edge.
typedef struct {
  Lanes lanes;
  Id reg;
  Id row;      // On an edge, the row to show it at; NO_ID if that end of the edge has none.
  Id block;    // The block of `row`, or that end.
  Id from, to; // `to` is NO_ID unless it is on an edge; `from` is NO_ID at the function's start.
  Id phi_result, phi_operand; // NO_ID unless it carries out a PHI.
  uint32_t loop_depth;
  bool reload;
  bool cheap;
  Bank bank;
} Transfer;

typedef struct {
  Peak least;     // The smallest budget that works, and the row that needs it.
  uint32_t *need; // Of each row under the plan; NULL when there is no budget, or it is too small.
} BankPlan;

typedef struct {
  ARRAY(Transfer) transfers; // In the order of the text; at one place, as they run.
  BankPlan banks[BANK_COUNT];
} SpillPlan;

// A bank whose budget is NO_ID is left alone.
SpillPlan plan_spills(Arena *arena, Model *model, const BankLimits *limits);
void sort_transfers(SpillPlan *plan);

#endif
