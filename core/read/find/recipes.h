// The ways from a text that cannot be read to one that can: a sentence, and a command that runs.
#ifndef NEXTUSE_READ_FIND_RECIPES_H
#define NEXTUSE_READ_FIND_RECIPES_H

#include "read/find/hints.h"

typedef enum {
  FROM_IR,
  FROM_SCALABLE_IR, // llc aborts on it unless it is told of the vector extension.
  FROM_TRITON_IR,
  FROM_REPORT,
  FROM_BUILD,
  FROM_CPU_CODE, // Assembly or a disassembly, when nothing tells of its source.
  FROM_CPU_IR,
  FROM_CPU_C,
  FROM_CPU_CXX,
  FROM_CPU_RUST,
  FROM_OPENCL,
  FROM_HIP,
  FROM_CUDA,
  FROM_PTX,
  FROM_C,
  FROM_CXX,
  FROM_TRITON,
  FROM_CODE_OBJECT,
  FROM_BUNDLE,
  FROM_KERNEL_PACK,
  FROM_PROFILE,
  FROM_OTHER_COMPILER,
  FROM_UNKNOWN,
} Recipe;

typedef struct {
  const char *advice;
  const char *command; // NULL when none would help.
} Suggestion;

// What the command needs and the hints do not tell is a gap such as "<CPU>", which the advice explains.
Suggestion suggest(Arena *arena, Recipe recipe, Hints hints);

#endif
