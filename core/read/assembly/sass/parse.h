// From a function's lines to its statements and labels.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_PARSE_H
#define NEXTUSE_READ_ASSEMBLY_SASS_PARSE_H

#include "read/assembly/sass/code.h"

// The padding after the function's end is left out. Notes what shows that code is missing.
void parse_sass(SassCode *code);

#endif
