// LLVM's test of whether a block can be reached without a back edge, with its defect. It keeps
// its answers, and some that it keeps are wrong, so each depends on the questions asked before.
// An answer never changes once given: asking the same questions again is harmless.
#ifndef NEXTUSE_LLVM_MODEL_FORWARD_H
#define NEXTUSE_LLVM_MODEL_FORWARD_H

#include "llvm/model/answers.h"
#include "llvm/model/graph.h"

// Blocks are known here by their position in an order in which forward edges go forwards.
typedef struct {
  Answers answers; // Indexed by `last - position`.
  uint32_t last;   // No block after this position can reach the target.
} ForwardTable;

typedef struct {
  Arena *arena;
  uint32_t *position;   // For each block.
  ForwardTable *tables; // For each block, as a target.
  const LlvmGraph *graph;
  Groups successors; // By position, without back edges.
  uint32_t search, *seen_in_search;
  Id *stack;
} Forward;

Forward forward_new(Arena *arena, const LlvmGraph *graph);
bool search_forward(Forward *forward, Id from, Id to);

// The questions from one block. Asking them is the innermost step of the models, so what they
// share is kept at hand.
typedef struct {
  Forward *forward;
  const ForwardTable *tables;
  Id from;
  uint32_t position;
} ForwardFrom;

static inline ForwardFrom forward_from(Forward *forward, Id from) {
  return (ForwardFrom){forward, forward->tables, from, forward->position[from]};
}

// `to` is another block.
static inline bool leads_to(ForwardFrom source, Id to) {
  const ForwardTable *table = &source.tables[to];
  if (source.position > table->last)
    return false;
  Answer answer = answer_at(&table->answers, table->last - source.position);
  return answer == ANSWER_YES ||
         (answer == ANSWER_UNKNOWN && search_forward(source.forward, source.from, to));
}

static inline bool reaches_forward(Forward *forward, Id from, Id to) {
  return leads_to(forward_from(forward, from), to);
}

#endif
