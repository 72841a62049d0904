// An entry of LLVM's models as the sum of its parts.
#ifndef NEXTUSE_LLVM_MODEL_EXPLAIN_H
#define NEXTUSE_LLVM_MODEL_EXPLAIN_H

#include "llvm/model/sweep.h"

// Adds the parts and the path of an entry of the sweep's current row.
void explain_entry(Sweep *sweep, const Entry *entry, Explanation *explanation);

#endif
