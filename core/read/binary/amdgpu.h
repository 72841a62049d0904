// An AMDGPU code object. Its figures are written as assembly has them: a descriptor for each kernel, and then
// the metadata.
#ifndef NEXTUSE_READ_BINARY_AMDGPU_H
#define NEXTUSE_READ_BINARY_AMDGPU_H

#include "read/binary/code_object.h"

CodeObjectReader read_amdgpu_object;

#endif
