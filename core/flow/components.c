#include "flow/components.h"

// Kosaraju's algorithm.
Components find_components(Arena *arena, const Function *function, const Order *order) {
  Components components = {new_ids(arena, function->blocks.count), 0};
  IdArray stack = {0};
  for (uint32_t rank = 0; rank < order->reverse_postorder.count; rank++) {
    Id root = order->reverse_postorder.items[rank];
    if (components.of_block[root] != NO_ID)
      continue;
    components.of_block[root] = components.count;
    PUSH(arena, stack, root);
    while (stack.count) {
      Ids predecessors = function->blocks.items[POP(stack)].predecessors;
      for (uint32_t i = 0; i < predecessors.count; i++) {
        Id block = predecessors.items[i];
        if (components.of_block[block] == NO_ID && is_reachable(order, block)) {
          components.of_block[block] = components.count;
          PUSH(arena, stack, block);
        }
      }
    }
    components.count++;
  }
  return components;
}
