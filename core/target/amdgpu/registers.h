// AMDGPU's registers. Their names spell out what they are, so these need no list of names and
// also take those that a later LLVM adds. Capitals, as in old dumps, make no difference.
#ifndef NEXTUSE_TARGET_AMDGPU_REGISTERS_H
#define NEXTUSE_TARGET_AMDGPU_REGISTERS_H

#include "target/machine.h"

// Its banks, each of 32-bit registers.
enum { AMDGPU_SGPR, AMDGPU_VGPR, AMDGPU_AGPR };

RegisterClass amdgpu_class(Text name);

// The lanes of "sub1", "sub2_sub3" or "sub1_hi16"; none for a name that is no subregister's.
Lanes amdgpu_subregister(Text name);

// The name is without its sign.
PhysicalRange amdgpu_physical(Text name);

// The width of a GlobalISel type such as "s32", "p1" or "<2 x i16>"; 0 when it is not known.
uint32_t amdgpu_type_bits(Text type);

#endif
