// Which instruction really made the value in a register, through copies, PHIs and joins, and what part that
// value plays in a loop. Where paths bring different values it picks one to stand for them, so this explains
// a kernel and proves nothing.
#ifndef NEXTUSE_ANALYSIS_ORIGINS_ORIGINS_H
#define NEXTUSE_ANALYSIS_ORIGINS_ORIGINS_H

#include "flow/flow.h"

typedef struct {
  Lanes unread; // Lanes that a load wrote and that nothing but copies has read since, on any path.
  Id maker;     // An instruction that is no copy, or NO_ID for a value from outside the function.
  // An accumulator changes registers on its way through a loop. This is the maker of the value that came
  // round the loop and that this one has replaced, step by step; or NO_ID.
  Id replaces;
} Origin;

// What is known of an instruction as a maker.
typedef struct {
  Id first_user;   // An instruction, or NO_ID.
  Id updater;      // For a constant that an accumulator starts as, the maker that updates it; else NO_ID.
  bool goes_round; // Its result is live from one turn of its loop to the next.
  bool recurs;     // And comes back to it, to be replaced.
} MakerFacts;

typedef struct Origins Origins;

Origins *find_origins(Arena *arena, const Flow *flow);
const MakerFacts *maker_facts(const Origins *origins, Id instruction);
// Moves to just before or just after the row. Rows in rising order cost only the rows passed.
void origins_seek(Origins *origins, Id row, bool after);
// Of a register that is live there.
Origin held_origin(const Origins *origins, Id reg);

#endif
