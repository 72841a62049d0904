// The registers that calls and returns pass, which their text does not name.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_CALLS_H
#define NEXTUSE_READ_ASSEMBLY_SASS_CALLS_H

#include "read/assembly/sass/code.h"

// Adds them as implicit mentions. A call that closes a circle of subroutines loses its edge, which would
// pass for a loop.
void complete_sass_calls(SassCode *code);

#endif
