#ifndef NEXTUSE_READ_ASSEMBLY_SASS_READ_FUNCTION_H
#define NEXTUSE_READ_ASSEMBLY_SASS_READ_FUNCTION_H

#include "ir/function.h"
#include "read/assembly/sass/listing.h"
#include "read/counts/nvidia/figures.h"

// `body` is NULL for a function of which only figures are given. Gives NULL after diagnosing an error.
Function *read_sass_function(Arena *arena, Arena *scratch, Text name, const SassBody *body, Figures figures,
                             Diagnostics *diagnostics);

#endif
