// Cuts the statements into blocks, and joins these by their branches.
#ifndef NEXTUSE_READ_ASSEMBLY_BLOCKS_H
#define NEXTUSE_READ_ASSEMBLY_BLOCKS_H

#include "read/assembly/code.h"

// Made-up names go in `lasting`. Padding that nothing reaches is left in no block.
void find_blocks(Code *code, Arena *lasting);

#endif
