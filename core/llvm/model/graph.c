#include "llvm/model/graph.h"

static void number_instructions(LlvmGraph *graph) {
  const Function *function = graph->function;
  for (Id id = 0; id < function->instructions.count; id++) {
    const Instruction *instruction = &function->instructions.items[id];
    graph->id[id] = graph->size[instruction->block];
    graph->size[instruction->block] += graph->switches.count_phis || !instruction->phi;
  }
}

static void find_exiting_blocks(Arena *arena, LlvmGraph *graph) {
  const Loops *loops = graph->loops;
  Ids blocks = graph->flow->order.reverse_postorder;
  for (uint32_t rank = 0; rank < blocks.count; rank++) {
    Id block = blocks.items[rank], loop = loops->of_block[block];
    Ids successors = graph->function->blocks.items[block].successors;
    for (uint32_t i = 0; i < successors.count; i++)
      for (; !loop_holds_block(loops, loop, successors.items[i]); loop = loops->list.items[loop].parent)
        PUSH(arena, graph->loop_parts[loop].exiting, block);
  }
}

static Id find_preheader(const LlvmGraph *graph, Id loop) {
  const Block *blocks = graph->function->blocks.items;
  Ids predecessors = blocks[graph->loops->list.items[loop].header].predecessors;
  Id outside = NO_ID;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    if (loop_holds_block(graph->loops, loop, predecessors.items[i]))
      continue;
    if (outside != NO_ID)
      return NO_ID;
    outside = predecessors.items[i];
  }
  return outside != NO_ID && blocks[outside].successors.count == 1 ? outside : NO_ID;
}

LlvmGraph llvm_graph(Arena *arena, const Flow *flow, LlvmSwitches switches) {
  const Function *function = flow->function;
  LlvmGraph graph = {.flow = flow,
                     .function = function,
                     .loops = &flow->loops,
                     .switches = switches,
                     .id = NEW_ARRAY(arena, uint32_t, function->instructions.count),
                     .size = NEW_ARRAY(arena, uint32_t, function->blocks.count),
                     .order = order_blocks(arena, function, LAST_SUCCESSOR_FIRST),
                     .loop_parts = NEW_ARRAY(arena, LoopParts, flow->loops.list.count)};
  number_instructions(&graph);
  find_exiting_blocks(arena, &graph);
  for (Id loop = 0; loop < flow->loops.list.count; loop++) {
    Id parent = flow->loops.list.items[loop].parent;
    graph.loop_parts[loop].preheader = find_preheader(&graph, loop);
    graph.loop_parts[loop].outermost = parent == NO_ID ? loop : graph.loop_parts[parent].outermost;
  }
  return graph;
}

Id last_instruction(const LlvmGraph *graph, Id block_id) {
  const Block *block = &graph->function->blocks.items[block_id];
  if (block->instruction_count == 0)
    return NO_ID;
  Id last = block_end(block) - 1;
  while (last > block->first_instruction && graph->function->instructions.items[last].bundled)
    last--;
  return last;
}

Id child_loop(const Loops *loops, Id outer, Id inner) {
  return inner == outer ? NO_ID : enclosing_loop(loops, inner, loop_depth(loops, outer) + 1);
}
