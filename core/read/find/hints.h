// What a command line, a RUN line or IR attributes say about the target.
#ifndef NEXTUSE_READ_FIND_HINTS_H
#define NEXTUSE_READ_FIND_HINTS_H

#include "support/text.h"

// Each is empty or 0 when nothing tells. The texts hold no character that a shell would act on.
typedef struct {
  Text triple, cpu;
  uint32_t wave_size;
} Hints;

// Fills in what `hints` still lacks.
void gather_hints(Hints *hints, Text text);

#endif
