// What calls and returns read and write. Their text names none of it, so it is worked out from the
// calling convention, from the code around them, and from the callee where that is in the text.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_CALLS_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_CALLS_H

#include "read/assembly/amdgpu/code.h"

// By the calling convention, arguments and results are in the first 32 VGPRs, and arguments also in
// the first 32 SGPRs and the stack pointer.
enum { ARGUMENT_VGPRS = 32, ARGUMENT_SGPRS = 33 };

// Adds their mentions, and names the targets that are functions of the text. The blocks must be known.
void complete_calls(Code *code);
// The registers whose first mention in the text is a read, and those that it writes.
Footprint find_footprint(const Code *code);
// Sets `is_called` on the functions of the text that this one calls.
void mark_callees(Arena *arena, const AssemblyBody *caller);

#endif
