// Sets of AMDGPU's 32-bit registers.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_UNITS_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_UNITS_H

#include "read/assembly/amdgpu/syntax.h"

typedef struct {
  uint64_t words[UNIT_COUNT / 64];
} UnitSet;

static inline bool has_unit(const UnitSet *set, uint32_t unit) {
  return set->words[unit / 64] >> unit % 64 & 1;
}

static inline void set_unit(UnitSet *set, uint32_t unit, bool member) {
  set->words[unit / 64] = (set->words[unit / 64] & ~((uint64_t)1 << unit % 64)) | (uint64_t)member
                                                                                      << unit % 64;
}

#endif
