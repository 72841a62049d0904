// From the lines of a function to its statements and labels.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_PARSE_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_PARSE_H

#include "read/assembly/amdgpu/code.h"

// Gives false after diagnosing an error.
bool parse_code(Code *code);

#endif
