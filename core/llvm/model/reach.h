// Whether a path of at least one edge leads from one block to another.
#ifndef NEXTUSE_LLVM_MODEL_REACH_H
#define NEXTUSE_LLVM_MODEL_REACH_H

#include "llvm/model/answers.h"
#include "llvm/model/graph.h"

typedef struct {
  Arena *arena;
  const LlvmGraph *graph;
  Id *component_of; // Strongly connected components in topological order; NO_ID when unreachable.
  Groups components;
  Answers *reached_by; // For each component.
  // The blocks that the latest flood reached are those marked with its number.
  uint32_t flood, *flooded;
  Id flooded_from; // When it followed every edge; else NO_ID.
  IdArray stack;
} Reach;

Reach *reach_new(Arena *arena, const LlvmGraph *graph);
bool search_reach(Reach *reach, Id from, Id to);

// For a block and itself, LLVM asks instead whether it is in a natural loop.
static inline bool reaches(Reach *reach, Id from, Id to) {
  if (from == to)
    return reach->graph->loops->of_block[from] != NO_ID;
  Id source = reach->component_of[from], target = reach->component_of[to];
  if (source != NO_ID && (target == NO_ID || source >= target))
    return source == target;
  return dominates(&reach->graph->flow->dominators, from, to) || search_reach(reach, from, to);
}

// What `reaches_forward` is meant to say: whether a path without back edges leads to any of `targets`.
bool truly_reaches_forward(Reach *reach, Id from, Ids targets);

#endif
