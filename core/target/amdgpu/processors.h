// Every AMDGPU processor that LLVM 23 knows, and gfx940 and gfx941 of earlier versions.
#ifndef NEXTUSE_TARGET_AMDGPU_PROCESSORS_H
#define NEXTUSE_TARGET_AMDGPU_PROCESSORS_H

#include "target/processor.h"

extern const Processor AMDGPU_PROCESSORS[];

#endif
