#include "flow/loops.h"

// While they are being found, loops are known by their headers. Each array has an item per block.
typedef struct {
  Arena *arena;
  const Function *function;
  const Order *order;
  Id *header_of;        // The header of the block's innermost loop.
  Id *enclosing_header; // For a header, that of the loop around its own.
  Id *merged_into;      // A union-find forest that leads to the outermost header found so far.
  IdArray pending;
} Finder;

static Id outermost_so_far(Finder *finder, Id block) {
  Id root = block;
  while (finder->merged_into[root] != NO_ID)
    root = finder->merged_into[root];
  while (block != root) {
    Id next = finder->merged_into[block];
    finder->merged_into[block] = root;
    block = next;
  }
  return root;
}

// Walks back from the latches in `pending`, stepping over an inner loop by way of its header.
static void collect_loop(Finder *finder, Id header) {
  finder->header_of[header] = header;
  while (finder->pending.count) {
    Id block = outermost_so_far(finder, POP(finder->pending));
    if (block == header)
      continue;
    finder->merged_into[block] = header;
    if (finder->header_of[block] == block)
      finder->enclosing_header[block] = header;
    else
      finder->header_of[block] = header;
    Ids predecessors = finder->function->blocks.items[block].predecessors;
    for (uint32_t i = 0; i < predecessors.count; i++)
      if (is_reachable(finder->order, predecessors.items[i]))
        PUSH(finder->arena, finder->pending, predecessors.items[i]);
  }
}

static Id shortcut_of(const Loops *loops, Id loop) {
  return loop == NO_ID ? NO_ID : loops->list.items[loop].shortcut;
}

// Two shortcuts of equal length join into one, as in Myers's random-access stack.
static Id shortcut_below(const Loops *loops, Id parent) {
  Id once = shortcut_of(loops, parent), twice = shortcut_of(loops, once);
  bool joins = loop_depth(loops, parent) + loop_depth(loops, twice) == 2 * loop_depth(loops, once);
  return joins ? twice : parent;
}

// Gives each loop an id before those of the loops inside it. Outer headers come first in
// reverse post-order.
static void number_loops(Arena *arena, const Finder *finder, Loops *loops) {
  Ids blocks = finder->order->reverse_postorder;
  uint32_t block_count = finder->function->blocks.count, loop_count = 0;
  uint32_t *nest_size = NEW_ARRAY(finder->arena, uint32_t, block_count);
  for (uint32_t i = blocks.count; i-- > 0;) {
    Id header = blocks.items[i], enclosing = finder->enclosing_header[header];
    if (finder->header_of[header] != header)
      continue;
    loop_count++;
    nest_size[header]++;
    if (enclosing != NO_ID)
      nest_size[enclosing] += nest_size[header];
  }

  Loop *list = loops->list.items = NEW_ARRAY(arena, Loop, loop_count);
  loops->list.count = loops->list.capacity = loop_count;
  Id next_outermost = 0;
  for (uint32_t i = 0; i < blocks.count; i++) {
    Id block = blocks.items[i], header = finder->header_of[block];
    if (header == block) {
      Id enclosing = finder->enclosing_header[header];
      Id parent = enclosing == NO_ID ? NO_ID : loops->of_block[enclosing];
      // A parent's `end` moves up as its children take their ids.
      Id *next = parent == NO_ID ? &next_outermost : &list[parent].end;
      loops->of_block[header] = *next;
      list[*next] =
          (Loop){header, parent, *next + 1, shortcut_below(loops, parent), loop_depth(loops, parent) + 1, 0};
      *next += nest_size[header];
    }
    if (header != NO_ID) {
      loops->of_block[block] = loops->of_block[header];
      list[loops->of_block[block]].block_count++;
    }
  }
  for (Id loop = loop_count; loop-- > 0;)
    if (list[loop].parent != NO_ID)
      list[list[loop].parent].block_count += list[loop].block_count;
}

Loops find_loops(Arena *arena, const Function *function, const Order *order, const Dominators *dominators) {
  uint32_t block_count = function->blocks.count;
  Loops loops = {.of_block = new_ids(arena, block_count), .irreducible_block = NO_ID};
  Arena *scratch = arena_new(arena);
  Finder finder = {.arena = scratch,
                   .function = function,
                   .order = order,
                   .header_of = new_ids(scratch, block_count),
                   .enclosing_header = new_ids(scratch, block_count),
                   .merged_into = new_ids(scratch, block_count)};

  for (uint32_t rank = order->reverse_postorder.count; rank-- > 0;) {
    Id block = order->reverse_postorder.items[rank];
    Ids predecessors = function->blocks.items[block].predecessors;
    for (uint32_t i = 0; i < predecessors.count; i++) {
      if (dominates(dominators, block, predecessors.items[i]))
        PUSH(scratch, finder.pending, predecessors.items[i]);
      else if (is_back_edge(order, predecessors.items[i], block))
        loops.irreducible_block = block;
    }
    if (finder.pending.count)
      collect_loop(&finder, block);
  }
  number_loops(arena, &finder, &loops);
  arena_free(scratch);
  return loops;
}

Id common_loop(const Loops *loops, Id a, Id b) {
  while (!loop_holds(loops, a, b)) {
    const Loop *loop = &loops->list.items[a];
    a = loop_holds(loops, loop->shortcut, b) ? loop->parent : loop->shortcut;
  }
  return a;
}

Id enclosing_loop(const Loops *loops, Id inner, uint32_t depth) {
  while (loop_depth(loops, inner) > depth) {
    const Loop *loop = &loops->list.items[inner];
    inner = loop_depth(loops, loop->shortcut) < depth ? loop->parent : loop->shortcut;
  }
  return inner;
}

uint32_t loops_left(const Loops *loops, Id from, Id to) {
  Id loop = loops->of_block[from];
  return loop_depth(loops, loop) - loop_depth(loops, common_loop(loops, loop, loops->of_block[to]));
}
