// What a command line, a RUN line or IR attributes say about the target.
#ifndef NEXTUSE_READ_FIND_HINTS_H
#define NEXTUSE_READ_FIND_HINTS_H

#include "support/text.h"

// Each is empty or 0 when nothing tells. The texts hold no character that a shell would act on.
typedef struct {
  Text triple, cpu;
  Text mattr; // The features of a command line: "+v,-c".
  uint32_t wave_size;
} Hints;

// Moves past the next name such as "gfx90a", and gives it; nothing when there is none.
Text take_gpu_name(Text *text);
// Fills in what `hints` still lacks.
void gather_hints(Hints *hints, Text text);

#endif
