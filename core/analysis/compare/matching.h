// Which register and block of one function is which of another.
#ifndef NEXTUSE_ANALYSIS_COMPARE_MATCHING_H
#define NEXTUSE_ANALYSIS_COMPARE_MATCHING_H

#include "flow/flow.h"

typedef enum { BEFORE, AFTER, SIDE_COUNT } Side;

// For each register and block of a side, its counterpart on the other, or NO_ID.
typedef struct {
  Id *registers[SIDE_COUNT];
  Id *blocks[SIDE_COUNT];
  bool names_kept;
} Matching;

// `one_run` says that both were printed by one run of the compiler, which never reuses a number.
Matching match_functions(Arena *arena, const Flow *const flows[SIDE_COUNT], bool one_run);

#endif
