// What a furthest-first spiller would do to fit a register budget.
//
// Blocks are run in reverse postorder, and unreachable ones last, after Braun and Hack, "Register Spilling
// and Live-Range Splitting for SSA-Form Programs" (2009). What is in registers:
// - Inside a block, Belady's rule: the value whose next use is furthest makes room. An instruction needs room
// for
//   its operands and early-clobber results, and then for all its results beside what stays.
// - At a loop's header, the values that the loop uses, nearest first. Live-through ones stay if they fit
// beside
//   the loop's own peak; the rest are spilled before the loop and reloaded after it.
// - At any other block, what all predecessors have, and then, nearest first, PHIs and what some have.
// - An edge gets the spills and reloads that make its ends agree. A critical one counts as split.
// Then a reload on an edge is dropped if every path evicts the value again before using it, and a value that
// a loop evicts and never writes is stored before the loop.
//
// A use later in the same block is nearer than any beyond it. The others rank as the model lists them at the
// block's last instruction, with LLVM's numbers as they are: one without a distance is evicted last, and a
// sum that has overflowed counts as near.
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
