// A set of pairs of a register and a loop, such as "is read in".
#ifndef NEXTUSE_ANALYSIS_LOOP_MARKS_H
#define NEXTUSE_ANALYSIS_LOOP_MARKS_H

#include "flow/loops.h"
#include "flow/rows.h"

// All zeros is empty. Sort it with sort_keys before asking it.
typedef ARRAY(uint64_t) LoopMarks;

// Does nothing for NO_ID, which is outside all loops.
void mark_loop(Arena *arena, LoopMarks *marks, Id reg, Id loop);
// The innermost loop that holds the edge on which a PHI reads.
Id edge_read_loop(const Loops *loops, const Rows *rows, const EdgeRead *read);
// Whether the register has a mark in this loop or in one inside it.
bool loop_has_mark(const Loops *loops, const LoopMarks *marks, Id reg, Id loop);

#endif
