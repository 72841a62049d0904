// Follows constants and addresses through registers, in the order of the text, to learn where a branch
// or a call leads and which part of scratch an instruction touches.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_ADDRESSES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_ADDRESSES_H

#include "read/assembly/amdgpu/code.h"

typedef struct Addresses Addresses;

Addresses *addresses_new(Arena *arena);
// Control may come here from elsewhere, with other numbers in the registers.
void addresses_pass_label(Addresses *addresses);
// Sets the `target` and the `storage` of the latest statement, and takes in what it writes.
void addresses_follow(Addresses *addresses, Code *code, const OperandList *operands);
// The latest statement's literal is left for a linker to fill in with the symbol's address.
void addresses_relocate(Addresses *addresses, const Code *code, Text type, Text symbol);

#endif
