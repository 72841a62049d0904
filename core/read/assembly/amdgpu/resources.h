// The symbols in which LLVM keeps what a function and its callees use: ".set k.private_seg_size, 16".
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_RESOURCES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_RESOURCES_H

#include "read/assembly/amdgpu/body.h"

// A symbol's name, its expression and its place.
typedef ARRAY(Property) Settings;

// Gives each function its own symbols as properties, named by their last part. Then puts a number in the
// place of each figure that is an expression, where the symbols allow.
void settle_resources(Arena *arena, Settings settings, AssemblyBody *const *bodies, uint32_t count);

#endif
