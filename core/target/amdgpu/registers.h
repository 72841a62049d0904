// AMDGPU's registers. Their names spell out what they are, so these need no list of names and
// also take those that a later LLVM adds. Capitals, as in old dumps, make no difference.
#ifndef NEXTUSE_TARGET_AMDGPU_REGISTERS_H
#define NEXTUSE_TARGET_AMDGPU_REGISTERS_H

#include "ir/function.h"

typedef struct {
  Bank bank;     // BANK_REG for a name that is not AMDGPU's.
  uint32_t bits; // 0 for a bank of GlobalISel, where the register's type gives the width.
} RegisterClass;

RegisterClass amdgpu_class(Text name);

// The lanes of "sub1", "sub2_sub3" or "sub1_hi16"; none for a name that is no subregister's.
Lanes amdgpu_subregister(Text name);

// Consecutive 32-bit registers of one bank.
typedef struct {
  Lanes lanes; // In each of them: both, or one for "vgpr0_lo16".
  Bank bank;
  uint32_t first, count; // The count is 0 for a register that is in no bank, such as "exec".
} PhysicalRange;

// The name is without its sign.
PhysicalRange amdgpu_physical(Text name);

// The width of a GlobalISel type such as "s32", "p1" or "<2 x i16>"; 0 when it is not known.
uint32_t amdgpu_type_bits(Text type);

#endif
