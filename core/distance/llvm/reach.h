// Whether a path of at least one edge leads from one block to another.
#ifndef NEXTUSE_DISTANCE_LLVM_REACH_H
#define NEXTUSE_DISTANCE_LLVM_REACH_H

#include "distance/llvm/graph.h"

typedef struct Reach Reach;

Reach *reach_new(Arena *arena, const LlvmGraph *graph);
// For a block and itself, LLVM asks instead whether it is in a natural loop.
bool reaches(Reach *reach, Id from, Id to);
// What `reaches_forward` is meant to say: whether a path without back edges leads to any of `targets`.
bool truly_reaches_forward(Reach *reach, Id from, Ids targets);

#endif
