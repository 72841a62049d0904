// Neither the descriptor nor the metadata says that a kernel has an `extern __shared__` array. Its code does:
// that array starts where the LDS that the compiler counted ends.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_LAUNCH_LDS_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_LAUNCH_LDS_H

#include "ir/function.h"

// Whether it addresses LDS beyond the size that it states; without a size, whether it addresses any.
bool reaches_past_own_lds(Arena *scratch, const Function *function);

#endif
