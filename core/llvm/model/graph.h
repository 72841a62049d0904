// A function as LLVM's models measure it: instruction ids, block sizes and the parts of loops.
#ifndef NEXTUSE_LLVM_MODEL_GRAPH_H
#define NEXTUSE_LLVM_MODEL_GRAPH_H

#include "flow/flow.h"
#include "llvm/model/numbers.h"

typedef struct {
  bool count_phis;
  bool forward_only;
  bool precise;
  bool preheader;
  bool reuse; // Of one row's entries in the next. It changes results, so it is part of the model.
} LlvmSwitches;

typedef struct {
  IdArray exiting; // In reverse post-order.
  Id preheader;    // Or NO_ID.
  Id outermost;    // The loop of depth 1 that is or holds it.
} LoopParts;

typedef struct {
  const Flow *flow;
  const Function *function;
  const Loops *loops;
  LlvmSwitches switches;
  uint32_t *id;   // For each instruction, how many before it in its block count.
  uint32_t *size; // For each block, how many of its instructions count.
  Order order;    // The search that decides which edges are back edges.
  LoopParts *loop_parts;
} LlvmGraph;

LlvmGraph llvm_graph(Arena *arena, const Flow *flow, LlvmSwitches switches);

static inline Id block_end(const Block *block) {
  return block->first_instruction + block->instruction_count;
}

static inline Id instruction_block(const LlvmGraph *graph, Id instruction) {
  return graph->function->instructions.items[instruction].block;
}

static inline uint32_t head_length(const LlvmGraph *graph, Id instruction) {
  return graph->id[instruction] + 1;
}

static inline uint32_t tail_length(const LlvmGraph *graph, Id instruction) {
  const Block *block = &graph->function->blocks.items[instruction_block(graph, instruction)];
  return graph->id[block_end(block) - 1] - graph->id[instruction];
}

// The header, if the block ends in a bundle; NO_ID for an empty block.
Id last_instruction(const LlvmGraph *graph, Id block);
// The loop directly inside `outer` that is or holds `inner`; NO_ID when they are the same.
Id child_loop(const Loops *loops, Id outer, Id inner);

#endif
