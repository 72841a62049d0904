// A function's blocks and edges. Its subroutines, such as the slow path of a division, lie after its own code
// and share its registers, so they are blocks of the same function. A call of one ends its block, and leads
// both there and to the next instruction. A return leads nowhere, since edges back to every call would make
// loops that never run.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_CONTROL_H
#define NEXTUSE_READ_ASSEMBLY_SASS_CONTROL_H

#include "read/assembly/sass/code.h"

// Also sets each statement's `routine`, and INSTRUCTION_CALL for the calls that leave the function.
void find_sass_blocks(SassCode *code);

#endif
