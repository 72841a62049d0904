#ifndef NEXTUSE_TARGET_AMDGPU_MACHINE_H
#define NEXTUSE_TARGET_AMDGPU_MACHINE_H

#include "target/machine.h"

extern const Machine AMDGPU_MACHINE;

#endif
