// The attributes of a cubin's .nv.info sections, and the line of text that stands for those of one function:
//   .cubin_function attn sm_90a kernel=1 registers=255 frame=256 spills=280,2c0 ;
// One line holds them all and marks its end, so that none can be lost unnoticed.
#ifndef NEXTUSE_READ_COUNTS_NVIDIA_ATTRIBUTES_H
#define NEXTUSE_READ_COUNTS_NVIDIA_ATTRIBUTES_H

#include "read/counts/nvidia/figures.h"
#include "support/buffer.h"

typedef struct {
  uint8_t code;
  Text value;
} Attribute;

// False at the end, and where the list is damaged, which leaves some of it.
bool take_attribute(Text *list, Attribute *attribute);
// Those of the shared section .nv.info start with the index of a symbol.
bool names_symbol(Attribute attribute);
void apply_attribute(Arena *arena, Figures *figures, Attribute attribute);

void put_function_line(Buffer *out, const Figures *figures);
void find_function_lines(Arena *arena, Lines lines, FigureList *list);

#endif
