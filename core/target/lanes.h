// Lanes: the 16-bit parts of an AMDGPU register, as LLVM masks them. `sub0` is 0b11 and `sub1`
// 0b1100; `hi16` is the lower bit of its pair. On other targets a register is the one lane 0b1.
#ifndef NEXTUSE_TARGET_LANES_H
#define NEXTUSE_TARGET_LANES_H

#include "support/buffer.h"

typedef uint64_t Lanes;
enum { MOST_LANES = 64 };

static inline Lanes first_lanes(uint32_t count) {
  return count >= MOST_LANES ? ~(Lanes)0 : ((Lanes)1 << count) - 1;
}

// How many 32-bit registers hold at least one of the lanes.
static inline uint32_t lanes_dwords(Lanes lanes) {
  return (uint32_t)__builtin_popcountll((lanes | lanes >> 1) & 0x5555555555555555U);
}

// Writes the lanes as subregister names: "sub1", "sub0_sub1", "sub0_lo16+sub2".
void put_lanes(Buffer *out, Lanes lanes, Lanes whole_register);

#endif
