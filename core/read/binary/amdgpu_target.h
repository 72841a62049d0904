// The target of an AMDGPU code object, as its ELF header gives it.
#ifndef NEXTUSE_READ_BINARY_AMDGPU_TARGET_H
#define NEXTUSE_READ_BINARY_AMDGPU_TARGET_H

#include "read/binary/elf.h"

// Such as "amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-". A processor that is newer than we are has only its
// number there, and is called "gfx-unknown".
Text amdgpu_target_in_header(Arena *arena, const Elf *elf);

#endif
