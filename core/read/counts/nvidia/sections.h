// The attributes as nvdisasm prints them, when it is given no flags: as the data of their sections.
#ifndef NEXTUSE_READ_COUNTS_NVIDIA_SECTIONS_H
#define NEXTUSE_READ_COUNTS_NVIDIA_SECTIONS_H

#include "read/counts/nvidia/figures.h"

void find_printed_sections(Arena *arena, Lines lines, FigureList *list);

#endif
