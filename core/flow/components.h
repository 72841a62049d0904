// The strongly connected components of the control flow.
#ifndef NEXTUSE_FLOW_COMPONENTS_H
#define NEXTUSE_FLOW_COMPONENTS_H

#include "flow/order.h"

typedef struct {
  Id *of_block; // No edge leads to a lower one. NO_ID for a block that the entry does not reach.
  uint32_t count;
} Components;

Components find_components(Arena *arena, const Function *function, const Order *order);

#endif
