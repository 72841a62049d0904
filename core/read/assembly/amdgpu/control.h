// Puts AMDGPU's branches in the terms of read/assembly/blocks.h, and so finds the blocks.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_CONTROL_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_CONTROL_H

#include "read/assembly/amdgpu/code.h"

// Made-up names go in `lasting`. An s_setpc that stays inside the function becomes a branch.
void cut_into_blocks(Code *code, Arena *lasting);

#endif
