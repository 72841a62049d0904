// Georgiadis's Semi-NCA algorithm. It works on preorder numbers, here called nodes.
#include "flow/dominators.h"

typedef struct {
  Id *ancestor; // A forest of the nodes handled so far, with its paths compressed.
  Id *lowest;   // The lowest semidominator on the way from a node up to its `ancestor`.
  Id *path;
} Forest;

static Id lowest_semidominator(Forest *forest, Id node, Id first_handled) {
  uint32_t length = 0;
  for (Id at = node; forest->ancestor[at] >= first_handled; at = forest->ancestor[at])
    forest->path[length++] = at;
  while (length > 0) {
    Id at = forest->path[--length], above = forest->ancestor[at];
    forest->lowest[at] = MIN(forest->lowest[at], forest->lowest[above]);
    forest->ancestor[at] = forest->ancestor[above];
  }
  return forest->lowest[node];
}

static void find_immediate(Arena *scratch, const Function *function, const Order *order, Id *immediate) {
  uint32_t count = order->preorder.count;
  const Id *block_of = order->preorder.items;
  Id *node_of = new_ids(scratch, function->blocks.count), *semidominator = new_ids(scratch, count);
  for (Id node = 0; node < count; node++)
    node_of[block_of[node]] = node;

  Forest forest = {new_ids(scratch, count), new_ids(scratch, count), new_ids(scratch, count)};
  for (Id node = count - 1; node > 0; node--) {
    Ids predecessors = function->blocks.items[block_of[node]].predecessors;
    for (uint32_t i = 0; i < predecessors.count; i++) {
      Id from = node_of[predecessors.items[i]];
      if (from != NO_ID && from > node)
        from = lowest_semidominator(&forest, from, node + 1);
      semidominator[node] = MIN(semidominator[node], from);
    }
    forest.lowest[node] = semidominator[node];
    forest.ancestor[node] = node_of[order->parent[block_of[node]]];
  }

  for (Id node = 1; node < count; node++) {
    Id candidate = order->parent[block_of[node]];
    while (node_of[candidate] > semidominator[node])
      candidate = immediate[candidate];
    immediate[block_of[node]] = candidate;
  }
}

Dominators find_dominators(Arena *arena, const Function *function, const Order *order) {
  uint32_t block_count = function->blocks.count;
  Dominators tree = {new_ids(arena, block_count), NEW_ARRAY(arena, uint32_t, block_count),
                     NEW_ARRAY(arena, uint32_t, block_count)};
  Arena *scratch = arena_new(arena);
  find_immediate(scratch, function, order, tree.immediate);

  // In preorder a block comes after its dominators.
  for (uint32_t i = order->preorder.count; i-- > 0;) {
    Id block = order->preorder.items[i];
    tree.subtree_size[block]++;
    if (i > 0)
      tree.subtree_size[tree.immediate[block]] += tree.subtree_size[block];
  }
  uint32_t *numbers_given = NEW_ARRAY(scratch, uint32_t, block_count);
  for (uint32_t i = 1; i < order->preorder.count; i++) {
    Id block = order->preorder.items[i], above = tree.immediate[block];
    tree.number[block] = tree.number[above] + 1 + numbers_given[above];
    numbers_given[above] += tree.subtree_size[block];
  }
  arena_free(scratch);
  return tree;
}
