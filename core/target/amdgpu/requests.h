// What a kernel's author asks of the compiler: how to ask otherwise, and how to tell what was asked from
// compiled code, which does not show it. `Gpu` describes each.
#ifndef NEXTUSE_TARGET_AMDGPU_REQUESTS_H
#define NEXTUSE_TARGET_AMDGPU_REQUESTS_H

#include "target/gpu.h"

Change amdgpu_ask_for_waves(Launch *launch, uint32_t waves);
Change amdgpu_loosen(Launch *launch, const Lever *cause);
void amdgpu_infer_launch(const Stated *stated, RegisterUse use, bool spills, Launch *launch);

#endif
