#include "layout/layers.h"

#include "layout/spacing.h"

// The outermost loop that a forward edge leaves, or NO_ID. It takes no longer for an exit from many
// loops. `inner_loops` groups the loops by parent, with the outermost ones last.
static Id loop_left(const Loops *loops, Groups inner_loops, Id from, Id to) {
  Id around = loops->of_block[to];
  if (around != NO_ID && loops->list.items[around].header == to)
    around = loops->list.items[around].parent;
  if (around == loops->of_block[from])
    return NO_ID;
  Ids inner = group_members(inner_loops, MIN(around, loops->list.count));
  return inner.items[ids_lower_bound(inner, loops->of_block[from] + 1) - 1];
}

// The items of the rules are the blocks, and after them the bottoms of the loops.
static Spacing layering_rules(Arena *arena, const Flow *flow) {
  const Loops *loops = &flow->loops;
  uint32_t block_count = flow->function->blocks.count, loop_count = loops->list.count;
  Spacing rules = {.arena = arena};
  Id *parents = new_ids(arena, loop_count);
  for (Id loop = 0; loop < loop_count; loop++) {
    parents[loop] = MIN(loops->list.items[loop].parent, loop_count);
    if (parents[loop] < loop_count)
      keep_apart(&rules, block_count + loop, block_count + parents[loop], 0);
  }
  Groups inner_loops = group_by(arena, parents, loop_count, loop_count + 1);

  for (Id from = 0; from < block_count; from++) {
    if (loops->of_block[from] != NO_ID)
      keep_apart(&rules, from, block_count + loops->of_block[from], 0);
    Ids successors = flow->function->blocks.items[from].successors;
    for (uint32_t i = 0; i < successors.count; i++) {
      Id to = successors.items[i];
      if (!is_reachable(&flow->order, from)) {
        // Unreachable blocks follow the order of the text, and push no reachable one down.
        if (!is_reachable(&flow->order, to) && from < to)
          keep_apart(&rules, from, to, 1);
      } else if (!is_back_edge(&flow->order, from, to)) {
        Id left = loop_left(loops, inner_loops, from, to);
        keep_apart(&rules, left == NO_ID ? from : block_count + left, to, 1);
      }
    }
  }
  return rules;
}

static void assign_layers(Arena *arena, const Flow *flow, Layers *layers) {
  uint32_t block_count = flow->function->blocks.count, loop_count = flow->loops.list.count;
  Spacing rules = layering_rules(arena, flow);
  const int64_t *positions = solve_spacing(&rules, block_count + loop_count, NULL);
  layers->of_block = NEW_ARRAY(arena, uint32_t, block_count + loop_count);
  layers->loop_bottom = layers->of_block + block_count;
  for (Id item = 0; item < block_count + loop_count; item++) {
    layers->of_block[item] = (uint32_t)positions[item];
    layers->count = MAX(layers->count, layers->of_block[item] + 1);
  }
  layers->blocks = group_by(arena, layers->of_block, block_count, layers->count);

  layers->loop_follower = new_ids(arena, loop_count);
  for (Id rule = 0; rule < rules.before.count; rule++) {
    Id from = rules.before.items[rule], to = rules.after.items[rule];
    if (from < block_count || to >= block_count)
      continue;
    Id *follower = &layers->loop_follower[from - block_count];
    if (*follower == NO_ID || runs_down(layers, to, *follower))
      *follower = to;
  }
}

// Of two arms that are alike in all else, a much larger one goes straight on, or else a chain of
// else-ifs would be a staircase. Between the others the text decides, so an edit seldom swaps them.
static bool is_better_arm(const Dominators *dominators, Id arm, Id other) {
  enum { MUCH_LARGER = 3 };
  uint32_t size = dominators->subtree_size[arm], other_size = dominators->subtree_size[other];
  return size > MUCH_LARGER * other_size || (other_size <= MUCH_LARGER * size && arm < other);
}

// Straight on is a block of the same loop, then the one that leads furthest down (so that early returns
// stand aside), then the highest.
// `depths` holds, for each block below, the last layer of its loop that it leads to.
static void choose_straight_on(const Flow *flow, Layers *layers, uint32_t *depths, Id block) {
  Id loop = flow->loops.of_block[block], best = NO_ID;
  uint64_t best_merit = 0;
  depths[block] = layers->of_block[block];
  Ids successors = flow->function->blocks.items[block].successors;
  for (uint32_t i = 0; i < successors.count; i++) {
    Id next = successors.items[i];
    if (!runs_down(layers, block, next))
      continue;
    uint32_t depth = loop_holds_block(&flow->loops, loop, next) ? depths[next] : 0;
    uint64_t merit = (uint64_t)depth << 32 | ~layers->of_block[next];
    if (merit > best_merit || (merit == best_merit && is_better_arm(&flow->dominators, next, best))) {
      best = next;
      best_merit = merit;
    }
    depths[block] = MAX(depths[block], depth);
  }
  layers->straight_on[block] = best;

  // Seen from outside, a loop leads as far as what follows it.
  if (loop != NO_ID && flow->loops.list.items[loop].header == block && layers->loop_follower[loop] != NO_ID)
    depths[block] = MAX(depths[block], depths[layers->loop_follower[loop]]);
}

// Each step passes a child of the block in the dominator tree, so all blocks together take linear time.
static Id find_meeting(const Flow *flow, const Layers *layers, Id block) {
  Id next = layers->straight_on[block], loop = flow->loops.of_block[block];
  if (next == NO_ID && loop != NO_ID)
    next = layers->loop_follower[loop];
  while (next != NO_ID && dominates(&flow->dominators, block, next))
    next = layers->meeting[next];
  return next;
}

static bool has_several_edges_down(const Flow *flow, const Layers *layers, Id block) {
  Ids predecessors = flow->function->blocks.items[block].predecessors;
  uint32_t count = 0;
  for (uint32_t i = 0; i < predecessors.count; i++)
    count += runs_down(layers, predecessors.items[i], block);
  return count > 1;
}

Layers find_layers(Arena *arena, const Flow *flow) {
  uint32_t block_count = flow->function->blocks.count;
  Layers layers = {.straight_on = new_ids(arena, block_count),
                   .meeting = new_ids(arena, block_count),
                   .is_join = NEW_ARRAY(arena, bool, block_count)};
  assign_layers(arena, flow, &layers);
  uint32_t *depths = NEW_ARRAY(arena, uint32_t, block_count);
  for (uint32_t i = block_count; i-- > 0;) {
    Id block = layers.blocks.members[i];
    choose_straight_on(flow, &layers, depths, block);
    layers.meeting[block] = find_meeting(flow, &layers, block);
    layers.is_join[block] = has_several_edges_down(flow, &layers, block);
  }
  return layers;
}
