// Natural loops, one for each header.
#ifndef NEXTUSE_FLOW_LOOPS_H
#define NEXTUSE_FLOW_LOOPS_H

#include "flow/dominators.h"

typedef struct {
  Id header;
  Id parent;            // NO_ID for an outermost loop.
  Id end;               // The loops inside this one have the ids after its own and before `end`.
  Id shortcut;          // An enclosing loop, or NO_ID, so spaced that any climb takes a logarithm of steps.
  uint32_t depth;       // 1 for an outermost loop.
  uint32_t block_count; // With those of inner loops.
} Loop;

typedef struct {
  ARRAY(Loop) list;     // Each before the loops inside it.
  Id *of_block;         // The innermost loop of each block, or NO_ID.
  Id irreducible_block; // An entry of some cycle that has several entries, or NO_ID.
} Loops;

Loops find_loops(Arena *arena, const Function *function, const Order *order, const Dominators *dominators);

// NO_ID stands for the function outside all loops: it has depth 0, and holds every loop.
static inline uint32_t loop_depth(const Loops *loops, Id loop) {
  return loop == NO_ID ? 0 : loops->list.items[loop].depth;
}

static inline uint32_t block_loop_depth(const Loops *loops, Id block) {
  return loop_depth(loops, loops->of_block[block]);
}

// Whether `inner` is `outer` or lies inside it.
static inline bool loop_holds(const Loops *loops, Id outer, Id inner) {
  return outer == NO_ID || (outer <= inner && inner < loops->list.items[outer].end);
}

static inline bool loop_holds_block(const Loops *loops, Id loop, Id block) {
  return loop_holds(loops, loop, loops->of_block[block]);
}

// The innermost loop that holds both.
Id common_loop(const Loops *loops, Id a, Id b);
// The loop of that depth which holds `inner`, or `inner` itself if it is no deeper.
Id enclosing_loop(const Loops *loops, Id inner, uint32_t depth);
// How many loops hold the block `from` and not the block `to`.
uint32_t loops_left(const Loops *loops, Id from, Id to);

#endif
