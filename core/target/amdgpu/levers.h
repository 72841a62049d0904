// What the author of an AMDGPU kernel can set, in each language's words.
#ifndef NEXTUSE_TARGET_AMDGPU_LEVERS_H
#define NEXTUSE_TARGET_AMDGPU_LEVERS_H

#include "target/gpu.h"

extern const Lever WORKGROUP_LEVER, WAVES_PER_EU_LEVER, DYNAMIC_VGPRS_LEVER, NUM_VGPR_LEVER, AGPR_ALLOC_LEVER,
    AMDGPU_LDS_LEVER;
// As a cause only: the largest workgroup, which is what a kernel gets whose author said nothing.
extern const Lever DEFAULT_WORKGROUP_LEVER;
extern const OwnTry AMDGPU_TRIES[];

#endif
