// Which of a function's accesses to local memory are spills. A local array and an argument use the same
// instructions.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_FRAME_H
#define NEXTUSE_READ_ASSEMBLY_SASS_FRAME_H

#include "read/assembly/sass/code.h"

// Sets each access's `use`, and the frame's size where no tool has stated it.
void explain_frame(SassCode *code);

#endif
