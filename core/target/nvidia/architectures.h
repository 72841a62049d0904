// NVIDIA's architectures, and how many blocks an SM of each can hold. The rules give the figures of CUDA's
// occupancy calculator.
#ifndef NEXTUSE_TARGET_NVIDIA_ARCHITECTURES_H
#define NEXTUSE_TARGET_NVIDIA_ARCHITECTURES_H

#include "target/gpu.h"

enum { WARP_SIZE = 32, MOST_NVIDIA_REGISTERS = 255 };

extern const Processor NVIDIA_PROCESSORS[];

// Takes off what the driver reserves, where the section's size includes it.
uint32_t shared_in_section(const Processor *processor, uint32_t section_bytes);

static inline uint32_t warps_in_block(const Launch *launch) {
  return (launch->most_threads + WARP_SIZE - 1) / WARP_SIZE;
}

// As `Gpu` has them.
Waves nvidia_find_waves(const Launch *launch, RegisterUse use);
uint32_t nvidia_registers_for_waves(const Launch *launch, uint32_t warps);
uint32_t nvidia_most_threads(const Launch *launch, uint32_t registers);

#endif
