// What `cuobjdump -res-usage` prints. It has a function's stack, and does not say what that holds.
#ifndef NEXTUSE_READ_COUNTS_NVIDIA_RESOURCE_USAGE_H
#define NEXTUSE_READ_COUNTS_NVIDIA_RESOURCE_USAGE_H

#include "read/counts/nvidia/figures.h"

void find_resource_usage(Arena *arena, Lines lines, FigureList *list);

#endif
