// What a single line is, as far as the search needs to know. Each text is without its margin.
#ifndef NEXTUSE_READ_ASSEMBLY_FIND_LINES_H
#define NEXTUSE_READ_ASSEMBLY_FIND_LINES_H

#include "read/find/search.h"

typedef enum {
  SIGN_NONE, // Prose, or another language.
  SIGN_WEAK, // It may stand in assembly, and elsewhere too: a comment, a label, a tool's heading.
  SIGN_INSTRUCTION,
  SIGN_STRUCTURE, // Only a compiler or a tool writes it, and only for AMDGPU: a descriptor, metadata.
} Sign;

Sign assembly_sign(Text text);
bool is_assembly_instruction(Arena *scratch, Text text);
LineShape assembly_line_shape(Arena *scratch, Text text);

#endif
