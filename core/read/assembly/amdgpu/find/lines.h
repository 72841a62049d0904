// What a single line is, as far as the search needs to know. Each text is without its margin.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_FIND_LINES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_FIND_LINES_H

#include "read/assembly/stretches.h"

extern const AssemblySigns AMDGPU_SIGNS;

bool is_assembly_instruction(Arena *scratch, Text text);
extern const LineSyntax AMDGPU_LINES;

#endif
