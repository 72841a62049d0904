// Lanes: the parts of a register that can be live one without the other, as a bit mask.
#ifndef NEXTUSE_TARGET_LANES_H
#define NEXTUSE_TARGET_LANES_H

#include "support/buffer.h"

typedef uint64_t Lanes;
enum { MOST_LANES = 64 };

typedef enum {
  // 16 bits each, as LLVM masks AMDGPU's: `sub0` is 0b11, `sub1` 0b1100, and `hi16` the lower bit of its
  // pair.
  LANES_ARE_HALVES,
  // The bytes of one register, from the lowest. The last lane stands for all that is left, so `al`
  // is 0b1 and `rax` 0b111, and a register without parts is the one lane 0b1.
  LANES_ARE_BYTES,
  // The registers of a group or a tuple.
  LANES_ARE_MEMBERS,
} LaneKind;

static inline Lanes first_lanes(uint32_t count) {
  return count >= MOST_LANES ? ~(Lanes)0 : ((Lanes)1 << count) - 1;
}

// How many 32-bit registers hold at least one of these 16-bit lanes.
static inline uint32_t lanes_dwords(Lanes lanes) {
  return (uint32_t)__builtin_popcountll((lanes | lanes >> 1) & 0x5555555555555555U);
}

// How many of the machine's registers hold at least one of the lanes.
static inline uint32_t lanes_registers(LaneKind kind, Lanes lanes) {
  return kind == LANES_ARE_HALVES  ? lanes_dwords(lanes)
         : kind == LANES_ARE_BYTES ? lanes != 0
                                   : (uint32_t)__builtin_popcountll(lanes);
}

// Writes "sub1" or "sub0_lo16+sub2" for halves, "bits0-7" or "bits16-" for bytes, and "member0-3".
void put_lanes(Buffer *out, LaneKind kind, Lanes lanes, Lanes whole_register);

#endif
