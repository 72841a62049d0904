// What follows from a function's control flow and operands alone, whatever the model.
#ifndef NEXTUSE_FLOW_FLOW_H
#define NEXTUSE_FLOW_FLOW_H

#include "flow/dominators.h"
#include "flow/liveness.h"
#include "flow/loops.h"
#include "flow/order.h"
#include "flow/pressure.h"
#include "flow/reaching_defs.h"
#include "flow/rows.h"

typedef struct {
  const Function *function;
  Order order; // Of a search that takes the first successor first.
  Dominators dominators;
  Loops loops;
  Rows rows;
  Liveness liveness;
  Pressure pressure;
  ReachingDefs *reaching_defs;
} Flow;

Flow *flow_new(Arena *arena, const Function *function, Diagnostics *diagnostics);

// The row that made the value which the register holds at `row`, or NO_ID if it is live in.
static inline Id flow_def_row(const Flow *flow, Id row, Id reg) {
  return reaching_def(flow->reaching_defs, row, reg);
}

static inline const Machine *flow_machine(const Flow *flow) {
  return flow->function->machine;
}

static inline const Instruction *flow_row_instruction(const Flow *flow, Id row) {
  return &flow->function->instructions.items[flow->rows.list.items[row].instruction];
}

// It may be the first row of a later block, or the count of all rows.
static inline Id first_row_after_phis(const Flow *flow, Id block) {
  Id row = flow->rows.block_starts[block];
  while (row < flow->rows.block_starts[block + 1] && flow_row_instruction(flow, row)->phi)
    row++;
  return row;
}

#endif
