// How many registers the allocator is likely to use, where the calling convention leaves gaps among them.
#ifndef NEXTUSE_TARGET_AMDGPU_EXPECTED_USE_H
#define NEXTUSE_TARGET_AMDGPU_EXPECTED_USE_H

#include "target/gpu.h"

RegisterUse amdgpu_expect_use(const Launch *launch, const CallTree *code, RegisterLimit limit);

// With -stop-after, LLVM does not learn which registers a callee leaves alone, and so puts the values
// that outlive a call higher than a full compile does. Whether that decides this function's count.
bool overlooks_callees(const CallTree *code);
// The VGPRs that a caller takes for its calls, when its callees take so many.
uint32_t vgprs_for_calls(const CallTree *code, uint32_t callee_vgprs);

#endif
