// How many registers the allocator may use, and how many waves a SIMD can hold. The rules give the figures
// that LLVM gives; docs/verdict.md has them in words. Those named amdgpu_* are as `Gpu` describes them.
#ifndef NEXTUSE_TARGET_AMDGPU_OCCUPANCY_H
#define NEXTUSE_TARGET_AMDGPU_OCCUPANCY_H

#include "target/amdgpu/processors.h"

RegisterLimit amdgpu_find_limit(const Launch *launch);
Waves amdgpu_find_waves(const Launch *launch, RegisterUse use);
uint32_t amdgpu_registers_for_waves(const Launch *launch, uint32_t waves);
uint32_t amdgpu_most_threads(const Launch *launch, uint32_t registers);
uint32_t amdgpu_count_vector(const Launch *launch, const uint32_t registers[BANK_REG]);
uint32_t amdgpu_room_in_share(const Launch *launch, uint32_t share, const uint32_t registers[BANK_REG]);
void amdgpu_divide_share(const Launch *launch, uint32_t share, uint32_t registers[BANK_REG]);

// The one figure that decides the waves, from the highest VGPR and AGPR in use, each plus one.
uint32_t counted_vgprs(const Launch *launch, uint32_t vgprs, uint32_t agprs);
uint32_t waves_for_vgprs(const Launch *launch, uint32_t vgprs);
// How many whole workgroups fit where each SIMD has room for so many waves.
uint32_t whole_workgroups(const Launch *launch, uint32_t waves);
// Whether LLVM heeds amdgpu-waves-per-eu. It ignores one that the workgroup or LDS rules out.
bool heeds_waves_per_eu(const Launch *launch);

#endif
