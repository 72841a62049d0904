// Signs that lines were lost from what LLVM printed. A test that is written by hand may lack anything, so
// it is not held to them.
#ifndef NEXTUSE_READ_MIR_LOSSES_H
#define NEXTUSE_READ_MIR_LOSSES_H

#include "read/mir/reader.h"

// Instructions must be complete.
void find_mir_losses(Reader *reader);

#endif
