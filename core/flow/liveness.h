// Liveness by lane. A lane is live where some path reads it before it is ended, and some path
// brings it a value. Only the ends of blocks are stored; a cursor gives any row from them.
#ifndef NEXTUSE_FLOW_LIVENESS_H
#define NEXTUSE_FLOW_LIVENESS_H

#include "flow/order.h"
#include "flow/rows.h"

typedef struct {
  // What is live after block b, its successors' PHI operands included, is the entries from
  // starts[b] up to starts[b + 1], by rising register.
  uint32_t *starts;
  Id *registers;
  Lanes *lanes;
} Liveness;

typedef enum { VALUES_FROM_DEFS, VALUES_EVERYWHERE } ValueRule;

// Also completes the accesses of `rows`.
Liveness find_liveness(Arena *arena, const Function *function, const Order *order, Rows *rows,
                       ValueRule rule);

// The index in `registers` and `lanes` of what is live of the register after the block, or NO_ID.
Id live_out_entry(const Liveness *liveness, Id block, Id reg);

static inline Lanes live_out_lanes(const Liveness *liveness, Id block, Id reg) {
  Id entry = live_out_entry(liveness, block, reg);
  return entry == NO_ID ? 0 : liveness->lanes[entry];
}

#endif
