// Turns mentions of blocks into edges, and infers those that the text leaves out as LLVM does.
#ifndef NEXTUSE_READ_MIR_EDGES_H
#define NEXTUSE_READ_MIR_EDGES_H

#include "read/mir/reader.h"

void connect_blocks(Reader *reader);

#endif
