// The orders that a depth-first search from the entry gives.
#ifndef NEXTUSE_FLOW_ORDER_H
#define NEXTUSE_FLOW_ORDER_H

#include "ir/function.h"

typedef enum { FIRST_SUCCESSOR_FIRST, LAST_SUCCESSOR_FIRST } Descent;

typedef struct {
  Ids preorder, reverse_postorder; // Only the blocks that the entry reaches.
  Id *rank;                        // For each block, its index in reverse_postorder, or NO_ID.
  Id *parent;                      // For each block, the one that the search came from, or NO_ID.
} Order;

Order order_blocks(Arena *arena, const Function *function, Descent descent);

static inline bool is_reachable(const Order *order, Id block) {
  return order->rank[block] != NO_ID;
}

// Whether the edge led to a block that the search still had open.
static inline bool is_back_edge(const Order *order, Id from, Id to) {
  return is_reachable(order, from) && order->rank[to] <= order->rank[from];
}

#endif
