// An entry of LLVM's models as the sum of its parts.
#ifndef NEXTUSE_DISTANCE_LLVM_EXPLAIN_H
#define NEXTUSE_DISTANCE_LLVM_EXPLAIN_H

#include "distance/llvm/sweep.h"

// Adds the parts and the path of an entry of the sweep's current row.
void explain_entry(Sweep *sweep, const Entry *entry, Explanation *explanation);

#endif
