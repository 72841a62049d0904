#include "llvm/model/laps.h"

static Ids exiting_blocks(const LlvmGraph *graph, Id loop) {
  const IdArray *exiting = &graph->loop_parts[loop].exiting;
  return (Ids){exiting->items, exiting->count};
}

static bool leaves_loop(const LlvmGraph *graph, Id block, Id loop) {
  Ids successors = graph->function->blocks.items[block].successors;
  for (uint32_t i = 0; i < successors.count; i++)
    if (!loop_holds_block(graph->loops, loop, successors.items[i]))
      return true;
  return false;
}

// From the header by way of the block to the nearest exit.
static Lap innermost_lap(Gaps *gaps, Id block, Id loop) {
  const LlvmGraph *graph = gaps->graph;
  Id header = graph->loops->list.items[loop].header;
  Lap result = {graph->size[header], block};
  if (graph->loops->list.items[loop].block_count == 1)
    return result;
  if (block != header)
    result.cost = wrapping_add(result.cost, gap_from_header(gaps, loop, block, GAP_WEIGHTED));
  if (!leaves_loop(graph, block, loop)) {
    int64_t gap;
    result.exiting = nearest_block(gaps, block, exiting_blocks(graph, loop), GAP_WEIGHTED, &gap);
    if (result.exiting == NO_ID)
      return result;
    result.cost = wrapping_add(result.cost, gap);
  }
  if (block != header && block != result.exiting)
    result.cost = wrapping_add(result.cost, graph->size[block]);
  if (result.exiting != header)
    result.cost = wrapping_add(result.cost, graph->size[result.exiting]);
  return result;
}

static Lap parent_lap(Gaps *gaps, Lap inner, Id inner_loop) {
  const LlvmGraph *graph = gaps->graph;
  if (inner.exiting == NO_ID)
    return inner;
  const Loop *loop = &graph->loops->list.items[inner_loop];
  Id header = graph->loops->list.items[loop->parent].header;
  int64_t way_in = gap_from_header(gaps, loop->parent, loop->header, GAP_WEIGHTED), way_out;
  Id exiting =
      nearest_block(gaps, inner.exiting, exiting_blocks(graph, loop->parent), GAP_WEIGHTED, &way_out);
  if (exiting == NO_ID)
    return (Lap){LLVM_INF, NO_ID};
  int64_t ends = (int64_t)graph->size[header] + graph->size[exiting];
  return (Lap){wrapping_add(wrapping_add(ends, weigh(inner.cost, 1)), wrapping_add(way_in, way_out)),
               exiting};
}

Lap lap(Laps *laps, Id block, Id outer) {
  Gaps *gaps = laps->gaps;
  const Loops *loops = gaps->graph->loops;
  if (laps->block != block) {
    laps->block = block;
    laps->outermost_done = loops->of_block[block];
    laps->unweighted.count = 0;
    PUSH(gaps->arena, laps->unweighted, innermost_lap(gaps, block, laps->outermost_done));
  }
  uint32_t level = block_loop_depth(loops, block) - loop_depth(loops, outer);
  while (laps->unweighted.count <= level) {
    Lap next = parent_lap(gaps, LAST(laps->unweighted), laps->outermost_done);
    PUSH(gaps->arena, laps->unweighted, next);
    laps->outermost_done = loops->list.items[laps->outermost_done].parent;
  }
  return (Lap){weigh(laps->unweighted.items[level].cost, 1), laps->unweighted.items[level].exiting};
}

Lap leave(Laps *laps, Id block, Id outer, Id around) {
  const LlvmGraph *graph = laps->gaps->graph;
  const Loop *loop = &graph->loops->list.items[outer];
  if (loop->block_count > 1)
    return lap(laps, block, outer);
  uint32_t depth = block_loop_depth(graph->loops, block) - loop_depth(graph->loops, around);
  return (Lap){weigh(graph->size[block], depth), loop->header};
}
