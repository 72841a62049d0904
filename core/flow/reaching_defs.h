// Which def made the value that a register holds at a row. Only a def that reaches the row can have.
#ifndef NEXTUSE_FLOW_REACHING_DEFS_H
#define NEXTUSE_FLOW_REACHING_DEFS_H

#include "flow/dominators.h"
#include "flow/liveness.h"

// It searches when asked, and remembers each register's last answer.
typedef struct ReachingDefs ReachingDefs;

ReachingDefs *reaching_defs_new(Arena *arena, const Function *function, const Rows *rows,
                                const Liveness *liveness, const Dominators *dominators);

// The def's row, or NO_ID when the value comes from outside the function. Of several that reach
// the row it is the closest one that dominates it, or else the closest in the text.
Id reaching_def(ReachingDefs *search, Id row, Id reg);

#endif
