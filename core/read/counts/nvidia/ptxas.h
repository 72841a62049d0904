// What `ptxas -v` and `-warn-spills` print, anywhere in a build's log.
#ifndef NEXTUSE_READ_COUNTS_NVIDIA_PTXAS_H
#define NEXTUSE_READ_COUNTS_NVIDIA_PTXAS_H

#include "read/counts/nvidia/figures.h"

void find_ptxas_reports(Arena *arena, Lines lines, FigureList *list);

#endif
