// NVIDIA's GPUs from sm_70 on, as ptxas compiles for them.
#ifndef NEXTUSE_TARGET_NVIDIA_MACHINE_H
#define NEXTUSE_TARGET_NVIDIA_MACHINE_H

#include "target/machine.h"

enum { NVIDIA_GPR, NVIDIA_PREDICATE, NVIDIA_UNIFORM };

extern const Machine NVIDIA_MACHINE;

#endif
