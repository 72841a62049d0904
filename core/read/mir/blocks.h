// Starts blocks, at their labels or where a fragment has none.
#ifndef NEXTUSE_READ_MIR_BLOCKS_H
#define NEXTUSE_READ_MIR_BLOCKS_H

#include "read/mir/code_state.h"

void read_label(Code *code, const Statement *label, Position position);
// The block that the line belongs to. A fragment may start in the middle of one.
Id current_block(Code *code, const char *at);
// Reports a bundle that is still open.
void close_bundle(Code *code);

#endif
