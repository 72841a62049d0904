// What MIR, assembly, metadata, remarks and a build's own settings state about an AMDGPU function.
#ifndef NEXTUSE_TARGET_AMDGPU_STATED_H
#define NEXTUSE_TARGET_AMDGPU_STATED_H

#include "target/gpu.h"

// All but the registers that it uses, which counts.h settles with the code.
void amdgpu_read_stated(Arena *arena, const Properties *properties, CodeStage stage, Stated *stated);

#endif
