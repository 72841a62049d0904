#include "flow/order.h"

Order order_blocks(Arena *arena, const Function *function, Descent descent) {
  uint32_t block_count = function->blocks.count, entered = 0, finished = 0;
  Id *preorder = new_ids(arena, block_count), *finish_order = new_ids(arena, block_count);
  Id *parent = new_ids(arena, block_count), *rank = new_ids(arena, block_count);
  uint32_t *successors_taken = NEW_ARRAY(arena, uint32_t, block_count);

  preorder[entered++] = 0;
  for (Id block = 0; block != NO_ID;) {
    Ids successors = function->blocks.items[block].successors;
    if (successors_taken[block] == successors.count) {
      finish_order[block_count - ++finished] = block;
      block = parent[block];
      continue;
    }
    uint32_t taken = successors_taken[block]++;
    Id next = successors.items[descent == FIRST_SUCCESSOR_FIRST ? taken : successors.count - 1 - taken];
    if (next != 0 && parent[next] == NO_ID) {
      parent[next] = block;
      preorder[entered++] = block = next;
    }
  }

  Ids reverse_postorder = {finish_order + block_count - finished, finished};
  for (uint32_t i = 0; i < finished; i++)
    rank[reverse_postorder.items[i]] = i;
  return (Order){{preorder, entered}, reverse_postorder, rank, parent};
}
