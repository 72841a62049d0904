#ifndef NEXTUSE_TARGET_AMDGPU_GPU_H
#define NEXTUSE_TARGET_AMDGPU_GPU_H

#include "target/gpu.h"

extern const Gpu AMDGPU_GPU;

#endif
