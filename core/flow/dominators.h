// The dominator tree of the blocks that the entry reaches.
#ifndef NEXTUSE_FLOW_DOMINATORS_H
#define NEXTUSE_FLOW_DOMINATORS_H

#include "flow/order.h"

typedef struct {
  Id *immediate; // For each block; NO_ID for the entry and for unreachable blocks.
  // A block dominates those whose `number` lies in [its number, its number + its subtree_size).
  uint32_t *number, *subtree_size;
} Dominators;

Dominators find_dominators(Arena *arena, const Function *function, const Order *order);

// A block dominates itself. An unreachable block neither dominates nor is dominated.
static inline bool dominates(const Dominators *dominators, Id upper, Id lower) {
  return dominators->subtree_size[lower] &&
         dominators->number[lower] - dominators->number[upper] < dominators->subtree_size[upper];
}

#endif
