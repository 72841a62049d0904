#include "target/nvidia/architectures.h"

// An SM has four parts, each with its own registers, and a warp lives in one of them.
enum { PARTS = 4, REGISTERS_IN_PART = 16384, REGISTER_STEP = 8, KIB = 1024 };

typedef struct {
  uint32_t most_blocks;
  uint32_t shared_step;    // A block gets a multiple of so many bytes.
  uint32_t reserved_bytes; // Of shared memory, for each block.
  bool section_has_reserved;
} Architecture;

#define DETAILS(...) (&(const Architecture){__VA_ARGS__})

// An SM's shared memory is the most that one block can have, and what is reserved for that block.
const Processor NVIDIA_PROCESSORS[] = {
    {"sm_70", "sm_72", WAVES_OF_32, 64, 96, DETAILS(32, 256)},
    {"sm_75", "", WAVES_OF_32, 32, 64, DETAILS(16, 256)},
    {"sm_80", "", WAVES_OF_32, 64, 163, DETAILS(32, 128, KIB)},
    {"sm_86", "", WAVES_OF_32, 48, 99, DETAILS(16, 128, KIB)},
    {"sm_87", "", WAVES_OF_32, 48, 163, DETAILS(16, 128, KIB)},
    {"sm_88", "", WAVES_OF_32, 48, 99, DETAILS(16, 128, KIB)},
    {"sm_89", "", WAVES_OF_32, 48, 99, DETAILS(24, 128, KIB)},
    {"sm_90", "sm_90a", WAVES_OF_32, 64, 227, DETAILS(32, 128, KIB, true)},
    {"sm_100", "sm_100a sm_100f", WAVES_OF_32, 64, 227, DETAILS(32, 128, KIB, true)},
    {"sm_103", "sm_103a sm_103f", WAVES_OF_32, 64, 227, DETAILS(32, 128, KIB, true)},
    {"sm_110", "sm_110a sm_110f sm_101 sm_101a sm_101f", WAVES_OF_32, 48, 227, DETAILS(24, 128, KIB, true)},
    {"sm_120", "sm_120a sm_120f", WAVES_OF_32, 48, 99, DETAILS(24, 128, KIB, true)},
    {"sm_121", "sm_121a sm_121f", WAVES_OF_32, 48, 99, DETAILS(24, 128, KIB, true)},
    {0},
};

static uint64_t round_up(uint64_t value, uint32_t step) {
  return (value + step - 1) / step * step;
}

uint32_t shared_in_section(const Processor *processor, uint32_t section_bytes) {
  const Architecture *architecture = processor->details;
  return section_bytes - (architecture->section_has_reserved && section_bytes >= KIB ? KIB : 0);
}

static uint32_t warps_for_registers(uint32_t registers) {
  return (uint32_t)(REGISTERS_IN_PART / (round_up(MAX(registers, 1), REGISTER_STEP) * WARP_SIZE)) * PARTS;
}

static uint32_t blocks_for_shared(const Launch *launch) {
  const Architecture *architecture = launch->processor->details;
  uint64_t each = round_up((uint64_t)launch->lds + architecture->reserved_bytes, architecture->shared_step);
  uint32_t all = launch->processor->group_lds_kib * KIB + architecture->reserved_bytes;
  return each ? (uint32_t)(all / each) : architecture->most_blocks;
}

Waves nvidia_find_waves(const Launch *launch, RegisterUse use) {
  const Architecture *architecture = launch->processor->details;
  uint32_t most = launch->processor->most_waves, warps = warps_in_block(launch);
  Waves waves = {0};
  for (WaveLimit limit = 0; limit < LIMIT_COUNT; limit++)
    waves.allowed[limit] = most;
  waves.allowed[LIMIT_VECTOR] = MIN(most, warps_for_registers(use.vector));
  if (!warps)
    return waves;
  waves.allowed[LIMIT_VECTOR] = MIN(most, warps_for_registers(use.vector) / warps * warps);
  waves.allowed[LIMIT_LDS] = MIN(most, blocks_for_shared(launch) * warps);
  waves.allowed[LIMIT_WORKGROUP] = MIN(most / warps, architecture->most_blocks) * warps;
  waves.count =
      MIN(waves.allowed[LIMIT_WORKGROUP], MIN(waves.allowed[LIMIT_VECTOR], waves.allowed[LIMIT_LDS]));
  waves.resident = waves.count;
  return waves;
}

uint32_t nvidia_registers_for_waves(const Launch *launch, uint32_t warps) {
  uint64_t in_blocks = round_up(MAX(warps, 1), MAX(warps_in_block(launch), 1));
  uint32_t registers = (uint32_t)(REGISTERS_IN_PART / WARP_SIZE / (round_up(in_blocks, PARTS) / PARTS));
  return MIN(registers / REGISTER_STEP * REGISTER_STEP, MOST_NVIDIA_REGISTERS);
}

uint32_t nvidia_most_threads(const Launch *launch, uint32_t registers) {
  (void)launch;
  return MIN(warps_for_registers(registers) * WARP_SIZE, LARGEST_WORKGROUP);
}
