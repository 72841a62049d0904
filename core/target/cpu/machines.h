// The CPUs whose registers are described, each in a file of its own. The facts are those of LLVM 22.
#ifndef NEXTUSE_TARGET_CPU_MACHINES_H
#define NEXTUSE_TARGET_CPU_MACHINES_H

#include "target/machine.h"

extern const Machine X86_MACHINE, AARCH64_MACHINE, RISCV_MACHINE, HEXAGON_MACHINE;

#endif
