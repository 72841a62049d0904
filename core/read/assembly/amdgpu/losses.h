// Signs that lines of a function were lost, though each line that is left can be read. A spill may have been
// among them, so such a function is not whole.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_LOSSES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_LOSSES_H

#include "read/assembly/amdgpu/code.h"

// Spills must have been marked.
void find_losses(Code *code);

#endif
