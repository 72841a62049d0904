// An AMDGPU function of which the input has figures and no code.
#ifndef NEXTUSE_READ_COUNTS_KERNEL_H
#define NEXTUSE_READ_COUNTS_KERNEL_H

#include "ir/builder.h"

// The figures are added as properties.
FunctionBuilder start_counted_kernel(Arena *arena, Arena *scratch, Text name, Position position, Text cpu);

#endif
