// From clean lines to a function, stage by stage.
#ifndef NEXTUSE_READ_MIR_READ_MIR_H
#define NEXTUSE_READ_MIR_READ_MIR_H

#include "read/mir/body.h"

// Gives NULL after diagnosing an error.
Function *read_mir(Arena *arena, const MirBody *body, ReadOptions options, Diagnostics *diagnostics);

#endif
